package machines

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// host draws each thing within the group of the machine that it would go down with, wherever on the host it lies.
func (c *canvas) host(h *host) {
	dead := h.killed <= c.Step
	c.open(h.id, "machines-host", when(dead, "dead"))
	c.Add(` role="group" aria-label="%"><rect class="machines-frame" % rx="10"/>`, h.name, h.rect)
	top := c.headingOf(h.rect.Grow(-2), !dead)
	top.Y = h.rect.Y + 3
	taken := c.title(top, h.name)
	if dead {
		c.aside("machines-loss", top, taken, vocab.Say("machines.dead"), vocab.Text("✕"))
	} else {
		c.aside("", top, taken, vocab.Text(h.rack))
		c.kill(h.id, h.rect, cluster.Fault{Kind: cluster.KillHost, Host: h.name}, c.stakes(h, nil))
	}
	if !c.dense {
		c.text("", rect{X: h.disk.rect.X + 2, Y: h.disk.rect.Y - textLine - 1, W: h.disk.rect.W}, vocab.Say("machines.disk"))
	}
	c.shelf(&h.disk, nil)
	for _, e := range h.executors {
		if e.From <= c.Step {
			c.executor(e)
		}
	}
	c.Add(`</g>`)
}

// headingOf returns the line for a machine's name, which leaves room for the button that kills it.
func (c *canvas) headingOf(machine rect, alive bool) rect {
	top := within(machine, 2)
	if alive && c.options.Breakable {
		top.W -= killWidth
	}
	return top
}

func (c *canvas) executor(e *executor) {
	id, dead := vocab.Executor(e.ID), e.Until <= c.Step
	c.open(e.id, "machines-executor", when(dead, "dead"), when(e.Until == c.Step, "struck"))
	c.Add(`>`)
	c.open(e.id+"-box", "machines-box", when(c.isChosen(id), "selected"))
	c.button(id, c.describeExecutor(e))
	c.Add(`<rect % rx="7"/>`, e.rect)
	top := c.headingOf(e.rect, !dead)
	taken := c.text("machines-name", top, c.executorName(e), id)
	switch slowness := vocab.Number(e.Slowness.At(c.Step)); {
	case dead && c.history.Recorded:
		c.aside("machines-loss", top, taken, vocab.Say("machines.removed"), vocab.Text("✕"))
	case dead:
		c.aside("machines-loss", top, taken, vocab.Say("machines.dead"), vocab.Text("✕"))
	case slowness > 1:
		c.aside("machines-waiting", top, taken, vocab.Say("machines.slow", slowness), vocab.Say("machines.slow.short", slowness))
	case c.dense:
		c.aside("", top, taken, c.census(c.thingsOn(&e.memory)))
	}
	if !c.dense && !c.history.Recorded {
		c.gauge(e)
	}
	c.Add(`</g>`)
	if !dead {
		c.kill(e.id, e.rect, cluster.Fault{Kind: cluster.KillExecutor, Executor: e.ID}, c.stakes(e.host, e))
	}
	for slot := range e.cores {
		if t := c.onCore[core{e.ID, slot}]; t != nil {
			c.taskOn(c.coreAt(e, slot), t)
		} else {
			c.idle(c.coreAt(e, slot), dead)
		}
	}
	c.shelf(&e.memory, e)
	c.shelf(&e.host.disk, e)
	c.Add(`</g>`)
}

// executorName says what a bare number is the id of.
func (p *Picture) executorName(e *executor) vocab.Value {
	if _, err := strconv.Atoi(e.ID); err == nil {
		return vocab.Say("machines.executor", vocab.Executor(e.ID))
	}
	return vocab.Executor(e.ID)
}

// gauge shows how much of the memory for blocks and tasks the cached blocks and broadcasts take.
func (c *canvas) gauge(e *executor) {
	r := rect{X: e.coreArea.X + 1, Y: e.memory.rect.Y - textLine - 2, W: e.coreArea.W - 2}
	taken := c.text("", r, vocab.Say("machines.memory")) + coreGap
	bar := rect{X: r.X + taken, Y: r.Y + 5, W: r.W - taken, H: 8}
	c.Add(`<rect class="machines-gauge" % rx="3"/>`, bar)
	if used := c.memoryUsed(e); used > 0 && e.UnifiedMemory > 0 {
		bar.W = max(3, bar.W*min(1, float64(used)/float64(e.UnifiedMemory)))
		c.Add(`<rect class="machines-used" % rx="3"/>`, bar)
	}
}

func (s *scene) memoryUsed(e *executor) (bytes int64) {
	for _, t := range s.thingsOn(&e.memory) {
		bytes += t.size.Bytes
	}
	return bytes
}

func (c *canvas) idle(r rect, dead bool) {
	c.Add(`<rect class="machines-core" % rx="%"/>`, r, min(5, r.H/4))
	if text := c.fit(r.W-4, vocab.Say("machines.idle"), vocab.Say("machines.idle.short"), vocab.Text("")); text != "" && !dead && !c.dense {
		c.Add(`<text class="machines-idle" x="%" y="%">%</text>`, r.Centre().X, r.Centre().Y+4, text)
	}
}

func taskID(t *history.Task) string { return "task-" + strconv.Itoa(t.ID) }

func (c *canvas) taskOn(r rect, t *history.Task) {
	id, stage, partition, lost := vocab.Task(t.ID), vocab.Stage(t.Stage), vocab.Number(t.Partition), !t.Holds(c.Step)
	c.open(taskID(t), "machines-task", when(lost, "lost"), when(t.Speculative, "copy"), when(t == c.task, "current"), when(c.isChosen(id), "selected"), when(c.isRelated(t), "related"))
	c.button(id, c.describeTask(t))
	c.Add(`<rect % rx="%"/>`, r, min(5, r.H/4))
	if took := t.End - t.Start; !lost && !c.Quiet && took > 0 {
		done := min(1, float64(max(0, c.history.Clock.At(c.Step)-t.Start))/float64(took))
		c.Add(`<rect class="machines-progress" %/>`, rect{X: r.X + 3, Y: r.Bottom() - 3, W: done * (r.W - 6), H: 2})
	}
	if !c.dense {
		c.text("machines-label", within(r, 1), vocab.Say("machines.task", stage, partition), vocab.Say("machines.task.shorter", stage, partition),
			vocab.Say("machines.task.short", partition), partition)
	}
	if c.coreHeight > 2*textLine {
		c.text("", within(r, textLine+1), c.occupation(t)...)
	}
	c.Add(`</g>`)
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
	reads, fetched := s.readsOf(t), history.Size{}
	for _, r := range reads {
		if r.kind == shuffleFile {
			fetched = fetched.Plus(r.size)
		}
	}
	switch {
	case fetched != (history.Size{}):
		return reading("machines.fetches", s.amount(fetched))
	case len(reads) > 0:
		return reading("machines.reads", vocab.Text(reads[0].sign+" "+s.say.Text(s.nameOf(reads[0].family))))
	case t.Read != (history.Size{}) && !s.Quiet:
		return reading("machines.reads", s.amount(t.Read))
	}
	return nil
}

// shelf draws the tiles that would go down with an executor, or those that would not with any if that is nil.
func (c *canvas) shelf(s *shelf, owner *executor) {
	for _, t := range c.tiles[s] {
		if s.lines > 0 && t.owner() == owner {
			c.tile(t)
		}
	}
}

func (c *canvas) tile(t *tile) {
	first := t.things[0]
	class, subject := "machines-tile machines-"+first.name, t.subject()
	if t.mixed {
		class = "machines-tile"
	}
	related := slices.ContainsFunc(t.things, c.isThingRelated)
	read := c.partRead(t)
	c.open(first.id, class, when(c.isLost(t), "lost"), when(read >= 0, "read"), when(related, "related"), when(c.isChosen(subject), "selected"))
	c.button(subject, c.describeTile(t))
	c.Add(`<rect % rx="5"/>`, t.rect)
	top := within(t.rect, 0)
	if taken := c.text("machines-label", top, c.labels(t)...); t.buckets == 0 && !t.mixed && t.size() != (history.Size{}) {
		c.aside("", top, taken, c.amount(t.size()))
	}
	for reducer := range t.buckets {
		c.bucket(t, reducer, reducer == read)
	}
	c.Add(`</g>`)
}

// partRead returns the part of a tile that the task in view reads, or -1.
func (s *scene) partRead(t *tile) int {
	if s.task != nil && (s.task.Holds(s.Step) || s.isChosen(vocab.Task(s.task.ID))) {
		for _, r := range s.readsOf(s.task) {
			if s.tileOf[r.thing] == t {
				return r.part
			}
		}
	}
	return -1
}
