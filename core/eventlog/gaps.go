package eventlog

import (
	"cmp"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// gaps counts the events that other events show to be missing.
type gaps struct {
	taskEnds, stageStarts, stageEnds, jobEnds int
	// orphans are events that are there, but whose job or stage never began.
	orphans int
}

func (g gaps) list() (list vocab.List) {
	for _, gap := range []vocab.Message{
		vocab.Say("log.gap.taskEnds", vocab.Number(g.taskEnds)), vocab.Say("log.gap.stageStarts", vocab.Number(g.stageStarts)),
		vocab.Say("log.gap.stageEnds", vocab.Number(g.stageEnds)), vocab.Say("log.gap.jobEnds", vocab.Number(g.jobEnds)),
		vocab.Say("log.gap.orphans", vocab.Number(g.orphans)),
	} {
		if gap.Args[0] != vocab.Number(0) {
			list = append(list, gap)
		}
	}
	return list
}

// settle works out, once the whole log is read, what it should hold and does not.
func (r *records) settle(completed bool) {
	last := map[*stage]int{} // the place of the last entry about each
	for place, e := range r.entries {
		switch about := e.about.(type) {
		case *job:
			about.place = place
		case *attempt:
			last[about.stage], about.place = place, place
		case *task:
			last[about.attempt.stage], about.attempt.place = place, place
		}
	}
	ends := map[int][]entry{} // the missing ends, by the place that they follow
	for _, id := range slices.Sorted(maps.Keys(r.stages)) {
		s := r.stages[id]
		s.name = r.ownSite(s.jobs[0], s.name) // Databricks may log a query after its first job
		for _, a := range s.attempts {
			if a.endLost = !a.ended && (completed || a.outlived()); a.endLost {
				r.gaps.stageEnds++
				ends[a.place] = append(ends[a.place], entry{event.StageCompleted, 0, a})
			}
			a.missing = a.missingEnds()
			r.gaps.taskEnds += a.missing
		}
	}
	for _, id := range slices.Sorted(maps.Keys(r.jobs)) {
		j := r.jobs[id]
		if j.endLost = !j.ended && completed; j.endLost {
			r.gaps.jobEnds++
			for _, s := range j.stages {
				j.place = max(j.place, last[s])
			}
			ends[j.place] = append(ends[j.place], entry{event.JobEnd, 0, j})
		}
		j.borrowTimes()
	}
	r.insert(ends)
}

func (r *records) insert(after map[int][]entry) {
	if len(after) == 0 {
		return
	}
	var entries []entry
	for place, e := range r.entries {
		entries = append(append(entries, e), after[place]...)
	}
	r.entries = entries
}

// outlived reports whether a job that needed the attempt has succeeded.
func (a *attempt) outlived() bool {
	return a.number == 0 && slices.ContainsFunc(a.stage.jobs, func(j *job) bool { return j.ended && !j.failed })
}

// missingEnds is the least number of ends of tasks that the log lacks. An attempt that succeeded had a success
// for each of its tasks, and a task is launched again only after it has ended, unless as a speculative copy.
func (a *attempt) missingEnds() (missing int) {
	type launches struct {
		earlier, ended    int
		copied, succeeded bool
	}
	byIndex := make([]launches, a.size)
	for _, k := range a.tasks {
		if k.index < a.size {
			l := &byIndex[k.index]
			l.earlier = max(l.earlier, min(k.number, mostLaunches)+pick(k.ended, 1, 0))
			l.ended += pick(k.ended, 1, 0)
			l.copied, l.succeeded = l.copied || k.speculative, l.succeeded || k.succeeded()
		}
	}
	unfinished := -a.finishedByEarlier()
	for _, l := range byIndex {
		if !l.copied {
			missing += max(0, l.earlier-l.ended)
		}
		unfinished += pick(l.succeeded, 0, 1)
	}
	if a.ended && !a.failed {
		missing += max(0, unfinished)
	}
	return missing
}

// mostLaunches keeps a damaged number from overflowing a count.
const mostLaunches = 1 << 16

// finishedByEarlier counts the tasks of earlier attempts that went on running, and so may have done this one's work.
func (a *attempt) finishedByEarlier() (count int) {
	for _, earlier := range a.stage.attempts[:slices.Index(a.stage.attempts, a)] {
		for _, k := range earlier.tasks {
			count += pick(k.succeeded() && k.end >= earlier.end && earlier.failed, 1, 0)
		}
	}
	return count
}

// borrowTimes takes those of its stages for a job that has none, as in Spark 1.
func (j *job) borrowTimes() {
	if j.untimed = j.start <= 0 || j.ended && j.end <= 0; !j.untimed {
		return
	}
	for _, s := range j.stages {
		for _, a := range s.attempts {
			if s.jobs[0] == j && a.start > 0 {
				j.start, j.end = min(cmp.Or(j.start, a.start), a.start), max(j.end, a.end)
			}
		}
	}
	j.end = max(j.end, j.start)
}

// hasGap reports whether the log lacks any of an attempt's events.
func (a *attempt) hasGap() bool { return a.missing > 0 || a.endLost }

// restsOnGap reports whether the log lacks any of the events of a job or a stage.
func (r *records) restsOnGap(about vocab.Value) bool {
	inStage := func(s *stage) bool { return slices.ContainsFunc(s.attempts, (*attempt).hasGap) }
	switch id := about.(type) {
	case vocab.Stage:
		return inStage(r.stages[int(id)])
	case vocab.Job:
		return r.jobs[int(id)].endLost || slices.ContainsFunc(r.jobs[int(id)].stages, inStage)
	}
	return r.incomplete
}
