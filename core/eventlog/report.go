package eventlog

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A teller goes through the entries in order. It knows how each will end, which Spark did not.
type teller struct {
	*records
	narrator logreport.Narrator
	history  history.History
	now      time.Duration
	notes    []logreport.Note
	findings []finding

	// These hold the history's record of each thing that has appeared so far.
	shownJobs      map[*job]*history.Job
	shownStages    map[*stage]*history.Stage
	shownAttempts  map[*attempt]*history.Attempt
	shownRDDs      map[*rdd]*history.RDD
	shownExecutors map[*executor]*history.Executor
	running        map[*task]*history.Task

	// writers has the last stage to write each RDD's shuffle output, and computers the first to compute it.
	writers, computers map[*rdd]*stage
	// fetchFailures has the task whose failed fetch last set each stage back.
	fetchFailures map[*stage]*task
	// planned and answered have the steps at which a plan was made and a query ended.
	planned  map[*version]int
	answered map[*query]int
	// durations has the note on what set each job's.
	durations map[*job]logreport.Note
}

// Report tells what happened, and why.
func (l *Log) Report() *logreport.Report {
	t := &teller{
		records: l.records, narrator: logreport.NewNarrator(), history: history.History{Recorded: true},
		shownJobs: map[*job]*history.Job{}, shownStages: map[*stage]*history.Stage{}, shownAttempts: map[*attempt]*history.Attempt{},
		shownRDDs: map[*rdd]*history.RDD{}, shownExecutors: map[*executor]*history.Executor{}, running: map[*task]*history.Task{},
		writers: map[*rdd]*stage{}, computers: map[*rdd]*stage{}, fetchFailures: map[*stage]*task{},
		planned: map[*version]int{}, answered: map[*query]int{}, durations: map[*job]logreport.Note{},
	}
	app := l.Summary.App
	t.narrator.Chapter("log.chapter.start", -1)
	t.tell(vocab.Say("log.step.start", vocab.Code(event.Headline(app.Name))))
	for _, e := range t.entries {
		t.advance(e.time)
		t.entry(e)
	}
	if !app.Completed {
		t.tell(vocab.Say("log.step.cut"))
	}
	t.finish()
	for _, record := range t.history.Jobs {
		t.explainJob(t.jobs[record.ID])
	}
	t.tellQueries()
	var attempts []*attempt
	for _, record := range t.history.Stages {
		attempts = append(attempts, t.stages[record.ID].attempts...)
	}
	causes := t.findFailures(attempts)
	t.findTime(attempts)
	t.findRepeats(attempts)
	report := &logreport.Report{
		Name: event.Headline(app.Name), ID: event.Headline(app.ID), SparkVersion: event.Headline(app.SparkVersion),
		History: &t.history, Trace: t.narrator.Trace(), Groups: t.groups(), Notes: t.notes, Warnings: l.Warnings,
		Findings: t.ranked(), Causes: causes, Completed: app.Completed, Partial: t.incomplete,
	}
	t.measure(report)
	return report
}

// measure adds the figures that the history has no place for.
func (t *teller) measure(report *logreport.Report) {
	report.Metrics = make([]logreport.Metrics, len(t.history.Tasks))
	for i, record := range t.history.Tasks {
		m := t.tasks[record.ID].metrics
		report.Metrics[i] = logreport.Metrics{Known: m.Known, Input: m.InputBytes, Output: m.OutputBytes, Spilled: m.SpilledBytes, Garbage: duration(m.CollectingGarbage)}
	}
	for _, record := range t.history.Stages {
		s := t.stages[record.ID]
		endLost := slices.ContainsFunc(s.attempts, func(a *attempt) bool { return a.endLost })
		report.Stages = append(report.Stages, logreport.Stage{Tasks: s.tasks, EndLost: endLost, Partial: t.restsOnGap(vocab.Stage(s.id))})
	}
	for _, record := range t.history.Executors {
		x := t.executors[record.ID]
		life := logreport.Executor{Added: t.since(x.addedAt)}
		if x.removed {
			life.Removed, life.Why = t.since(x.removedAt), whyRemoved(x.reason)
		}
		report.Executors = append(report.Executors, life)
	}
}
