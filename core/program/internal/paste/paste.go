// Package paste finds the program in text as people paste it: a shell's transcript, a notebook,
// a question with code fences, a blog's listing with its line numbers and curly quotes.
//
// It cuts out the code and parses that, and every position still points into the pasted text.
// Clean code is parsed unchanged. Lines are set aside by their own look, never because they
// fail to parse, so a mistake in the code stays an error.
package paste

import (
	"github.com/stagewalk/stagewalk/core/program/internal/python"
	"github.com/stagewalk/stagewalk/core/program/internal/scala"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Program is what was found in a text.
type Program struct {
	Source   *syntax.Source
	Language Language
	// IsSQL is set if the whole text is SQL.
	IsSQL bool
	// Tree is nil if there is a syntax error. Where a transcript refers to an earlier
	// result as res0, or as _ in Python, the statement that made it assigns that name.
	Tree     *syntax.Block
	SetAside []Aside // in the order of the text
	// Echoed holds the statements whose value Python's shell or a notebook shows, which makes PySpark build an RDD.
	Echoed map[syntax.Node]bool
}

// An Aside is a stretch of the text that is not read as code.
type Aside struct {
	Span   vocab.Span
	Reason vocab.Message
}

// IsCommand reports whether it was typed into a terminal or a shell.
func (a Aside) IsCommand() bool { return a.Reason.Key == command }

// The reasons to set a line aside, as keys of the catalog.
const (
	prose         = "syntax.aside.prose"
	output        = "syntax.aside.output"
	command       = "syntax.aside.command"
	otherLanguage = "syntax.aside.other-language"
	placeholder   = "syntax.aside.placeholder"
	rejected      = "syntax.aside.rejected"
)

// Read parses the program in text. If language is "", it is recognised from the text.
// The Program is never nil: with an error, it lacks only its Tree.
func Read(text string, language Language) (*Program, *syntax.Error) {
	src := syntax.NewSource(text)
	doc, err := open(src)
	if err != nil {
		return &Program{Source: src, Language: Python}, err
	}
	sure := true
	if doc.cells == nil {
		doc.findSQL()
	}
	if doc.isSQL {
		language = Python // whose Spark runs it
	} else if language == "" {
		language, sure = recognise(doc)
	}
	program, err := doc.read(src, language)
	if err != nil && contains(text, "public static void main", "JavaRDD<", "JavaPairRDD<") {
		err.Message = vocab.Say("syntax.java")
	} else if err != nil && !sure {
		if other, err := doc.read(src, Python); err == nil {
			return other, nil
		}
	}
	return program, err
}

// A document is pasted text, or the text of all the cells of a notebook.
type document struct {
	syntax.Excerpt
	cells    []cell   // none unless it is a notebook
	language Language // what a notebook says of itself
	isSQL    bool
}

// read tries the text as it is before it mends any typography, which in code
// that parses can only be meant.
func (d document) read(src *syntax.Source, language Language) (*Program, *syntax.Error) {
	program, err := d.parse(src, language)
	if err != nil {
		if plain := mendTypography(d.Excerpt, language); plain.Text != d.Text {
			d.Excerpt = plain
			return d.parse(src, language)
		}
	}
	return program, err
}

func (d document) parse(src *syntax.Source, language Language) (*Program, *syntax.Error) {
	lines := splitLines(d.Text)
	c := cleaner{language: language, defined: definedNames(lines), inSQLFile: d.isSQL}
	if c.cutSQLMargins(lines); d.isSQL {
		c.cleanListing(lines)
	} else if d.cells != nil {
		c.cleanCells(d, lines)
	} else {
		c.cleanPage(lines)
	}
	program := &Program{Source: src.WithCode(d.code(lines)), Language: language, SetAside: d.asides(src, lines), IsSQL: d.isSQL}

	parse := scala.Parse
	if language == Python {
		parse = python.Parse
	}
	tree, err := parse(program.Source)
	if program.Tree = tree; err == nil && c.sawShell {
		nameResults(program, d.echoedNames(lines))
	}
	if err == nil && language == Python {
		program.Echoed = d.echoed(program, lines)
	}
	if err == nil {
		addScripts(tree, d.scripts(lines, !d.isSQL || contains(d.Text, "COMMAND -----")))
	}
	return program, err
}

// A cleaner decides, line by line, what is code.
type cleaner struct {
	language Language
	defined  map[string]bool // the names that the text seems to define
	sawShell bool
	// inSQLFile makes SQL the language of a cell that names none.
	inSQLFile bool
}

// cleanBlock cleans a page without fences, the inside of a fence, or a notebook's cell.
func (c *cleaner) cleanBlock(lines []line) {
	if len(lines) == 0 {
		return
	}
	c.cleanStartup(lines)
	if !c.hasPrompt(lines) {
		c.cutLineNumbers(lines)
	}
	if c.hasPrompt(lines) {
		c.sawShell = true
		c.cleanTranscript(lines)
	}
	c.cleanListing(lines)
	if c.language == Python {
		dedent(lines)
	}
}
