package view

import (
	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"
)

func (s screen) helpDialog() g.Node {
	return s.dialog("help.title", h.Div(h.Class("help"), s.keys(), s.legend()))
}

func (s screen) legend() g.Node {
	row := func(key, colour, mark string) g.Node {
		return h.Tr(h.Th(h.Scope("row"), css("color:var(--%s)", colour), g.Text(mark)), h.Td(s.text(key)))
	}
	return h.Table(h.Class("keys"), h.Caption(s.text("legend.title")), h.TBody(
		row("legend.id", "ink", "[3]"),
		row("legend.partition", "muted", "P0"),
		row("legend.slim", "muted", "▮"),
		row("legend.narrow", "muted", "——"),
		row("legend.shuffle", "shuffle", "- - -"),
		row("legend.broadcast", "waiting", "·))"),
		row("legend.partitioner", "ink", "#"),
		row("legend.visited", "current", "✓"),
		row("legend.running", "current", "▶"),
		row("legend.output", "shuffle", "▲"),
		row("legend.lost", "error", "✕"),
		row("legend.cached", "cached", "◆"),
		row("legend.result", "done", "✓"),
	))
}

func (s screen) keys() g.Node {
	row := func(key string, names ...string) g.Node {
		return h.Tr(
			h.Th(h.Scope("row"), g.Map(names, func(name string) g.Node { return h.Kbd(g.Text(name)) })),
			h.Td(s.text(key)))
	}
	return h.Table(h.Class("keys"), h.Caption(s.text("keys.title")), h.TBody(
		row("keys.step", "→", "F11"),
		row("keys.back", "←"),
		row("keys.over", "↓", "F10"),
		row("keys.out", "↑", "Shift F11"),
		row("keys.play", "Space"),
		row("keys.continue", "F8"),
		row("keys.breakpoint", "F9"),
		row("keys.chapter", "[", "]"),
		row("keys.ends", "Home", "End"),
		row("keys.page", "PageUp", "PageDown"),
		row("keys.zoom", "+", "−", "0"),
		row("keys.pan", "Shift ←↑↓→"),
		row("keys.undo", "Ctrl Z", "Ctrl Shift Z"),
		row("keys.escape", "Esc"),
	))
}
