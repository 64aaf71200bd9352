package ui

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// An address is base?query#/mode/rest. The query may also follow the fragment, as people write it.
type address struct {
	base     string
	mode     state.Mode
	rest     string
	language string
	// programs is the programming language of the lessons.
	programs string
	embed    bool
	// typedLanguage is one that follows the fragment. The page never writes it there, so it is not from the history.
	typedLanguage string
}

var addressActions = actions{
	"address": func(p *Page, e Event) { p.follow(parseAddress(e.Value)) },
}

func parseAddress(text string) address {
	page, fragment, _ := strings.Cut(text, "#")
	base, query, _ := strings.Cut(page, "?")
	path, laterQuery, _ := strings.Cut(fragment, "?")
	mode, rest, _ := strings.Cut(strings.Trim(path, "/"), "/")
	a := address{base: base, mode: state.Mode(mode), rest: rest}
	a.read(laterQuery)
	a.typedLanguage = a.language
	a.read(query + "&" + laterQuery)
	return a
}

func (a *address) read(query string) {
	for parameter := range strings.SplitSeq(query, "&") {
		switch name, value, _ := strings.Cut(parameter, "="); name {
		case "lang":
			a.language = value
		case "programs":
			a.programs = value
		case "embed":
			a.embed = true
		}
	}
}

func (a address) String() string {
	var query []string
	if a.embed {
		query = append(query, "embed")
	}
	if a.language != "" {
		query = append(query, "lang="+a.language)
	}
	if a.programs != "" {
		query = append(query, "programs="+a.programs)
	}
	return strings.TrimSuffix(a.base+"?"+strings.Join(query, "&"), "?") + strings.TrimSuffix("#/"+string(a.mode)+"/"+a.rest, "/")
}

// follow shows what an address names. Its query is read only when the page starts: one that differs later
// comes from Back or Forward, which must not undo a choice of language.
func (p *Page) follow(a address) {
	if a.typedLanguage != "" {
		p.speak(a.typedLanguage)
	}
	if a.mode != p.address.mode {
		p.state.Notice = state.Notice{}
	}
	p.address, p.state.Embed = a, a.embed
	switch a.mode {
	case state.Playground:
		p.enter(a.mode)
		p.openPlayground(a.rest)
	case state.EventLog:
		p.enter(a.mode)
		p.openLog(a.rest)
	default:
		p.enter(state.Lessons)
		p.openLessons(a.rest)
	}
	if a.typedLanguage != "" || a.language != "" && a.language != p.state.Catalog.Language {
		p.showAddress(true) // or a reload would undo it
	}
}

// setAddress makes the browser show #/MODE/rest for the current mode.
func (p *Page) setAddress(rest string, replace bool) {
	p.address.mode, p.address.rest = p.state.Mode, rest
	p.showAddress(replace)
}

func (p *Page) showAddress(replace bool) {
	if language := p.state.Catalog.Language; language != messages.English || p.address.language != "" {
		p.address.language = language
	}
	if p.address.programs != "" {
		p.address.programs = p.state.Lesson.Preferred
	}
	p.do(Navigate{Address: p.address.String(), Replace: replace})
}
