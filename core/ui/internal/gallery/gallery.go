// Package gallery holds the playground's examples, each in both languages, and the made-up data that they read.
package gallery

import (
	"embed"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program"
)

//go:embed programs files
var examples embed.FS

// Names lists the examples, simplest first. The catalogs have gallery.NAME and gallery.NAME.about.
func Names() []string {
	return []string{
		"wordCount", "textbook", "diamond", "cartesian", "skipped", "cache",
		"joins", "resize", "hiddenJobs", "checkpoint", "kmeans", "pageRank", "overlap", "fair",
		"straggler", "indeterminate",
		"grouping", "broadcastJoin", "adaptiveJoin", "window", "sql", "noData",
	}
}

// Program returns the text of an example.
func Program(name string, language program.Language) string {
	suffix := ".scala"
	if language == program.Python {
		suffix = ".py"
	}
	text, _ := examples.ReadFile("programs/" + name + suffix) // a test opens every one
	return string(text)
}

// Files returns the data files of all the examples.
func Files() (files []data.File) {
	entries, _ := examples.ReadDir("files") // a test reads every one
	for _, entry := range entries {
		content, _ := examples.ReadFile("files/" + entry.Name())
		files = append(files, data.File{Path: entry.Name(), Content: string(content)})
	}
	return files
}

// HoldsFiles reports whether each of the files is an example's that nobody has changed.
func HoldsFiles(files []data.File) bool {
	given := Files()
	return !slices.ContainsFunc(files, func(file data.File) bool { return !slices.Contains(given, file) })
}

// Holds reports whether text is an example that nobody has changed.
func Holds(text string) bool {
	return slices.ContainsFunc(Names(), func(name string) bool { return isExample(text, name) })
}

func isExample(text, name string) bool {
	return text == Program(name, program.Scala) || text == Program(name, program.Python)
}
