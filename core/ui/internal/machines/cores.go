package machines

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (c *canvas) idle(r rect, dead bool) {
	c.Add(`<rect class="machines-core" % rx="%"/>`, r, min(5, r.H/4))
	if text := c.fit(r.W-4, vocab.Say("machines.idle"), vocab.Say("machines.idle.short"), vocab.Text("")); text != "" && !dead && !c.dense {
		c.Add(`<text class="machines-idle" x="%" y="%">%</text>`, r.Centre().X, r.Centre().Y+4, text)
	}
}

// These name a task on its core, the rows there, what it reads on the network, and what it tells the driver.
func taskID(t *history.Task) string   { return "task-" + strconv.Itoa(t.ID) }
func inputID(t *history.Task) string  { return taskID(t) + "-input" }
func cargoID(t *history.Task) string  { return taskID(t) + "-cargo" }
func reportID(t *history.Task) string { return taskID(t) + "-report" }

func (c *canvas) taskOn(r rect, t *history.Task) {
	id, stage, partition, lost := vocab.Task(t.ID), vocab.Stage(t.Stage), vocab.Number(t.Partition), !t.Holds(c.Step)
	c.open(taskID(t), "machines-task", when(lost, "lost"), when(t.Speculative, "copy"), when(t == c.task, "current"), when(c.isChosen(id), "selected"), when(c.isRelated(t), "related"))
	c.button(id, c.describeTask(t))
	c.Add(`<rect % rx="%"/>`, r, min(5, r.H/4))
	if took := t.End - t.Start; !lost && !c.Quiet && took > 0 {
		done := min(1, float64(max(0, c.history.Clock.At(c.Step)-t.Start))/float64(took))
		c.Add(`<rect class="machines-progress" %/>`, rect{X: r.X + 3, Y: r.Bottom() - 3, W: done * (r.W - 6), H: 2})
	}
	top, taken := within(r, 1), 0.0
	if !c.dense {
		taken = c.text("machines-label", top, vocab.Say("machines.task", stage, partition), vocab.Say("machines.task.shorter", stage, partition),
			vocab.Say("machines.task.short", partition), partition)
	}
	if below := within(r, textLine+1); c.coreHeight > 2*textLine {
		if rows, size := c.fetchedBy(t); t.Holds(c.Step) && !t.Speculative && c.firstRows(inputID(t), below, rows) {
			c.aside("", top, taken, c.amount(size))
		} else {
			c.text("", below, c.occupation(t)...)
		}
	}
	c.Add(`</g>`)
}

// fetchedBy returns the size of a task's shuffle input, and its rows if they are all known.
func (s *scene) fetchedBy(t *history.Task) (rows []history.Row, size history.Size) {
	for _, r := range s.readsOf(t) {
		if r.kind == shuffleFile && !r.missing {
			rows, size = append(rows, r.rows...), size.Plus(r.size)
		}
	}
	if int64(len(rows)) != size.Rows || size.Assumed {
		return nil, size
	}
	return rows, size
}

// firstRows draws as many rows as fit a line, and reports whether any did.
func (c *canvas) firstRows(id string, r rect, rows []history.Row) bool {
	const mostInALine = 12
	lines, _ := c.chipLines(rows[:min(len(rows), mostInALine)], r.W-textSize)
	if len(lines) == 0 {
		return false
	}
	c.begin(id)
	c.WriteString(placed(lines[0].figure, point{X: r.X, Y: r.Y + line/2}))
	if len(lines) > 1 || len(rows) > mostInALine {
		c.Add(`<text x="%" y="%">…</text>`, r.X+lines[0].width+2, r.Y+13)
	}
	c.Add(`</g>`)
	return true
}

// occupation says what a task reads, in wordings from long to short.
func (s *scene) occupation(t *history.Task) []vocab.Value {
	reading := func(key string, what vocab.Value) []vocab.Value { return []vocab.Value{vocab.Say(key, what), what} }
	if !t.Holds(s.Step) {
		return []vocab.Value{vocab.Say("machines.task.lost")}
	}
	if t.Speculative {
		return []vocab.Value{vocab.Say("machines.task.copy")}
	}
	if s.history.Recorded && t.ShuffleRead > 0 {
		return reading("machines.fetches", vocab.Bytes(t.ShuffleRead))
	}
	reads := s.readsOf(t)
	switch _, fetched := s.fetchedBy(t); {
	case slices.ContainsFunc(reads, func(r read) bool { return r.missing }):
		return []vocab.Value{vocab.Say("machines.task.thwarted"), vocab.Say("machines.missing", vocab.Number(len(reads)))}
	case fetched != (history.Size{}):
		return reading("machines.fetches", s.amount(fetched))
	case len(reads) > 0:
		return reading("machines.reads", vocab.Text(reads[0].sign+" "+s.say.Text(s.nameOf(reads[0].family))))
	case t.Read != (history.Size{}) && !s.Quiet:
		return reading("machines.reads", s.amount(t.Read))
	}
	return nil
}
