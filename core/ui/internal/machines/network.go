package machines

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostWired is how many running tasks have their reads drawn, beside the one in view.
const mostWired = 8

// A port is where a machine meets a band of the network.
type port struct {
	at   point
	band int
}

// These are how far along a host's top edge data leaves, the driver's messages pass, and data arrives.
const outlet, control, inlet = 0.3, 0.5, 0.7

func (h *host) port(along float64) port {
	return port{point{X: h.rect.X + along*h.rect.W, Y: h.rect.Y}, h.band}
}

func (p *Picture) driverPort() port {
	return port{at: point{X: p.driverBox.Centre().X, Y: p.driverBox.Bottom()}}
}

// route returns the way along the network from one port to another.
func (p *Picture) route(from, to port) []point {
	way := []point{from.at, {X: from.at.X, Y: p.wires[from.band]}}
	if from.band != to.band {
		way = append(way, point{X: spineRoom / 3, Y: p.wires[from.band]}, point{X: spineRoom / 3, Y: p.wires[to.band]})
	}
	return append(way, point{X: to.at.X, Y: p.wires[to.band]}, to.at)
}

func (c *canvas) path(way []point) {
	c.Add(`M% %`, way[0].X, way[0].Y)
	for _, next := range way[1:] {
		c.Add(`L% %`, next.X, next.Y)
	}
}

func (c *canvas) network() {
	c.Add(`<path class="machines-network" d="M% %H%`, spineRoom/3, c.wires[0], c.bounds.Right()-spineRoom/3)
	for _, h := range c.hosts {
		if h.from <= c.Step {
			c.path(c.route(c.driverPort(), h.port(control)))
		}
	}
	c.Add(`"/>`)
	label := rect{X: coreGap, Y: c.wires[0] - picture.TokenHeight/2 - textLine, W: c.driverPort().at.X - gap}
	if crossed := c.crossed(); c.isLocal() {
		c.text("", label, vocab.Say("machines.local"), vocab.Say("machines.local.short"))
	} else if crossed.Bytes > 0 {
		c.text("", label, vocab.Say("machines.network.carried", c.amount(crossed)), vocab.Say("machines.network"))
	} else {
		c.text("", label, vocab.Say("machines.network"))
	}
	if c.leftOut > 0 {
		c.text("", within(c.bounds, c.bounds.H-line+2), vocab.Say("machines.leftOut", vocab.Number(c.leftOut)))
	}
}

// crossed returns the shuffle data that the job's finished tasks fetched from other hosts.
func (s *scene) crossed() (total history.Size) {
	for _, stage := range s.stagesAtWork() {
		for _, t := range s.tasksOf[stage.ID] {
			if s.hasSucceeded(t) && s.job != nil && t.From >= s.job.From {
				total = total.Plus(t.FetchedRemote)
			}
		}
	}
	return total
}

// traffic draws what crosses the network: faintly for the running tasks, and in full for the one in view.
func (c *canvas) traffic() {
	for _, t := range c.running[:min(len(c.running), mostWired)] {
		if t != c.task && t.Holds(c.Step) {
			c.remoteReads(t, false)
		}
	}
	t := c.task
	if t == nil {
		return
	}
	h := c.executors[t.Executor].host
	if t.From == c.Step {
		c.wire("machines-order", c.route(c.driverPort(), h.port(control)))
	}
	report, tone := c.report(t)
	reports := t.Until == c.Step && report != nil
	if reports {
		c.wire("machines-order graph-"+tone, c.route(h.port(control), c.driverPort()))
	}
	if t.Holds(c.Step) || c.isChosen(vocab.Task(t.ID)) || reports && t.Outcome == history.TaskFetchFailed {
		c.remoteReads(t, true)
	}
	if reports {
		c.begin(reportID(t))
		c.tag(h.port(control), report, tone)
		c.Add(`</g>`)
	}
}

func (c *canvas) remoteReads(t *history.Task, inView bool) {
	to, class := c.executors[t.Executor].host, when(!inView, "machines-faint ")
	if remote := t.FetchedRemote; c.history.Recorded && remote.Bytes > 0 { // a log does not say from where
		way := c.route(to.port(outlet), to.port(inlet))
		if c.wire(class+"graph-shuffle", way[1:]); inView {
			c.tag(to.port(outlet), c.amount(remote), "shuffle")
		}
	}
	remote := slices.DeleteFunc(deliveries(c.readsOf(t)), func(d delivery) bool { return d.host == to })
	for _, d := range remote {
		c.wire(class+"graph-"+d.tone(), c.route(d.host.port(outlet), to.port(inlet)))
	}
	if !inView {
		return
	}
	c.begin(cargoID(t))
	for i, d := range remote {
		if slices.IndexFunc(remote, func(other delivery) bool { return other.host == d.host }) == i {
			figure, width := c.load(d, d.host.rect.W-gap)
			c.WriteString(placed(figure, point{X: max(d.host.port(outlet).at.X, d.host.rect.X+width/2), Y: c.wires[d.host.band]}))
		}
	}
	c.Add(`</g>`)
}

// report returns what the driver hears from a task that has ended, which is nil if it went down with its executor.
func (p *Picture) report(t *history.Task) (words vocab.Value, tone string) {
	switch stage := p.history.Stage(t.Stage); {
	case t.Outcome == history.TaskFetchFailed:
		return vocab.Say("machines.report.fetchFailed"), "error"
	case t.Outcome == history.TaskFailed:
		return vocab.Say("machines.report.failed"), "error"
	case t.Outcome != history.TaskSucceeded || stage == nil:
		return nil, ""
	case stage.Result:
		return vocab.Say("machines.report.result", vocab.Number(t.Partition)), "done"
	}
	return vocab.Say("machines.report.output"), "done"
}

// wire draws a way that ends in an arrow, which points up or down.
func (c *canvas) wire(class string, way []point) {
	end, back := way[len(way)-1], -7
	if way[len(way)-2].Y > end.Y {
		back = 7
	}
	c.Add(`<g class="machines-wire %"><path d="`, class)
	c.path(way)
	c.Add(`"/><path class="machines-arrow" d="M% %l-4.5 %h9z"/></g>`, end.X, end.Y, back)
}

// tag puts some words on the network, above a port.
func (c *canvas) tag(at port, words vocab.Value, tone string) {
	text := c.say.Text(words)
	half := picture.TextWidth(text, titleSize)/2 + gap
	c.WriteString(placed(picture.Token(text, tone), point{X: max(half, min(at.at.X, c.bounds.Right()-half)), Y: c.wires[at.band]}))
}
