package state

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
)

// MostEditable is the size of the largest file that can be typed in. A browser is slow to lay out a longer field.
const MostEditable = 128 << 10

// A FileChoice names a file of the scenario, or one that the program saved.
type FileChoice struct {
	Path  string
	Saved bool
}

// FileIndex returns the place of a path among the scenario's files, however it is spelled, or -1.
func (s *Session) FileIndex(path string) int {
	return slices.IndexFunc(s.Scenario.Files, func(file data.File) bool { return data.CleanPath(file.Path) == data.CleanPath(path) })
}

// ShownChoice is the file that the Files tab shows: the chosen one while it exists, or else the first, or none.
func (s *Session) ShownChoice() (FileChoice, data.File) {
	lists := map[bool][]data.File{false: s.Scenario.Files, true: s.Latest.Program.Saved}
	if i := slices.IndexFunc(lists[s.OpenFile.Saved], func(file data.File) bool { return file.Path == s.OpenFile.Path }); i >= 0 {
		return s.OpenFile, lists[s.OpenFile.Saved][i]
	}
	for _, saved := range []bool{false, true} {
		if files := lists[saved]; len(files) > 0 {
			return FileChoice{files[0].Path, saved}, files[0]
		}
	}
	return FileChoice{}, data.File{}
}

// ShownFile returns that file, and whether the learner can type in it.
func (s *State) ShownFile() (file data.File, editable bool) {
	choice, file := s.ShownChoice()
	return file, s.Mode == Playground && file.Path != "" && !choice.Saved && len(file.Content) <= MostEditable && IsText(file.Content)
}

// IsText reports whether a file's content can be shown as it is.
func IsText(content string) bool {
	return utf8.ValidString(content) && !strings.Contains(content, "\x00")
}

// MissingPaths lists the paths that the program reads and the scenario lacks.
func (s *Session) MissingPaths() (paths []string) {
	for _, note := range s.Latest.Program.Notes {
		if note.Path != "" && !slices.Contains(paths, note.Path) && s.FileIndex(note.Path) < 0 {
			paths = append(paths, note.Path)
		}
	}
	return paths
}

// Output returns what the scenario as it stands printed.
func (s *Session) Output() *dockindex.Output {
	if s.output == nil || s.output.Run != s.Latest {
		s.output = dockindex.NewOutput(s.Latest)
	}
	return s.output
}
