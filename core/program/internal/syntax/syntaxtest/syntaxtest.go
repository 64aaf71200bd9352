// Package syntaxtest runs the tests that the parsers keep in text files.
//
// A file is a list of programs, with a line of three dashes between them. A line that starts
// with ==> gives the tree of the program above it, as Format writes it. Otherwise the line
// with the error ends in ###, then the error's column, key and arguments.
package syntaxtest

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Parser is scala.Parse or python.Parse.
type Parser func(*syntax.Source) (*syntax.Block, *syntax.Error)

// A Case is one program of a file.
type Case struct {
	Line int // where it starts in the file
	Code string
	Want string // the tree, or the error as describe gives it
}

// Read returns the cases in a file.
func Read(t testing.TB, path string) []Case {
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	cases, number := []Case{{Line: 1}}, 0
	for line := range strings.Lines(string(data)) {
		number++
		c := &cases[len(cases)-1]
		if code, want, ok := strings.Cut(line, " ### "); ok {
			c.Code, c.Want = c.Code+code+"\n", fmt.Sprintf("%d:%s", number-c.Line+1, strings.TrimSpace(want))
		} else if want, ok := strings.CutPrefix(line, "==> "); ok {
			c.Want = strings.TrimSpace(want)
		} else if line == "---\n" {
			cases = append(cases, Case{Line: number + 1})
		} else {
			c.Code += line
		}
	}
	return cases
}

// Run checks each case in a file, with each kind of line end.
func Run(t *testing.T, parse Parser, path string) {
	for _, c := range Read(t, path) {
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			if got := Outcome(t, parse, strings.ReplaceAll(c.Code, "\n", lineEnd)); got != c.Want {
				t.Errorf("%s:%d: with %q\n got %s\nwant %s", path, c.Line, lineEnd, got, c.Want)
				break
			}
		}
	}
}

// Outcome parses text, checks the positions in the result, and returns the tree or the error.
func Outcome(t testing.TB, parse Parser, text string) string {
	tree, err := parse(syntax.NewSource(text))
	CheckPositions(t, text, tree, err)
	if err != nil {
		return describe(err)
	}
	return Format(tree)
}

// describe writes an error as "LINE:COLUMN key arguments".
func describe(err *syntax.Error) string {
	return fmt.Sprintf("%d:%d %s", err.Span.Line, err.Span.Column, words(err.Message))
}

func words(value vocab.Value) string {
	message, ok := value.(vocab.Message)
	if !ok {
		return fmt.Sprint(value)
	}
	text := strings.TrimPrefix(message.Key, "syntax.")
	for _, arg := range message.Args {
		text += " " + words(arg)
	}
	return text
}

// CheckPositions checks that the error or the tree lies in text, and each node in its parent.
func CheckPositions(t testing.TB, text string, tree *syntax.Block, err *syntax.Error) {
	inside := func(inner, outer syntax.Range) {
		if inner.Start < outer.Start || inner.End < inner.Start || inner.End > outer.End {
			t.Fatalf("%v is not inside %v in %q", inner, outer, text)
		}
	}
	if err != nil {
		inside(syntax.Range{Start: err.Span.Start, End: err.Span.End}, syntax.Range{End: len(text)})
		return
	}
	inside(tree.Range, syntax.Range{End: len(text)})
	seen := map[syntax.Node]bool{}
	syntax.Walk(tree, func(n syntax.Node) bool {
		if seen[n] {
			t.Fatalf("%s is in the tree twice in %q", Format(n), text)
		}
		seen[n] = true
		if call, ok := n.(*syntax.Call); ok {
			inside(call.ArgList, call.Range)
		}
		for _, child := range syntax.Children(n) {
			inside(child.Where(), n.Where())
		}
		return true
	})
}

// Fuzz checks that parse survives whatever grows from the cases in the files.
func Fuzz(f *testing.F, parse Parser, paths ...string) {
	for _, path := range paths {
		for _, c := range Read(f, path) {
			f.Add(c.Code)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		tree, err := parse(syntax.NewSource(text))
		CheckPositions(t, text, tree, err)
	})
}

// Many is more repeats than any limit allows.
const Many = 20_000

// Limits checks long and deep programs: those that both languages share, and the parser's own.
// Each comes with the key of its error, which is empty if it parses.
func Limits(t *testing.T, parse Parser, own [][2]string) {
	repeat := strings.Repeat
	for _, test := range append(own, [][2]string{
		{"a" + repeat(".map(f)", 1000), ""},
		{repeat("f(", syntax.MaxNesting) + repeat(")", syntax.MaxNesting), ""},
		{"a" + repeat(".map(f)", Many), "syntax.too-long"},
		{"a" + repeat(" + a", Many), "syntax.too-long"},
		{repeat("(", Many), "syntax.too-deep"},
	}...) {
		code, want, got := test[0], test[1], ""
		if _, err := parse(syntax.NewSource(code)); err != nil {
			got = err.Message.Key
		}
		if got != want {
			t.Errorf("%.40s...: got %q, want %q", code, got, want)
		}
	}
}
