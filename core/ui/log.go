package ui

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var logActions = actions{
	"log.open":        (*Page).openLogFiles,
	"log.choose":      func(p *Page, _ Event) { p.state.Log.Choosing, p.state.Log.Comparing = !p.state.Log.Choosing, false },
	"log.compare":     func(p *Page, _ Event) { p.state.Log.Choosing, p.state.Log.Comparing = true, true; p.do(Focus{"#log"}) },
	"log.against":     func(p *Page, e Event) { p.readLog("", ReadLog{Sample: e.Arg}) },
	"log.details":     func(p *Page, e Event) { p.state.Log.Detailed = e.Arg == "true" },
	"log.progress":    func(p *Page, e Event) { p.state.Log.Progress = e.Amount },
	"log.read":        func(p *Page, e Event) { p.receiveReport(e.Payload.(*logreport.Report)) },
	"log.refused":     func(p *Page, e Event) { p.stopReading(); p.warn(describeProblem(e.Payload.(*logreport.Problem))) },
	"log.unreachable": func(p *Page, _ Event) { p.stopReading(); p.warn(vocab.Say("log.page.unreachable")) },
	"log.failed":      func(p *Page, e Event) { p.stopReading(); p.warn(vocab.Say("log.page.failed", vocab.Code(e.Value))) },
	"log.cancel":      func(p *Page, _ Event) { p.stopReading(); p.do(CancelLog{}, Focus{"#log"}) },
	"log.job": func(p *Page, e Event) {
		p.state.Selected = vocab.Job(number(e.Arg))
		p.pauseAt(p.state.Run.History.Job(number(e.Arg)).Until)
	},
	"log.sort": func(p *Page, _ Event) {
		p.state.Log.LongestFirst = !p.state.Log.LongestFirst
		p.listLogJobs()
	},
}

// openLogKey holds, for one tab, the name of the log that the learner opened there.
const openLogKey = "stagewalk.log"

// openLog shows #/log/sample, or with no sample whatever is open.
func (p *Page) openLog(sample string) {
	log, samples := &p.state.Log, state.SampleLogs()
	if log.Report == nil {
		p.state.Hidden = append(hiddenInLog(), state.Cluster, state.Jobs)
		log.WasOpen = p.storage.tab[openLogKey]
	}
	switch i := slices.IndexFunc(samples, func(s state.SampleLog) bool { return s.Name == sample }); {
	case sample == "" || log.Reading && sample == log.Wanted:
	case i < 0:
		p.warn(vocab.Say("log.page.noSample", vocab.Code(sample)))
	case sample == log.Sample:
		log.Reading, log.Choosing, log.Comparing = false, false, false
		p.do(CancelLog{})
	default:
		log.Comparing = false
		p.readLog(sample, ReadLog{Sample: samples[i].File})
	}
}

// hiddenInLog lists the panes that show the scheduler's insides, which a log does not hold.
func hiddenInLog() []state.Pane {
	return []state.Pane{state.Code, state.Variables, state.CallStack, state.Sets, state.Program, state.Files, state.Output, state.DriverLog, state.Calls}
}

// openLogFiles starts reading the files that were dropped or chosen.
func (p *Page) openLogFiles(e Event) {
	if p.state.Mode != state.EventLog {
		p.enter(state.EventLog)
		p.openLog("")
		p.setAddress("", false)
	}
	p.readLog("", ReadLog{Files: e.Payload})
}

func (p *Page) readLog(sample string, read ReadLog) {
	log := &p.state.Log
	log.Wanted, log.Reading, log.Progress = sample, true, 0
	p.state.Notice, p.state.Playing, p.state.Area, p.state.Popup = state.Notice{}, false, state.SideArea, ""
	p.do(CancelLog{}, read)
}

// stopReading makes the address name what is open.
func (p *Page) stopReading() {
	if p.state.Log.Reading = false; p.state.Mode == state.EventLog {
		p.setAddress(p.state.Log.Sample, true)
	}
}

func describeProblem(problem *logreport.Problem) vocab.Message {
	place := problem.File
	if problem.Line > 0 {
		place += ":" + strconv.Itoa(problem.Line)
	}
	if place == "" {
		return problem.Message
	}
	return vocab.Say("log.page.at", vocab.Code(place), problem.Message)
}

func (p *Page) receiveReport(told *logreport.Report) {
	switch log := &p.state.Log; {
	case len(told.History.Jobs) == 0:
		p.stopReading()
		key := "log.page.noJobs"
		if !told.Completed {
			key = "log.page.cutBeforeJobs"
		}
		p.warn(vocab.Say(key, vocab.Code(cmp.Or(told.Name, told.ID, "?"))))
	case log.Comparing:
		log.Comparison, log.Comparing, log.Choosing = logreport.Compare(log.Report, told), false, false
		if p.stopReading(); p.state.Mode == state.EventLog {
			p.togglePopup(state.LogCompareDialog)
		}
	default:
		p.showReport(told)
	}
}

// showReport gives the log's session a run that no scenario made. The learner may be elsewhere by now.
func (p *Page) showReport(told *logreport.Report) {
	p.state.Log = state.Log{Report: told, Sample: p.state.Log.Wanted, Notes: map[vocab.Value][]logreport.Note{}}
	for _, note := range told.Notes {
		p.state.Log.Notes[note.About] = append(p.state.Log.Notes[note.About], note)
	}
	p.listLogJobs()
	p.stopReading()
	if p.state.Log.Sample == "" {
		p.storeInTab(openLogKey, strings.TrimSpace(told.Name+" "+told.ID))
	}

	run := state.EmptyRun()
	run.History, run.Trace = told.History, told.Trace
	session := p.sessions[state.EventLog]
	*session = state.Session{Run: run, Latest: run, Step: firstAction(run), Depth: session.Depth, Dock: state.Jobs, Hidden: hiddenInLog()}
	if job := told.FirstJob(); job != nil {
		session.Step = min(job.Until, told.Trace.Len()-1)
		if told.History.QueryOf(job.ID) != nil {
			session.Picture = state.Plan
		}
	}
	if p.state.Mode == state.EventLog {
		p.state.Playing = false
		p.canvas.camera.Release()
	}
}

func (p *Page) listLogJobs() {
	log := &p.state.Log
	log.Jobs = nil
	for i, group := range log.Report.Groups {
		for _, id := range group.Jobs {
			log.Jobs = append(log.Jobs, state.LogJob{Job: log.Report.History.Job(id), Group: &log.Report.Groups[i]})
		}
	}
	if log.LongestFirst {
		slices.SortStableFunc(log.Jobs, func(a, b state.LogJob) int { return cmp.Compare(b.End-b.Start, a.End-a.Start) })
	}
	delete(p.state.ClusterView.Pages, "log.jobs")
}

// visitSelection moves the cursor to where the selection can be seen: to the end of its job, if that
// is another job or it has yet to begin. So a skipped stage's note leads to the stage that did the work.
func (p *Page) visitSelection() {
	s := p.state.Session
	h, current := s.Run.History, s.Job()
	target, seen := current, true
	if _, inPlan := s.Selected.(vocab.Operator); s.Selected != nil && !inPlan {
		p.state.Log.Detailed, p.state.Popup = true, ""
	}
	if id, isJob := s.Selected.(vocab.Job); isJob {
		target = h.Job(int(id))
		seen = target == current
	} else if stage := s.SelectedStage(); stage != nil && (current == nil || !slices.Contains(current.Stages, stage.ID)) {
		target, seen = h.Job(stage.Job), false
	} else if id, isTask := s.Selected.(vocab.Task); isTask && stage != nil {
		seen = h.Task(int(id)).From <= s.Step
	}
	if target != nil && !seen {
		p.pauseAt(target.Until)
	}
}
