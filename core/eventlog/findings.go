package eventlog

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostAlike is how many findings of one kind are shown.
const mostAlike = 3

// A finding's weight is a count for a failure, and otherwise the milliseconds that are at stake.
type finding struct {
	logreport.Finding
	weight int64
}

func (t *teller) find(kind logreport.Kind, weight int64, note logreport.Note) {
	note.Partial = note.Partial || t.restsOnGap(note.About)
	t.findings = append(t.findings, finding{logreport.Finding{Kind: kind, Note: note}, weight})
}

// ranked puts failures first, then where the time went, then what may have wasted it. Each kind keeps its weightiest.
func (t *teller) ranked() (ranked []logreport.Finding) {
	order := []logreport.Kind{logreport.Time, logreport.TasksFailed, logreport.ExecutorLost, logreport.OutOfMemory, logreport.JobFailed}
	slices.SortStableFunc(t.findings, func(a, b finding) int {
		return cmp.Or(slices.Index(order, b.Kind)-slices.Index(order, a.Kind), cmp.Compare(b.weight, a.weight))
	})
	last := map[logreport.Kind]int{}
	shown := map[logreport.Kind]int{}
	for _, f := range t.findings {
		if shown[f.Kind]++; shown[f.Kind] > mostAlike {
			ranked[last[f.Kind]].More++
		} else {
			last[f.Kind], ranked = len(ranked), append(ranked, f.Finding)
		}
	}
	return ranked
}

// findTime says how much of the application was jobs, and what the longest waited for.
func (t *teller) findTime(attempts []*attempt) {
	var jobs []*job
	for _, record := range t.history.Jobs {
		if j := t.jobs[record.ID]; j.start > 0 {
			jobs = append(jobs, j)
		}
	}
	if len(jobs) == 0 {
		return
	}
	slices.SortStableFunc(jobs, func(a, b *job) int { return cmp.Compare(a.start, b.start) })
	var inJobs, until int64
	for _, j := range jobs {
		end := t.origin + t.shownJobs[j].End.Milliseconds()
		inJobs, until = inJobs+max(0, end-max(until, j.start)), max(until, end)
	}
	longest := slices.MaxFunc(jobs, func(a, b *job) int {
		return cmp.Compare(t.shownJobs[a].End-t.shownJobs[a].Start, t.shownJobs[b].End-t.shownJobs[b].Start)
	})
	note := t.durations[longest]
	if note.About == nil {
		note = logreport.Note{About: vocab.Job(longest.id), Message: vocab.Say("log.time.unfinished", vocab.Job(longest.id))}
	}
	note.Message, note.Partial = vocab.Say("log.find.time", vocab.Duration(t.now), lasting(inJobs), vocab.Number(len(jobs)), note.Message), t.incomplete
	t.find(logreport.Time, 0, note)
	t.findIdleCores(attempts, jobs[0].start, until, inJobs)
}

// findIdleCores looks only between the first job's start and the last one's end, since starting up is no waste.
func (t *teller) findIdleCores(attempts []*attempt, from, until, inJobs int64) {
	const leastSpan = 10_000
	var offered, used int64
	for _, x := range t.executors {
		if x.cores <= 0 && x.warm {
			return
		}
		offered += int64(x.cores) * max(0, min(until, pick(x.removed, x.removedAt, until))-max(from, x.addedAt))
	}
	for _, a := range attempts {
		for _, k := range a.tasks {
			stillRuns := !k.ended && !a.ended && !a.endLost
			used += int64(a.cpus) * max(0, pick(stillRuns, until, min(k.end, until))-k.start)
		}
	}
	if until-from >= leastSpan && used < offered/2 {
		t.find(logreport.IdleCores, until-from-inJobs, logreport.Note{
			Message: vocab.Say("log.find.idle", lasting(until-from), percent(used, offered), lasting(until-from-inJobs)),
		})
	}
}

// findRepeats looks for work that was done again: by retries, and by stages that compute the same RDD.
func (t *teller) findRepeats(attempts []*attempt) {
	computers := map[*rdd][]*attempt{}
	for _, a := range attempts {
		switch {
		case !a.ended || a.failed:
		case a.number > 0 && a.took() >= leastDelay:
			t.find(logreport.Repeated, a.took(), logreport.Note{
				About: vocab.Stage(a.stage.id), Message: vocab.Say("log.find.retry", a.name(), vocab.Number(a.size), lasting(a.took())),
			})
		case a.number == 0 && a.stage.last != nil && a.size == a.stage.last.Partitions:
			for _, x := range t.computedBy(a.stage) {
				computers[x] = append(computers[x], a)
			}
		}
	}
	told := map[*attempt]bool{}
	for _, record := range slices.Backward(t.history.RDDs) { // the last of a chain is the one to cache
		again := computers[t.rdds[record.ID]]
		if len(again) < 2 || told[again[1]] {
			continue
		}
		var took int64
		for _, a := range again[1:] {
			took, told[a] = took+a.took(), true
		}
		if stages := vocab.ListOf(again, func(a *attempt) vocab.Stage { return vocab.Stage(a.stage.id) }); took >= leastDelay {
			t.find(logreport.Repeated, took, logreport.Note{
				About: stages[1], Inferred: true, Message: vocab.Say("log.find.recomputed", vocab.RDD(record.ID), stages, lasting(took)),
			})
		}
	}
}

// computedBy lists a stage's RDDs back to the caches and the shuffles that it reads.
func (t *teller) computedBy(s *stage) (computed []*rdd) {
	wanted := map[int]bool{s.last.ID: true}
	for _, x := range slices.Backward(s.rdds) {
		shown := t.shownRDDs[x]
		if !wanted[x.ID] || len(shown.Persisted) > 0 || len(shown.Checkpoint) > 0 || slices.Contains(shuffleClasses, x.Name) {
			continue
		}
		if x.Name != "ParallelCollectionRDD" {
			computed = append(computed, x)
		}
		for _, parent := range x.Parents {
			wanted[parent] = true
		}
	}
	return computed
}
