package ui

import (
	"cmp"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var playgroundActions = actions{
	"playground.new": func(p *Page, _ Event) { p.replaceWork(save.Work{}, "playground.cleared") },
	"example":        (*Page).openExample,
}

// firstExample is what the playground holds on a first visit.
func firstExample() engine.Scenario { return example(gallery.Names()[0], program.Scala) }

func example(name string, language program.Language) engine.Scenario {
	text := gallery.Program(name, language)
	return gallery.WithSetup(engine.Scenario{Program: text, Files: filesNamedIn(text, gallery.Files())})
}

func (p *Page) openExample(e Event) {
	name, language, _ := strings.Cut(e.Arg, " ")
	p.togglePopup("")
	p.replaceWork(save.Work{Scenario: example(name, program.Language(language))}, "gallery.opened")
}

// openPlayground shows the learner's own work, or the work in a link.
func (p *Page) openPlayground(link string) {
	p.restoreWork()
	if link == "" {
		return
	}
	work, problem := save.OpenLink(link)
	if problem != nil {
		p.warn(vocab.Say("save.notOpened", problem.Message))
	} else {
		work.Depth = cmp.Or(work.Depth, trace.Lines.String()) // even if it names no moment
		p.replaceWork(work, "playground.openedLink")
	}
	if !p.state.Embed {
		p.setAddress("", true) // or a reload would open the link over later edits
	}
}

// restoreWork fills the playground the first time that it is entered, or runs again what another mode's run cancelled.
func (p *Page) restoreWork() {
	if p.restored {
		if p.state.Latest.Trace.Len() == 0 {
			p.showWork(save.Work{Scenario: p.state.Scenario})
		}
		return
	}
	p.restored = true
	work, found := p.keptWork()
	if !found {
		work.Scenario = firstExample()
	}
	p.showWork(work)
	p.resumeDraft()
}

// replaceWork puts other work in the playground, and leaves a way back to what was there.
func (p *Page) replaceWork(work save.Work, noticeKey string) {
	if p.state.Mode != state.Playground {
		p.enter(state.Playground)
		p.restoreWork()
		p.setAddress("", false)
	}
	p.remember()
	p.state.Notice, p.state.Popup = state.Notice{}, ""
	old := p.state.Scenario
	if p.isOwnWork(old) && scenarioFile(old) != scenarioFile(work.Scenario) {
		p.state.Notice = state.Notice{Message: vocab.Say(noticeKey), Action: "undo", Label: "playground.goBack"}
	}
	p.setAside(old)
	p.showWork(work)
	p.keepWork(old)
	p.setBreakLines(nil)
}

func (p *Page) showWork(work save.Work) {
	// A textarea would drop the carriage returns, and every position with them.
	work.Scenario.Program = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(work.Scenario.Program)
	p.lookAs(work)
	p.load(work.Scenario, func() {
		if work.Moment.Function != "" {
			p.seekSaved(work.Moment)
		}
		p.state.Overview = work.AllRDDs
	})
}

func (p *Page) seekSaved(moment trace.Moment) {
	if step, found := p.state.Run.Trace.Find(moment, 0); found {
		p.seek(step)
	} else {
		p.warn(vocab.Say("save.momentGone", vocab.Code(moment.Function)))
	}
}

func (p *Page) work() save.Work {
	work := save.Work{Scenario: p.state.Scenario, AllRDDs: p.state.Overview, JVMRDDs: p.state.JVMRDDs}
	if shown := p.state.ShownPicture(); shown != state.Stages {
		work.Picture = string(shown)
	}
	if p.state.Depth != trace.Lines {
		work.Depth = p.state.Depth.String()
	}
	if !p.state.Stale() {
		work.Moment = p.moment()
	}
	return work
}
