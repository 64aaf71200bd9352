package ui

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostFiles bounds the list in the Files tab.
const mostFiles = 200

var dataFileActions = actions{
	"data.show":      func(p *Page, e Event) { p.state.OpenFile = state.FileChoice{Path: e.Arg} },
	"data.showSaved": func(p *Page, e Event) { p.state.OpenFile = state.FileChoice{Path: e.Arg, Saved: true} },
	"data.new":       func(p *Page, _ Event) { p.makeFile(p.freePath()) },
	"data.make":      func(p *Page, e Event) { p.makeFile(fileMatching(e.Arg)) },
	"data.open":      (*Page).readDataFiles,
	"data.read":      (*Page).addDataFile,
	"data.typed":     (*Page).typedInFile,
	"data.rename":    (*Page).renameFile,
	"data.delete":    (*Page).deleteFile,
	"data.download": func(p *Page, _ Event) {
		file, _ := p.state.ShownFile()
		p.do(Download{Name: path.Base(file.Path), Type: "application/octet-stream", Content: file.Content})
	},
	"output.download": func(p *Page, _ Event) {
		p.do(Download{Name: "output.txt", Type: "text/plain", Content: p.state.Latest.Program.Output()})
	},
}

func (p *Page) freePath() string {
	name := "data.txt"
	for n := 2; p.state.FileIndex(name) >= 0; n++ {
		name = fmt.Sprintf("data%d.txt", n)
	}
	return name
}

// fileMatching returns a path that a pattern such as "logs/*.{txt,csv}" reads.
func fileMatching(pattern string) string {
	if strings.HasSuffix(pattern, "/") {
		pattern += "data.txt"
	}
	before, rest, _ := strings.Cut(pattern, "{")
	if choices, after, closed := strings.Cut(rest, "}"); closed {
		first, _, _ := strings.Cut(choices, ",")
		return fileMatching(before + first + after)
	}
	before, rest, _ = strings.Cut(pattern, "[")
	if choices, after, closed := strings.Cut(rest, "]"); closed && choices != "" {
		return fileMatching(before + string([]rune(choices)[0]) + after)
	}
	return strings.NewReplacer("*", "1", "?", "1").Replace(pattern)
}

func (p *Page) makeFile(name string) {
	if p.state.FileIndex(name) >= 0 || p.putFile(data.File{Path: name}) {
		p.showFile(name)
		p.do(Focus{"#file-text"})
	}
}

func (p *Page) showFile(name string) {
	p.state.Dock, p.state.Area, p.state.OpenFile = state.Files, state.DockArea, state.FileChoice{Path: name}
}

func (p *Page) readDataFiles(e Event) {
	p.do(ReadFile{Files: e.Payload, Each: true, Limit: program.InPage().Bytes + 1, Action: "data.read"})
}

// addDataFile gives a file from the learner's disk the path under which the program looks for it.
func (p *Page) addDataFile(e Event) {
	name := cmp.Or(p.wantedPath(e.Arg), e.Arg)
	replaces := p.state.FileIndex(name) >= 0
	if !p.putFile(data.File{Path: name, Content: e.Value}) {
		return
	}
	if p.showFile(name); replaces {
		p.state.Notice = state.Notice{Message: vocab.Say("files.replaced", vocab.Code(name)), Action: "undo", Label: "editor.undo"}
	}
}

// wantedPath returns the path that the scenario has or lacks for a file of this name, or "".
func (p *Page) wantedPath(name string) string {
	paths := p.state.MissingPaths()
	for _, file := range p.state.Scenario.Files {
		paths = append(paths, file.Path)
	}
	for _, wanted := range paths {
		if matches, _ := path.Match(path.Base(wanted), name); matches || path.Base(wanted) == name {
			return strings.TrimSuffix(wanted, path.Base(wanted)) + name
		}
	}
	return ""
}

// putFile adds a file or replaces its content, or else says why not.
func (p *Page) putFile(file data.File) bool {
	files, fits := p.filesWith(file)
	if fits {
		p.change(func(s *engine.Scenario) { s.Files = files })
	}
	return fits
}

// filesWith returns a copy of the scenario's files with one added or replaced. If that is past a limit, it says so.
func (p *Page) filesWith(file data.File) (files []data.File, fits bool) {
	files = slices.Clone(p.state.Scenario.Files)
	if i := p.state.FileIndex(file.Path); i >= 0 {
		files[i] = file
	} else {
		files = append(files, file)
	}
	size := 0
	for _, file := range files {
		size += len(file.Content)
	}
	switch most := program.InPage().Bytes; {
	case size > most:
		p.warn(vocab.Say("files.tooLarge", vocab.Code(file.Path), vocab.Bytes(most)))
	case len(files) > max(mostFiles, len(p.state.Scenario.Files)):
		p.warn(vocab.Say("files.tooMany", vocab.Code(file.Path), vocab.Number(mostFiles)))
	default:
		return files, true
	}
	return nil, false
}

func (p *Page) typedInFile(e Event) {
	file, _ := p.state.ShownFile()
	p.drawn.fileText = fileText{file.Path, e.Value}
	file.Content = retyped(file.Content, e.Value)
	if files, fits := p.filesWith(file); fits {
		p.typeIn(func(s *engine.Scenario) { s.Files = files })
	}
}

func (p *Page) renameFile(e Event) {
	file, _ := p.state.ShownFile()
	name, own := strings.TrimSpace(e.Value), p.state.FileIndex(file.Path)
	switch other := p.state.FileIndex(name); {
	case name == file.Path || own < 0:
	case strings.HasSuffix(name, "/") || slices.Contains([]string{".", "..", "/"}, path.Base(data.CleanPath(name))):
		p.warn(vocab.Say("files.badName"))
	case other >= 0 && other != own:
		p.warn(vocab.Say("files.nameTaken", vocab.Code(name)))
	default:
		p.change(func(s *engine.Scenario) { s.Files[own].Path = name })
		p.state.OpenFile = state.FileChoice{Path: name}
	}
}

func (p *Page) deleteFile(e Event) {
	if i := p.state.FileIndex(e.Arg); i >= 0 {
		p.change(func(s *engine.Scenario) { s.Files = slices.Delete(s.Files, i, i+1) })
		p.state.Notice = state.Notice{Message: vocab.Say("files.deleted", vocab.Code(e.Arg)), Action: "undo", Label: "editor.undo"}
		p.do(Focus{"#tab-files"})
	}
}

// filesNamedIn returns those of the files that a program's text names.
func filesNamedIn(text string, files []data.File) []data.File {
	return slices.DeleteFunc(slices.Clone(files), func(file data.File) bool { return !names(text, file) })
}

func names(text string, file data.File) bool { return strings.Contains(text, path.Base(file.Path)) }

// filesAfterTyping lets an example's data go with the example, when a program that does not name it is pasted over it.
func filesAfterTyping(s engine.Scenario, text string) []data.File {
	if !wipesOut(s.Program, text) {
		return s.Files
	}
	return slices.DeleteFunc(slices.Clone(s.Files), func(file data.File) bool { return slices.Contains(gallery.Files(), file) && !names(text, file) })
}
