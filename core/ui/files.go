package ui

import (
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var fileActions = actions{
	"file.open":   (*Page).chooseFile,
	"file.failed": func(p *Page, e Event) { p.warn(vocab.Say("save.fileFailed", vocab.Code(e.Value))) },
	"file.read":   (*Page).openFile,
	"drop": func(p *Page, e Event) {
		if p.state.Mode == state.EventLog {
			p.openLogFiles(e)
		} else {
			p.chooseFile(e)
		}
	},
}

func (p *Page) chooseFile(e Event) {
	p.do(ReadFile{Files: e.Payload, Limit: save.MaxFileBytes + 1, Action: "file.read"})
}

func (p *Page) openFile(e Event) {
	text := decode(e.Value)
	switch {
	case len(e.Value) > save.MaxFileBytes:
		p.warn(vocab.Say("save.notOpened", vocab.Say("save.tooLarge", vocab.Bytes(save.MaxFileBytes))))
	case strings.ContainsRune(text, 0):
		p.warn(vocab.Say("save.notOpened", vocab.Say("save.notText", vocab.Code(e.Arg))))
	case save.IsFile(text) || strings.HasSuffix(e.Arg, scenarioSuffix):
		p.openScenarioFile(text)
	default:
		p.replaceWork(save.Work{Scenario: engine.Scenario{Program: text}}, "playground.openedFile")
	}
}

func (p *Page) openScenarioFile(text string) {
	if work, problem := save.OpenFile(text); problem != nil {
		p.warn(vocab.Say("save.notOpened", problem.Message))
	} else {
		p.replaceWork(work, "playground.openedFile")
	}
}

// decode turns a file's bytes into text. It cannot fail: what is not UTF-8 becomes U+FFFD.
func decode(bytes string) string {
	text, _, _ := transform.String(unicode.BOMOverride(unicode.UTF8.NewDecoder()), bytes)
	return text
}
