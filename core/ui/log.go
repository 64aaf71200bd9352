package ui

import (
	"slices"
	"sort"
	"strconv"

	"github.com/stagewalk/stagewalk/core/history/story"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

var logActions = actions{
	"log.open":     (*Page).openLogFiles,
	"log.choose":   func(p *Page, _ Event) { p.state.Log.Choosing = !p.state.Log.Choosing },
	"log.progress": func(p *Page, e Event) { p.state.Log.Progress = e.Amount },
	"log.read":     func(p *Page, e Event) { p.showStory(e.Payload.(*story.Story)) },
	"log.refused":  func(p *Page, e Event) { p.stopReading(); p.warn(describeProblem(e.Payload.(*story.Problem))) },
	"log.failed":   func(p *Page, e Event) { p.stopReading(); p.warn(trace.Say("log.page.failed", trace.Code(e.Value))) },
	"log.cancel":   func(p *Page, _ Event) { p.stopReading(); p.do(CancelLog{}, Focus{"#log"}) },
	"log.job": func(p *Page, e Event) {
		p.state.Selected = trace.Job(number(e.Arg))
		p.pauseAt(p.state.Run.History.Job(number(e.Arg)).Until)
	},
	"log.sort": func(p *Page, _ Event) {
		p.state.Log.LongestFirst = !p.state.Log.LongestFirst
		p.listLogJobs()
	},
}

// openLog shows #/log/sample, or with no sample whatever is open.
func (p *Page) openLog(sample string) {
	log, samples := &p.state.Log, state.SampleLogs()
	if log.Story == nil {
		p.state.Hidden = append(hiddenInLog(), state.Cluster, state.Jobs)
	}
	switch i := slices.IndexFunc(samples, func(s state.SampleLog) bool { return s.Name == sample }); {
	case sample == "" || log.Reading && sample == log.Wanted:
	case i < 0:
		p.warn(trace.Say("log.page.noSample", trace.Code(sample)))
	case sample == log.Sample:
		log.Reading, log.Choosing = false, false
		p.do(CancelLog{})
	default:
		p.readLog(sample, ReadLog{Sample: samples[i].File})
	}
}

// hiddenInLog lists the panes that show the scheduler's insides, which a log does not hold.
func hiddenInLog() []state.Pane {
	return []state.Pane{state.Code, state.Variables, state.CallStack, state.Sets, state.Program, state.DriverLog, state.Calls}
}

// openLogFiles starts reading the files that were dropped or chosen.
func (p *Page) openLogFiles(e Event) { p.readLog("", ReadLog{Files: e.Payload}) }

func (p *Page) readLog(sample string, read ReadLog) {
	log := &p.state.Log
	log.Wanted, log.Reading, log.Progress = sample, true, 0
	p.state.Notice, p.state.Playing, p.state.Area = state.Notice{}, false, state.SideArea
	p.do(CancelLog{}, read)
}

// stopReading makes the address name what is open.
func (p *Page) stopReading() {
	if p.state.Log.Reading = false; p.state.Mode == state.EventLog {
		p.setAddress(p.state.Log.Sample, true)
	}
}

func describeProblem(problem *story.Problem) trace.Message {
	place := problem.File
	if problem.Line > 0 {
		place += ":" + strconv.Itoa(problem.Line)
	}
	if place == "" {
		return problem.Message
	}
	return trace.Say("log.page.at", trace.Code(place), problem.Message)
}

// showStory gives the log's session a run that no scenario made. The learner may be elsewhere by now.
func (p *Page) showStory(told *story.Story) {
	p.state.Log = state.Log{Story: told, Sample: p.state.Log.Wanted, Notes: map[trace.Value][]story.Note{}}
	for _, note := range told.Notes {
		p.state.Log.Notes[note.About] = append(p.state.Log.Notes[note.About], note)
	}
	p.listLogJobs()
	p.stopReading()

	run := state.EmptyRun()
	run.History, run.Trace = told.History, told.Trace
	session := p.sessions[state.EventLog]
	*session = state.Session{Run: run, Latest: run, Step: firstAction(run), Depth: session.Depth, Dock: state.Jobs, Hidden: hiddenInLog()}
	if p.state.Mode == state.EventLog {
		p.state.Playing = false
		p.canvas.camera.Release()
	}
}

func (p *Page) listLogJobs() {
	log := &p.state.Log
	log.Jobs = nil
	for i, group := range log.Story.Groups {
		for _, id := range group.Jobs {
			log.Jobs = append(log.Jobs, state.LogJob{Job: log.Story.History.Job(id), Group: &log.Story.Groups[i]})
		}
	}
	if log.LongestFirst {
		sort.SliceStable(log.Jobs, func(i, j int) bool { return log.Jobs[i].End-log.Jobs[i].Start > log.Jobs[j].End-log.Jobs[j].Start })
	}
	delete(p.state.ClusterView.Pages, "log.jobs")
}

// visitSelection moves the cursor to where the selection can be seen: to the end of its job, if that
// is another job or it has yet to begin. So a skipped stage's note leads to the stage that did the work.
func (p *Page) visitSelection() {
	s := p.state.Session
	h, current := s.Run.History, s.Job()
	target, seen := current, true
	if id, isJob := s.Selected.(trace.Job); isJob {
		target = h.Job(int(id))
		seen = target == current
	} else if stage := s.SelectedStage(); stage != nil && (current == nil || !slices.Contains(current.Stages, stage.ID)) {
		target, seen = h.Job(stage.Job), false
	} else if id, isTask := s.Selected.(trace.Task); isTask && stage != nil {
		seen = h.Task(int(id)).From <= s.Step
	}
	if target != nil && !seen {
		p.pauseAt(target.Until)
	}
}
