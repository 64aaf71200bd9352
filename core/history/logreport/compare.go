package logreport

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Comparison sets two applications side by side. Each pair has the first's, and then the second's.
type Comparison struct {
	Reports [2]*Report
	Totals  []Difference
	// Stages has those that ran, with the greatest change of duration first.
	Stages []StagePair
	// Plans has the queries whose plans differ, and SamePlans counts the others.
	Plans     []PlanPair
	SamePlans int
}

// A Difference is one figure of both. A side is nil if it has no such thing.
type Difference struct {
	Name  vocab.Message
	Sides [2]vocab.Value
}

// A StagePair is a stage of each application that have the same operators, or one that has no counterpart.
type StagePair struct {
	Name string
	// Figures begins with their ids and their durations.
	Figures []Difference
}

// A PlanPair is a query of each application, or of only one.
type PlanPair struct {
	Queries  [2]*history.Query
	Outlines [2][]PlanLine
}

// Compare pairs what two applications did.
func Compare(a, b *Report) *Comparison {
	c := &Comparison{Reports: [2]*Report{a, b}}
	c.Totals = differences([2][]Column{a.totalColumns(), b.totalColumns()}, [2]int{0, 0})
	c.compareStages()
	c.comparePlans()
	return c
}

// Change says how the second side differs, as a percentage if it can. It is nil if a side is not known in full.
func (d Difference) Change() vocab.Value {
	var amounts [2]float64
	for i, side := range d.Sides {
		switch side.(type) {
		case vocab.Number, vocab.Bytes, vocab.Duration:
			amounts[i] = float64(d.amount(i))
		default:
			return nil
		}
	}
	switch before, after := amounts[0], amounts[1]; {
	case before == after:
		return vocab.Say("log.compare.same")
	case before == 0:
		return vocab.Say("log.compare.new")
	case after > before:
		return vocab.Say("log.compare.more", vocab.Number(100*(after-before)/before+0.5))
	default: // only what is gone is 100% less
		return vocab.Say("log.compare.less", min(vocab.Number(100*(before-after)/before+0.5), 100-vocab.Number(min(1, after))))
	}
}

// Both writes the two sides as one cell, or the one side that there is.
func (d Difference) Both() vocab.Value {
	sides := d.Sides
	for i, side := range sides {
		stage, isStage := side.(vocab.Stage)
		if isStage { // a link could only lead into one of the two
			sides[i] = vocab.Number(stage)
		}
		if sides[1-i] == nil && isStage {
			return vocab.Say("log.compare.only", sides[i], SideName(i))
		} else if sides[1-i] == nil {
			return side
		}
	}
	return vocab.Say("log.compare.both", sides[0], sides[1])
}

// SideName is the letter for the first or the second of two applications.
func SideName(side int) vocab.Text { return []vocab.Text{"A", "B"}[side] }

// PlanCounts says how many plans differ.
func (c *Comparison) PlanCounts() vocab.Message {
	return vocab.Say("log.compare.planCounts", vocab.Number(len(c.Plans)), vocab.Number(c.SamePlans))
}

func (d Difference) amount(side int) int64 {
	return max(0, keyOf(d.Sides[side], func(vocab.Value) string { return "" }).amount)
}

// differences sets a row of one table beside a row of another, where -1 is none.
func differences(columns [2][]Column, rows [2]int) (list []Difference) {
	for i, column := range columns[0] {
		d := Difference{Name: column.Heading()}
		for side, row := range rows {
			if row >= 0 {
				d.Sides[side] = columns[side][i].Cell(row)
			}
		}
		list = append(list, d)
	}
	return list
}

// totalColumns are those of a table whose one row is the application.
func (s *Report) totalColumns() []Column {
	sum, ran := totals{short: s.Partial}, 0
	for i, stage := range s.stageTotals() {
		if sum = sum.plus(stage); s.History.Stages[i].Ran() {
			ran++
		}
	}
	counted := func(name string, figure vocab.Value) Column {
		return Column{name, func(int) vocab.Value { return atLeast(s.Partial, figure) }}
	}
	return append([]Column{
		{"duration", func(int) vocab.Value { return vocab.Duration(s.History.Clock.Last()) }},
		counted("jobs", vocab.Number(len(s.History.Jobs))), counted("stagesRun", vocab.Number(ran)), counted("tasks", vocab.Number(sum.launched)),
		counted("failed", vocab.Number(sum.failed)), counted("working", vocab.Duration(sum.working)),
	}, metricColumns(func(int) totals { return sum })...)
}

// pair matches the places of two lists that have the same key, in order, by each key in turn. The rest are paired with -1.
func pair(places [2][]int, keys ...func(side, place int) string) (pairs [][2]int) {
	for _, key := range keys {
		waiting := map[string][]int{}
		for _, place := range places[1] {
			waiting[key(1, place)] = append(waiting[key(1, place)], place)
		}
		taken := map[int]bool{}
		places[0] = slices.DeleteFunc(slices.Clone(places[0]), func(place int) bool {
			alike := waiting[key(0, place)]
			if len(alike) > 0 {
				pairs, taken[alike[0]], waiting[key(0, place)] = append(pairs, [2]int{place, alike[0]}), true, alike[1:]
			}
			return len(alike) > 0
		})
		places[1] = slices.DeleteFunc(slices.Clone(places[1]), func(place int) bool { return taken[place] })
	}
	for _, place := range places[0] {
		pairs = append(pairs, [2]int{place, -1})
	}
	for _, place := range places[1] {
		pairs = append(pairs, [2]int{-1, place})
	}
	return pairs
}

func placesOf[T any](items []T, wanted func(T) bool) (places []int) {
	for i, item := range items {
		if wanted(item) {
			places = append(places, i)
		}
	}
	return places
}

func (c *Comparison) compareStages() {
	var ran [2][]int
	var columns [2][]Column
	for side, s := range c.Reports {
		ran[side] = placesOf(s.History.Stages, (*history.Stage).Ran)
		table := s.stageTable()
		for _, name := range []string{"stage", "duration", "tasks", "input", "read", "written", "spill"} {
			columns[side] = append(columns[side], *table.Column(name))
		}
	}
	name := func(side, place int) string { return c.Reports[side].History.Stages[place].Label }
	method := func(side, place int) string { // since an edit moves a program's lines
		method, _, _ := strings.Cut(name(side, place), " at ")
		return method
	}
	for _, places := range pair(ran, name, method) {
		side := slices.IndexFunc(places[:], func(place int) bool { return place >= 0 })
		c.Stages = append(c.Stages, StagePair{name(side, places[side]), differences(columns, places)})
	}
	change := func(p StagePair) int64 {
		took := p.Figures[1]
		return max(took.amount(0)-took.amount(1), took.amount(1)-took.amount(0))
	}
	slices.SortStableFunc(c.Stages, func(a, b StagePair) int { return cmp.Compare(change(b), change(a)) })
}

func (c *Comparison) comparePlans() {
	var ran [2][]int
	for side, s := range c.Reports {
		ran[side] = placesOf(s.History.Queries, func(q *history.Query) bool { return len(q.Jobs) > 0 })
	}
	query := func(side, place int) *history.Query { return c.Reports[side].History.Queries[place] }
	label := func(side, place int) string { return query(side, place).Label }
	action := func(side, place int) string { return query(side, place).Action }
	for _, places := range pair(ran, label, action) {
		var p PlanPair
		for side, place := range places {
			if place >= 0 {
				p.Queries[side], p.Outlines[side] = query(side, place), Outline(query(side, place).Final())
			}
		}
		if p.markDifferences() {
			c.Plans = append(c.Plans, p)
		} else {
			c.SamePlans++
		}
	}
}

// markDifferences reports whether there are any.
func (p PlanPair) markDifferences() (found bool) {
	every := func(PlanLine) bool { return true }
	lines := [2][]int{placesOf(p.Outlines[0], every), placesOf(p.Outlines[1], every)}
	for _, places := range pair(lines, func(side, place int) string {
		return p.Outlines[side][place].Name + " " + p.Outlines[side][place].Detail
	}) {
		for side, place := range places {
			if places[1-side] < 0 {
				p.Outlines[side][place].Differs, found = true, true
			}
		}
	}
	return found
}
