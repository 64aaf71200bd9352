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
	if !c.bare {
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
		top.W -= c.killWidth() + 2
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
	case c.bare:
		c.aside("", top, taken, c.census(c.thingsOn(&e.memory)))
	}
	if !c.bare && !c.history.Recorded {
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
	taken := c.text("", r, vocab.Say("machines.memory")) + gap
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
