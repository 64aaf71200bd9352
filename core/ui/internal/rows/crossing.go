package rows

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Crossing is the rows that go through one shuffle in the whole run.
type Crossing struct {
	// Reducers holds the few that the picture shows.
	Reducers []Reducer
	// Rows, here and in a Reducer, counts each value of a group if Unit says so.
	Rows     int
	Unit     vocab.Message
	Findings []vocab.Message
	// Step is one at which the picture shows them.
	Step int
}

// A Reducer is one's share of a shuffle.
type Reducer struct {
	Number, Rows int
	// Keys holds the first few.
	Keys vocab.List
}

// Cross sums up a shuffle. It reports false if no task wrote it.
func (r *Run) Cross(shuffle int) (crossing Crossing, ran bool) {
	i := slices.IndexFunc(r.history.Stages, func(s *history.Stage) bool { return !s.Result && s.Shuffle == shuffle && s.Ran() })
	if i < 0 {
		return crossing, false
	}
	files, had := r.stage(r.history.Stages[i].ID).end(), history.Rows{}
	var written history.Rows
	crossing.Step = files.fetchedAt()
	for partition := range files.partitions {
		bucket := cell{files, partition, 0}
		held := bucket.final()
		if held.status == unknown {
			crossing.Findings = []vocab.Message{r.tellUnknown(held.task)}
		}
		if held.status != filled {
			return crossing, held.status == unknown
		}
		before, wrote := bucket.traffic(held.task)
		had, written = plus(had, before), plus(written, wrote)
	}
	var loads []int
	for _, load := range files.loads() {
		loads = append(loads, load.Values)
	}
	for _, reducer := range pick(mostSlots, len(loads), func(reducer int) int { return loads[reducer] }) {
		crossing.Reducers = append(crossing.Reducers, Reducer{reducer, loads[reducer], files.keysFor(reducer)})
	}
	crossing.Rows, crossing.Unit = written.Values, vocab.Say("flow.shuffle.rows")
	if written.Values != written.Count {
		crossing.Unit = vocab.Say("flow.shuffle.values")
	}
	crossing.Findings = append([]vocab.Message{tellTraffic("flow.shuffle.", had, written)}, findings(loads, written.Values, crossing.Unit)...)
	return crossing, true
}

// fetchedAt returns the step at which the first stage to read some files had done so, or else at which they were written.
func (c *column) fetchedAt() (step int) {
	last := c.stage
	if readers := c.readers(); len(readers) > 0 && readers[0].stage.Ran() {
		last = readers[0].stage
	}
	for _, task := range c.stage.run.tasks[last.ID] {
		step = max(step, min(task.Until, afterTheRun))
	}
	return step
}

func (c *column) keysFor(reducer int) (keys vocab.List) {
	const most = 4
	for partition := range c.partitions {
		for _, seen := range (cell{c, partition, reducer}).final().First {
			if key := vocab.Value(vocab.Code(shortened(cmp.Or(seen.Key, seen.Value), mostLetters))); !slices.Contains(keys, key) {
				if len(keys) == most {
					return append(keys, vocab.Text(history.Omitted))
				}
				keys = append(keys, key)
			}
		}
	}
	return keys
}

// tellTraffic says how many rows were written for a shuffle, and whether they were merged first.
func tellTraffic(prefix string, had, wrote history.Rows) vocab.Message {
	return vocab.Say(prefix+string(mergingOf(had, wrote)), vocab.Number(wrote.Count), vocab.Number(had.Count))
}

func findings(loads []int, wrote int, unit vocab.Message) (said []vocab.Message) {
	if len(loads) == 0 {
		return said
	}
	// A reducer stands out if it has several times the rows that the others have on average.
	const several, fewest = 3, 8
	if most := slices.Max(loads); most >= fewest && len(loads) > 1 && most*(len(loads)-1) > several*(wrote-most) {
		said = append(said, vocab.Say("flow.shuffle.skewed", vocab.Number(slices.Index(loads, most)), vocab.Number(most), vocab.Number(wrote), unit))
	}
	if idle := len(loads) - len(slices.DeleteFunc(slices.Clone(loads), func(load int) bool { return load == 0 })); idle > 0 {
		said = append(said, vocab.Say("closeup.idle", vocab.Number(idle), vocab.Number(len(loads))))
	}
	return said
}
