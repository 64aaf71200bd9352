package ui

import (
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/textfile"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// headBytes is enough of a file to tell an event log, which may be gigabytes long.
const headBytes = 4 << 10

// A file opens as what it is, wherever it is dropped or chosen.
var fileActions = actions{
	"file.open":   (*Page).chooseFiles,
	"drop":        (*Page).chooseFiles,
	"file.head":   (*Page).routeFile,
	"file.read":   (*Page).openFile,
	"file.failed": func(p *Page, e Event) { p.warn(vocab.Say("save.fileFailed", vocab.Code(e.Value))) },
}

func (p *Page) chooseFiles(e Event) {
	if e.Arg == "folder" {
		p.openLogFiles(e) // a rolling log is the only thing that comes as one
	} else {
		p.do(ReadFile{Files: e.Payload, Limit: headBytes, Action: "file.head"})
	}
}

func (p *Page) routeFile(e Event) {
	head, _ := textfile.Decode(e.Value)
	ours := save.IsFile(head) || save.IsProgress(head) || strings.HasSuffix(e.Arg, scenarioSuffix) || slices.Contains([]string{".scala", ".py", ".sql"}, path.Ext(e.Arg))
	switch {
	case !ours && p.isData(e.Arg, head):
		p.readDataFiles(e)
	case isEventLog(e.Arg, head) || p.state.Mode == state.EventLog && !ours:
		p.openLogFiles(e)
	default:
		p.do(ReadFile{Files: e.Payload, Limit: save.MaxProgressBytes + 1, Action: "file.read"})
	}
}

// isData reports whether a file is for the playground's program to read.
func (p *Page) isData(name, head string) bool {
	switch {
	case p.state.Mode != state.Playground:
		return false
	case p.wantedPath(name) != "":
		return true
	case p.state.Dock == state.Files:
		return !startsEventLog(head)
	}
	usesSpark := slices.ContainsFunc([]string{"sc.", "spark.", "pyspark", "SparkContext", "SparkSession"}, func(word string) bool { return strings.Contains(head, word) })
	return slices.Contains([]string{".txt", ".csv", ".tsv", ".json", ".jsonl", ".log", ".dat"}, path.Ext(name)) && !usesSpark && !startsEventLog(head)
}

// isEventLog knows a plain log by its first event, and a packed one by its name.
func isEventLog(name, head string) bool {
	packed := []string{".zstd", ".lz4", ".lzf", ".snappy", ".inprogress", ".compact", ".zst", ".gz", ".tgz", ".tar", ".zip"}
	return slices.Contains(packed, path.Ext(name)) || startsEventLog(head)
}

func startsEventLog(head string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(head), "\n")
	return strings.HasPrefix(first, "{") && strings.Contains(first, `"Event"`)
}

func (p *Page) openFile(e Event) {
	text, invalid := textfile.Decode(e.Value)
	refuse := func(key string, args ...vocab.Value) { p.warn(vocab.Say("save.notOpened", vocab.Say(key, args...))) }
	switch {
	case save.IsProgress(text):
		p.importProgress(text)
	case len(e.Value) > save.MaxFileBytes:
		refuse("save.tooLarge", vocab.Bytes(save.MaxFileBytes))
	case strings.ContainsRune(text, 0) || invalid != nil && strings.ContainsRune(e.Value, 0):
		refuse("save.notText", vocab.Code(e.Arg))
	case invalid != nil:
		refuse("save.notUTF8", vocab.Code(e.Arg), vocab.Number(invalid.Line))
	case save.IsFile(text) || strings.HasSuffix(e.Arg, scenarioSuffix):
		p.openScenarioFile(text)
	default:
		p.replaceWork(save.Work{Scenario: engine.Scenario{Program: text, Files: filesNamedIn(text, p.state.Scenario.Files)}}, "playground.openedFile")
	}
}

func (p *Page) openScenarioFile(text string) {
	if work, lacking, problem := p.storage.openStored(text); problem != nil {
		p.warn(vocab.Say("save.notOpened", problem.Message))
	} else {
		p.replaceWork(work, "playground.openedFile")
		p.warnOfLacking(lacking)
	}
}
