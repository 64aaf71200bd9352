package view

import (
	"cmp"
	"slices"
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// previewLines is how many lines of a draft are shown, and previewWidth how many characters of each.
const previewLines, previewWidth = 3, 120

func (s screen) draftsDialog() g.Node {
	drafts := s.EarlierWork.Drafts
	var rows g.Group
	for i, draft := range drafts {
		rows = append(rows, s.draft(draft, tellingLines(draft, drafts[i+1:])))
	}
	return s.dialog("playground.drafts",
		h.P(h.Class("hint"), g.If(len(drafts) == 0, s.text("drafts.none")), g.If(len(drafts) > 0, s.text("drafts.about"))),
		h.Div(h.Class("group"),
			s.button("drafts.exportAll", "export.all"),
			g.If(len(s.EarlierWork.Deleted) > 0, s.button("drafts.undelete", "draft.undelete", h.ID("undelete"))),
		),
		h.Ul(h.Class("drafts"), rows),
	)
}

func (s screen) draft(draft state.Draft, preview []string) g.Node {
	lines := linesOf(draft.Program)
	first := ""
	if i := slices.IndexFunc(lines, isTelling); i >= 0 {
		first = lines[i]
	}
	name := vocab.Text(cmp.Or(draft.Name, first))
	return h.Li(h.ID(draft.Key),
		h.Div(h.Class("group"),
			h.Input(h.Value(draft.Name), h.Placeholder(first), onChange("draft.rename", draft.Key), s.labelAndTip("drafts.name"), h.AutoComplete("off")),
			g.If(draft.Open, h.Strong(s.text("drafts.isOpen"))),
			g.If(!draft.Open, g.Group{
				h.Button(act("draft", draft.Key), s.label("drafts.openNamed", name), s.text("drafts.open")),
				h.Button(act("draft.delete", draft.Key), s.label("drafts.deleteNamed", name), s.text("drafts.delete")),
			}),
		),
		h.P(h.Class("hint"),
			g.If(!draft.Saved.IsZero(), g.Text(draft.Saved.Format("2006-01-02 15:04")+" · ")),
			g.If(draft.Problem.Key == "", s.text("playground.draftLines", vocab.Number(strings.Count(strings.TrimSpace(draft.Program), "\n")+1))),
			g.If(len(draft.Files) > 0, g.Text(" · "+strings.Join(draft.Files[:min(len(draft.Files), previewLines)], ", "))),
			g.If(draft.Problem.Key != "", s.sentence(draft.Problem)),
		),
		g.Map(preview, func(line string) g.Node { return h.Code(g.Text(line)) }),
	)
}

// tellingLines picks the lines that no older draft has, so that versions of one program do not look alike.
func tellingLines(draft state.Draft, older []state.Draft) []string {
	lines := slices.DeleteFunc(linesOf(draft.Program), func(line string) bool { return !isTelling(line) })
	var fresh []string
	for _, line := range lines {
		if len(fresh) < previewLines && !slices.ContainsFunc(older, func(d state.Draft) bool { return strings.Contains(d.Program, line) }) {
			fresh = append(fresh, line)
		}
	}
	if len(fresh) == 0 {
		return lines[max(0, len(lines)-previewLines):]
	}
	return fresh
}

func linesOf(program string) (lines []string) {
	for line := range strings.Lines(program) {
		characters := []rune(strings.TrimSpace(line))
		lines = append(lines, string(characters[:min(len(characters), previewWidth)]))
	}
	return lines
}

// isTelling passes over what most programs begin with.
func isTelling(line string) bool {
	word, _, _ := strings.Cut(line, " ")
	return !slices.Contains([]string{"", "import", "from", "package"}, word)
}

// unsavedWarning stays for as long as the browser refuses some of the learner's work.
func (s screen) unsavedWarning() g.Node {
	return g.If(s.Unsaved, h.Div(h.ID("unsaved"), h.Class("notice problem"), h.P(s.text("save.unsaved")), s.button("drafts.exportAll", "export.all")))
}
