package course

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/text/unicode/norm"

	"github.com/stagewalk/stagewalk/core/tutor"
)

// A document is one Markdown file: front matter, then a section under each "##" heading.
type document struct {
	file
	front    block
	sections []*section
}

// A section is a page of a lesson, or a term of the glossary.
type section struct {
	title, id   string
	line        int
	text, after tutor.Prose // before and after the exercise
	show        block
	exercise    block
}

// A block is the front matter or a fenced block: lines of "key: value". A value goes
// on over indented lines. It is not YAML, so that sentences need no quotes.
type block struct {
	kind   string // "" if the block is absent
	line   int
	fields []field
}

// A field such as "wrong B: Not yet" has the name "wrong", the detail "B" and a value.
type field struct {
	name, detail, value string
	line                int
}

func (f field) key() string          { return strings.TrimSpace(f.name + " " + f.detail) }
func (f field) source() tutor.Source { return tutor.Source{Text: oneLine(f.value), Line: f.line} }

// items splits a value at its commas.
func (f field) items() []string {
	return strings.FieldsFunc(f.value, func(r rune) bool { return strings.ContainsRune(", \n", r) })
}

func oneLine(text string) string { return strings.ReplaceAll(text, "\n", " ") }

// get returns the first field with that name, or an empty one at the block's line.
func (b block) get(name string) field {
	if i := slices.IndexFunc(b.fields, func(f field) bool { return f.name == name }); i >= 0 {
		return b.fields[i]
	}
	return field{line: b.line}
}

// A blockKind lists the keys that hold words, which are translated, and those that hold logic, which are not.
type blockKind struct{ words, logic, repeated, detailed string }

var blockKinds = map[string]blockKind{
	"front matter": {words: "title summary part", logic: "format translates"},
	"show":         {logic: "program setup stop select panes dock picture depth boxes closeup assert", repeated: "assert"},
	"note":         {words: "scala python"},
	"question":     {words: "ask choice wrong", logic: "answer answers then assert", repeated: "assert", detailed: "choice wrong"},
	"drill":        {logic: "moves until"},
	"challenge":    {words: "ask goal guard hint", logic: "test keep allow solution cheat", repeated: "goal guard test hint cheat", detailed: "keep"},
}

func among(word, words string) bool { return slices.Contains(strings.Fields(words), word) }

func (f file) parseBlock(kind, text string, line int) block {
	b, keys := block{kind: kind, line: line}, blockKinds[kind]
	for row := range strings.Lines(text) {
		line++
		key, value, found := strings.Cut(strings.Replace(row, "：", ":", strings.Count(firstColon(row), "：")), ":")
		name, detail, _ := strings.Cut(strings.TrimSpace(key), " ")
		next := field{name, strings.TrimSpace(detail), strings.TrimSpace(value), line}
		switch {
		case strings.TrimSpace(row) == "":
		case (row[0] == ' ' || row[0] == '\t') && len(b.fields) > 0:
			last := &b.fields[len(b.fields)-1]
			last.value = strings.TrimSpace(last.value + "\n" + strings.TrimSpace(row))
		case !found:
			f.errorf(line, `got %q, want "key: value"; indent a line to go on with the one above`, strings.TrimSpace(row))
		case !among(name, keys.words+" "+keys.logic) || detail != "" && !among(name, keys.detailed):
			f.errorf(line, "%s has no key %q; it has: %s", kind, key, strings.TrimSpace(keys.words+" "+keys.logic))
		case !among(name, keys.repeated) && slices.ContainsFunc(b.fields, func(old field) bool { return old.key() == next.key() }):
			f.errorf(line, "%q is given twice", key)
		default:
			b.fields = append(b.fields, next)
		}
	}
	return b
}

// firstColon returns the first colon of a row, which a Chinese keyboard types at full width.
func firstColon(row string) string {
	if i := strings.IndexAny(row, ":："); i >= 0 {
		return string([]rune(row[i:])[0])
	}
	return ""
}

var (
	paddedRule = regexp.MustCompile(`(?m)^---[ \t]+$`)
	// A Mac types a no-break space while Option is still down from "#", and a Chinese keyboard a wide one.
	oddHeadingSpace = regexp.MustCompile(`(?m)^(#+)\p{Zs}`)
)

// tidy evens out what an author cannot see in an editor.
func tidy(text string) string {
	return oddHeadingSpace.ReplaceAllString(paddedRule.ReplaceAllString(norm.NFC.String(text), "---"), "$1 ")
}

func readDocument(files fs.FS, f file) *document {
	doc := &document{file: f}
	text, ok := f.read(files)
	if !ok {
		return doc
	}
	line := 1
	text = tidy(text)
	if rest, found := strings.CutPrefix(text, "---\n"); found {
		front, body, closed := strings.Cut(rest, "\n---\n")
		if !closed {
			f.errorf(1, "the front matter is not closed by a line of ---")
			return doc
		}
		doc.front, text, line = f.parseBlock("front matter", front, 1), body, strings.Count(front, "\n")+4
		for i := range doc.front.fields { // a code host reads front matter as YAML, which may want quotes
			value := &doc.front.fields[i].value
			if len(*value) > 1 && strings.HasPrefix(*value, `"`) && strings.HasSuffix(*value, `"`) {
				*value = (*value)[1 : len(*value)-1]
			}
		}
	}
	m := markdown{f, []byte(text), line}
	for node := m.parse().FirstChild(); node != nil; node = node.NextSibling() {
		doc.add(m, node)
	}
	return doc
}

// add puts one top-level element of the Markdown in its place.
func (d *document) add(m markdown, node ast.Node) {
	heading, isHeading := node.(*ast.Heading)
	switch {
	case isHeading && heading.Level == 1 && len(d.sections) == 0:
		return // for the code host; the title is in the front matter
	case isHeading && heading.Level == 2:
		title, id, _ := strings.Cut(string(heading.Lines().Value(m.source)), "{#")
		title = strings.ReplaceAll(strings.TrimSpace(title), "`", "")
		d.sections = append(d.sections, &section{title: title, id: slug(id), line: m.lineOf(node)})
		return
	case len(d.sections) == 0:
		d.errorf(m.lineOf(node), `this is on no page: begin one with "## Its title"`)
		return
	}
	s := d.sections[len(d.sections)-1]
	b := m.block(node)
	switch {
	case b.kind == "show" && s.show.kind == "":
		s.show = b
	case b.kind == "" || b.kind == "note":
		if s.exercise.kind == "" {
			s.text = append(s.text, m.convert(node, b)...)
		} else {
			s.after = append(s.after, m.convert(node, b)...)
		}
	case b.kind != "show" && s.exercise.kind == "":
		s.exercise = b
	default:
		d.errorf(b.line, "a page has at most one show block and one question, drill or challenge")
	}
}
