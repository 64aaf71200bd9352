package course

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/tutor"
)

// translate adds a language to the lesson. A translation has the same pages and the same
// fields of words, and no logic.
func (l *lesson) translate(language string, doc *document) {
	l.translations[language] = doc
	l.label(language, doc)
	if len(doc.sections) != len(l.pages) {
		doc.errorf(0, "this has %d pages, and %s has %d", len(doc.sections), sourceFile, len(l.pages))
		return
	}
	for i, s := range doc.sections {
		p := l.pages[i]
		for _, f := range slices.Concat(s.show.fields, s.exercise.fields) {
			if !among(f.name, blockKinds[s.exercise.kind].words) {
				doc.errorf(f.line, "%q belongs only in %s: a translation holds words, not logic", f.name, sourceFile)
			}
		}
		if got, want := outline(s), outline(p.section); got != want {
			doc.errorf(cmp.Or(s.exercise.line, s.line), "this page has %s, but %s:%d has %s", got, sourceFile, p.section.line, want)
			continue
		}
		p.setWords(language, doc, s)
	}
}

// outline describes the parts of a page that every language must have.
func outline(s *section) string {
	if s.exercise.kind == "" {
		return "no exercise"
	}
	var keys []string
	for _, f := range wordFields(s.exercise) {
		keys = append(keys, f.key())
	}
	return fmt.Sprintf("a %s (%s)", s.exercise.kind, strings.Join(keys, ", "))
}

// checkDrift reports where a translation no longer says what the English does.
func (l *lesson) checkDrift(language string, doc *document) {
	for _, name := range []string{"summary", "part"} {
		if (doc.front.get(name).value == "") != (l.source.front.get(name).value == "") {
			doc.errorf(1, "only one of this file and %s has a %s", sourceFile, name)
		}
	}
	for i, p := range l.pages {
		line := doc.sections[i].line
		if len(p.After[language]) == 0 != (len(p.After[messages.English]) == 0) {
			doc.errorf(line, "only one of this page and %s:%d has text after the exercise", sourceFile, p.section.line)
		}
		want, got := landmarks(p.proseIn(messages.English)), landmarks(p.proseIn(language))
		for mark, at := range want {
			if _, ok := got[mark]; !ok {
				doc.errorf(line, "this page lacks %s, which %s:%d has", mark, sourceFile, at)
			}
		}
		for mark, at := range got {
			if _, ok := want[mark]; !ok {
				doc.errorf(at, "%s is not on this page in %s", mark, sourceFile)
			}
		}
	}
	if f := doc.front.get("translates"); f.value != l.fingerprint() {
		doc.errorf(f.line, `the English has changed since this was translated: bring it up to date, then write "translates: %s" in its front matter`, l.fingerprint())
	}
}

// landmarks returns what must be the same in every language, each with its line.
func landmarks(prose tutor.Prose) map[string]int {
	marks := map[string]int{}
	prose.Walk(func(n tutor.Node) {
		switch n.Kind {
		case tutor.Query:
			marks["{{"+strings.Join(strings.Fields(n.Text), " ")+"}}"] = n.Line
		case tutor.Glossed:
			marks["[["+n.Text+"]]"] = n.Line
		case tutor.Note:
			marks["a "+n.Text+" note"] = n.Line
		}
	})
	return marks
}

// fingerprint stands for the lesson's English words. Its logic and its line breaks do not count.
func (l *lesson) fingerprint() string {
	words := []any{l.Title[messages.English], l.Summary[messages.English]}
	for _, p := range l.pages {
		words = append(words, p.Title[messages.English], p.proseIn(messages.English))
	}
	data, _ := json.Marshal(words) // plain data always encodes
	return fmt.Sprintf("%.4x", sha256.Sum256(data))
}
