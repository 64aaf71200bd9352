package ui

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/view"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// editor is what the page knows of the text editor.
type editor struct {
	// told holds the last argument of each of its setters.
	told map[string]any
	// typing is set during a burst of keystrokes.
	typing     bool
	keystrokes int
}

// editorMarks is the argument of setMarks. Its offsets count UTF-16 units, as the browser does.
type editorMarks struct {
	Diagnostics []editorDiagnostic `json:"diagnostics,omitempty"`
	CurrentLine int                `json:"currentLine,omitempty"`
	Selected    *editorRange       `json:"selected,omitempty"`
	SetAside    []int              `json:"setAside,omitempty"`
	Breakpoints []int              `json:"breakpoints,omitempty"`
}

type editorRange struct {
	From int `json:"from"`
	To   int `json:"to"`
}

type editorDiagnostic struct {
	editorRange
	Message  string           `json:"message"`
	Severity program.Severity `json:"severity"`
}

// holds notes that the editor already has this text.
func (e *editor) holds(text string) { e.learn("setText", text) }

// learn records a setter's argument, and reports whether it is new.
func (e *editor) learn(method string, arg any) bool {
	if e.told == nil {
		e.told = map[string]any{}
	}
	isNew := e.told[method] != arg
	e.told[method] = arg
	return isNew
}

func (p *Page) renderEditor() {
	tell := func(method string, arg any) {
		if p.editor.learn(method, arg) {
			p.do(TellEditor{method, arg})
		}
	}
	language := cmp.Or(p.state.Latest.Program.Language, program.Scala)
	if p.editor.told["setText"] != p.state.Scenario.Program {
		delete(p.editor.told, "setMarks") // marks go with the text that they were on
	}
	tell("setText", p.state.Scenario.Program)
	tell("setLanguage", string(language))
	if p.editor.learn("completionsFor", string(language)+" "+p.state.Catalog.Language) {
		tell("setCompletions", toJSON(p.completions(language)))
	}
	tell("setReadOnly", p.state.ReadOnly)
	if p.state.Progress == 0 { // otherwise the marks are those of an older text
		tell("setMarks", toJSON(p.editorMarks()))
	}
}

type completion struct {
	Name   string `json:"name"`
	Detail string `json:"detail"`
}

func (p *Page) completions(language program.Language) (all []completion) {
	for _, operator := range program.Operators(language) {
		all = append(all, completion{operator.Name, p.state.Speaker().Text(operator.Help)})
	}
	for _, name := range program.FrameMethods(language) {
		if !slices.ContainsFunc(all, func(c completion) bool { return c.Name == name }) {
			all = append(all, completion{name, "DataFrame"})
		}
	}
	return all
}

func toJSON(value any) string {
	text, _ := json.Marshal(value) // plain data always encodes
	return string(text)
}

func (p *Page) editorMarks() editorMarks {
	s, text := p.state.Session, p.state.Scenario.Program
	say := p.state.Catalog.About(s.Latest.History)
	marks := editorMarks{Breakpoints: p.breakLines()}
	for _, d := range s.Latest.Program.Diagnostics {
		if d.Severity == program.Error && s.LooksLike != "" {
			d.Message = view.LooksLike(s)
		}
		marks.Diagnostics = append(marks.Diagnostics, editorDiagnostic{rangeOf(text, d.Span), say.Text(d.Message), d.Severity})
	}
	for _, aside := range s.Latest.Program.SetAside {
		for i := range strings.Count(strings.TrimSuffix(textOf(text, aside.Span), "\n"), "\n") + 1 {
			marks.SetAside = append(marks.SetAside, aside.Span.Line+i)
		}
	}
	if s.Stale() || p.editor.typing {
		return marks
	}
	marks.CurrentLine = s.Run.History.Source.At(s.Step).Line
	if span, ok := s.SelectedSpan(); ok {
		if call, picked := p.state.Picked(); picked && p.state.PickedSite() != nil {
			span = call.Site
		}
		selected := rangeOf(text, span)
		marks.Selected = &selected
	} else if line, ok := s.Selected.(vocab.Line); ok {
		marks.CurrentLine = int(line)
	}
	return marks
}

func textOf(text string, span vocab.Span) string {
	return text[min(span.Start, len(text)):min(max(span.Start, span.End), len(text))]
}

func rangeOf(text string, span vocab.Span) editorRange {
	from := utf16Length(textOf(text, vocab.Span{End: span.Start}))
	return editorRange{from, from + utf16Length(textOf(text, span))}
}

func utf16Length(text string) (length int) {
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

// lineAt returns the line of an offset in UTF-16 units.
func lineAt(text string, offset int) int {
	line := 1
	for _, r := range text {
		if offset -= utf16.RuneLen(r); offset < 0 {
			break
		}
		if r == '\n' {
			line++
		}
	}
	return line
}
