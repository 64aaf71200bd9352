package ui

import (
	"fmt"

	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/ui/internal/graph"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const scenarioSuffix = ".stagewalk.json"

// longLink is the length from which mail and chat programs are likely to cut a link off.
const longLink = 8 << 10

var sharingActions = actions{
	"share":        func(p *Page, _ Event) { p.share(false) },
	"export.embed": func(p *Page, _ Event) { p.share(true) },
	"copy.done":    (*Page).copied,
	"copy.failed":  func(p *Page, _ Event) { p.do(Focus{"#link"}) },
	"export.scenario": export(func(p *Page) Effect {
		return Download{Name: "scenario" + scenarioSuffix, Type: "application/json", Content: p.work().File()}
	}),
	"export.svg": export(func(p *Page) Effect {
		return Download{Name: "stagewalk.svg", Type: "image/svg+xml", Content: p.still()}
	}),
	"export.png": export(func(p *Page) Effect { return DownloadPNG{Name: "stagewalk.png", SVG: p.still()} }),
	"export.mermaid": export(func(p *Page) Effect {
		diagram := graph.Mermaid(p.state.Run.History, p.state.Speaker(), []int{p.graphOptions().Job}, p.graphState().Step)
		return Download{Name: "stagewalk.mmd", Type: "text/plain", Content: diagram}
	}),
}

// still returns the graph as it stands, as an SVG file.
func (p *Page) still() string {
	return picture.Document(picture.Still{Picture: p.canvas.picture, State: p.graphState()})
}

func export(effect func(*Page) Effect) func(*Page, Event) {
	return func(p *Page, _ Event) {
		p.togglePopup("")
		p.do(effect(p))
	}
}

// share copies a link to what is on screen, or an iframe that shows it.
func (p *Page) share(embed bool) {
	link, problem := p.playgroundLink(p.work())
	if p.state.Mode == state.Lessons && !embed {
		link, problem = p.lessonLink()
	}
	p.state.Popup, p.state.Playing, p.shared = "", false, p.sight()
	if problem != nil {
		p.state.Notice = state.Notice{Message: problem.Message, Problem: true, Action: "export.scenario", Label: "share.asFile"}
		return
	}
	link.embed = embed
	text := link.String()
	if embed {
		text = fmt.Sprint(h.IFrame(h.Src(text), h.Title("Stagewalk"), h.Width("800"), h.Height("520")))
	}
	p.state.Notice = state.Notice{Message: vocab.Say("share.copy"), Link: text}
	if len(text) > longLink {
		p.state.Notice = state.Notice{Message: vocab.Say("share.long", vocab.Bytes(len(text))), Link: text, Action: "export.scenario", Label: "share.asFile"}
	}
	p.do(Copy{text})
}

func (p *Page) playgroundLink(work save.Work) (address, *save.Problem) {
	rest, problem := work.Link()
	return address{base: p.address.base, mode: state.Playground, rest: rest, language: p.address.language}, problem
}

// lessonLink names the open page, in the programming language that the sender sees.
func (p *Page) lessonLink() (link address, problem *save.Problem) {
	l, link := &p.state.Lesson, p.address
	if l.Current != nil && l.Current.ID == tutor.OwnPractice {
		_, problem = save.Work{Scenario: l.Start}.Link() // the address holds the program, if it fits
	} else {
		link.programs = l.Preferred
	}
	return link, problem
}

func (p *Page) copied(Event) {
	if p.state.Notice.Message.Key == "share.copy" {
		p.state.Notice.Message = vocab.Say("share.copied")
	}
}

// A sight is what a link depends on, but for the scenario: a change to that closes the notice itself.
type sight struct {
	address  address
	programs string
	step     int
	overview bool
	jvmRDDs  bool
	picture  state.Picture
	depth    trace.Depth
}

func (p *Page) sight() sight {
	return sight{p.address, p.state.Lesson.Preferred, p.state.Step, p.state.Overview, p.state.JVMRDDs, p.state.ShownPicture(), p.state.Depth}
}

// withdrawLink follows every event. It takes away a link that no longer leads to what is on screen.
func (p *Page) withdrawLink() {
	if key := p.state.Notice.Message.Key; (key == "share.copy" || key == "share.copied" || key == "share.long") && p.sight() != p.shared {
		p.state.Notice = state.Notice{}
	}
}
