package machines

import (
	"cmp"
	"math/big"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The driver's panels, from left to right.
const (
	stagesPanel = iota
	waitingPanel
	resultsPanel
	panelCount
)

// A panel is one part of what the driver knows.
type panel struct {
	title string
	notes []note // the one that matters most comes first
}

// A note is one line, in wordings from long to short.
type note struct {
	class    string
	wordings []vocab.Value
}

func noteOf(class string, wordings ...vocab.Value) note { return note{class, wordings} }

func (p *Picture) sharesVariables() bool {
	return len(p.history.Broadcasts) > 0 || slices.ContainsFunc(p.history.Tasks, func(t *history.Task) bool { return len(t.Updates) > 0 })
}

func (p *Picture) driverHeight() float64 {
	if p.shares {
		return heading + p.panelHeight() + padding + line
	}
	return heading + p.panelHeight() + padding
}

func (p *Picture) panelHeight() float64 { return float64((1+p.driverLines)*textLine + 4) }

func (p *Picture) panelAt(index int) rect {
	pitch := (p.driverBox.W - padding) / panelCount
	return rect{X: p.driverBox.X + padding + float64(index)*pitch, Y: p.driverBox.Y + heading, W: pitch - padding, H: p.panelHeight()}
}

// sharedLine is where the driver's broadcasts and accumulators are.
func (p *Picture) sharedLine() rect {
	return within(p.driverBox.Grow(-padding), p.driverBox.H-2*padding-textLine+1)
}

func (c *canvas) driver() {
	c.Add(`<g class="machines-driver" role="group" aria-label="%"><rect class="machines-frame" % rx="10"/>`, c.say.Say("machines.driver"), c.driverBox)
	top := within(c.driverBox.Grow(-3), 0)
	clock := "machines.clock"
	if c.history.Recorded {
		clock = "machines.clock.real"
	}
	c.aside("", top, c.title(top, c.say.Say("machines.driver")), vocab.Say(clock, vocab.Duration(c.history.Clock.At(c.Step))))
	for i, panel := range c.panels() {
		r := c.panelAt(i)
		c.Add(`<rect class="machines-panel" % rx="6"/>`, r)
		c.text("", within(r, 1), vocab.Say(panel.title), vocab.Say(panel.title+".short"))
		for row, n := range panel.notes[:min(len(panel.notes), c.driverLines)] {
			c.text(n.class, within(r, float64(1+(1+row)*textLine)), n.wordings...)
		}
	}
	r, shared := c.sharedLine(), c.shared()
	for i, n := range shared {
		place := r
		place.W /= float64(len(shared) - i)
		taken := c.text(n.class, place, n.wordings...) + gap
		r.X, r.W = r.X+taken, r.W-taken
	}
	c.Add(`</g>`)
}

func (s *scene) panels() [panelCount]panel {
	panels := [...]panel{{"machines.stages", s.stageNotes()}, {"machines.waiting", s.waitingNotes()}, {"machines.results", s.resultNotes()}}
	for i := range panels {
		if len(panels[i].notes) == 0 {
			panels[i].notes = []note{noteOf("", vocab.Say("name.none"))}
		}
	}
	return panels
}

// stagesAtWork returns the stages of the job in view and of any other that is running, as far as they exist.
func (s *scene) stagesAtWork() (stages []*history.Stage) {
	for _, job := range s.history.Jobs {
		if job != s.job && !job.Holds(s.Step) {
			continue
		}
		for _, id := range job.Stages {
			if stage := s.history.Stage(id); stage != nil && stage.Created <= s.Step && !slices.Contains(stages, stage) {
				stages = append(stages, stage)
			}
		}
	}
	return stages
}

func (s *scene) stageNotes() (notes []note) {
	stages := s.stagesAtWork()
	latest := func(stage *history.Stage) int {
		if change, _ := stage.State.Latest(s.Step); change.Value != history.StageRunning {
			return change.Step
		}
		return never
	}
	slices.SortStableFunc(stages, func(a, b *history.Stage) int { return cmp.Compare(latest(b), latest(a)) })
	for _, stage := range stages {
		state := string(cmp.Or(stage.State.At(s.Step), history.StageCreated))
		word := vocab.Say("graph.stage." + state)
		notes = append(notes, noteOf("machines-"+state, vocab.Say("machines.stage", vocab.Stage(stage.ID), word), vocab.Say("machines.stage.short", vocab.Number(stage.ID), word)))
	}
	return notes
}

// waitingNotes counts, for each running stage, the tasks that have neither a core nor a result.
func (s *scene) waitingNotes() (notes []note) {
	for _, stage := range s.stagesAtWork() {
		for _, attempt := range stage.Attempts {
			if !attempt.Holds(s.Step) {
				continue
			}
			served := s.partitionsOf(stage, func(t *history.Task) bool {
				return t.Holds(s.Step) && t.StageAttempt == attempt.Number || s.hasSucceeded(t) && t.Until >= attempt.From && s.outputStands(stage, t)
			})
			if waiting := vocab.Number(len(attempt.Partitions) - served); waiting > 0 {
				notes = append(notes, noteOf("machines-waiting", vocab.Say("machines.waiting.some", waiting, vocab.Stage(stage.ID)), waiting))
			}
		}
	}
	return notes
}

func (s *scene) hasSucceeded(t *history.Task) bool {
	return t.Outcome == history.TaskSucceeded && t.Until <= s.Step
}

// outputStands is false for a map task that must run again, since its file went down with its machine.
func (s *scene) outputStands(stage *history.Stage, t *history.Task) bool {
	return !slices.ContainsFunc(s.outputs[output{stage.Shuffle, t.Partition}], func(file *thing) bool {
		return file.maker == t && file.owner != nil && file.owner.Until <= s.Step
	})
}

// partitionsOf counts the partitions of a stage that have a task which passes a test.
func (s *scene) partitionsOf(stage *history.Stage, test func(*history.Task) bool) int {
	found := map[int]bool{}
	for _, t := range s.tasksOf[stage.ID] {
		if test(t) {
			found[t.Partition] = true
		}
	}
	return len(found)
}

func (s *scene) resultNotes() (notes []note) {
	for _, stage := range s.stagesAtWork() {
		if !stage.Result || s.job == nil || !slices.Contains(s.job.Stages, stage.ID) {
			continue
		}
		returned, size := s.partitionsOf(stage, s.hasSucceeded), history.Size{}
		notes = append(notes, noteOf(when(returned == s.job.Partitions, "machines-done"), vocab.Say("machines.results.some", vocab.Number(returned), vocab.Number(s.job.Partitions))))
		for _, t := range s.tasksOf[stage.ID] {
			if s.hasSucceeded(t) {
				size = size.Plus(t.Returned)
			}
		}
		if size.Bytes > 0 {
			notes = append(notes, noteOf("", s.amount(size)))
		}
	}
	return notes
}

// mostShared is how many broadcasts, and how many accumulators, the driver shows: the newest.
const mostShared = 2

// shared returns the driver's broadcasts, and what tasks have added to each accumulator so far.
func (s *scene) shared() []note {
	var broadcasts, accumulators []note
	for _, b := range s.history.Broadcasts {
		if name := s.broadcastName(b); b.Holds(s.Step) {
			broadcasts = append(broadcasts, noteOf("machines-broadcast", vocab.Say("machines.driver.broadcast", name), vocab.Text(broadcastCopy.sign+" "+s.say.Text(name))))
		}
	}
	for _, sum := range s.sums() {
		accumulators = append(accumulators, noteOf("machines-done", vocab.Say("machines.driver.accumulator", updateOf(sum)), updateOf(sum)))
	}
	return slices.Concat(broadcasts[max(0, len(broadcasts)-mostShared):], accumulators[max(0, len(accumulators)-mostShared):])
}

// sums adds up the updates that have counted, by accumulator.
func (s *scene) sums() (sums []history.Update) {
	for _, t := range s.history.Tasks {
		for _, update := range t.Updates {
			if t.Until > s.Step || !update.Counts {
				continue
			}
			i := slices.IndexFunc(sums, func(sum history.Update) bool { return sum.Accumulator == update.Accumulator })
			if i < 0 {
				sums = append(sums, update)
			} else {
				sums[i].Amount = plus(sums[i].Amount, update.Amount)
			}
		}
	}
	return sums
}

// plus adds two numbers as they are printed. It returns "" unless both are numbers.
func plus(a, b string) string {
	x, okX := new(big.Float).SetPrec(128).SetString(a)
	y, okY := new(big.Float).SetPrec(128).SetString(b)
	if !okX || !okY || x.IsInf() || y.IsInf() {
		return ""
	}
	return x.Add(x, y).Text('g', 20)
}

func updateOf(u history.Update) vocab.Value {
	name := cmp.Or(u.Accumulator, "Σ")
	switch {
	case u.Amount == "":
		return vocab.Text(name + " +…")
	case u.Amount[0] == '-':
		return vocab.Text(name + " " + u.Amount)
	}
	return vocab.Text(name + " +" + u.Amount)
}
