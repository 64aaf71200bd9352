package course

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/tutor"
)

// A lesson is a tutor.Lesson with what only its author and the checker need.
type lesson struct {
	*tutor.Lesson
	compiler *compiler
	folder   string
	source   *document
	pages    []*page
	// translations holds the other languages' documents.
	translations map[string]*document
	// used holds the names of the programs and setups that some page uses.
	used map[string]bool
}

type page struct {
	*tutor.Page
	section        *section
	program, setup string
	asserts        []tutor.Source
	// passages are the words of the exercise, one for each of its wordFields.
	passages []tutor.Words
	cheats   []attempt
	solution attempt
}

// An attempt is a solution or a cheat.
type attempt struct {
	field
	variants tutor.Variants
}

func (c *compiler) readLesson(folder string) {
	l := &lesson{
		Lesson:   &tutor.Lesson{Title: tutor.Label{}, Summary: tutor.Label{}, Part: tutor.Label{}, Scenarios: map[string]tutor.Variants{}},
		compiler: c, folder: folder, translations: map[string]*document{}, used: map[string]bool{},
	}
	known := len(c.problems)
	l.source = readDocument(c.files, c.file(path.Join(folder, sourceFile)))
	if len(c.problems) > known && len(l.source.sections) == 0 {
		return
	}
	if format := l.source.front.get("format"); format.value != strconv.Itoa(tutor.Format) {
		l.source.errorf(format.line, `the front matter must say "format: %d", the only one that this version reads`, tutor.Format)
		return
	}
	c.nameLesson(l)
	l.label(messages.English, l.source)
	previous := &page{Page: &tutor.Page{Panes: []string{"program"}, Dock: "program", Depth: "lines"}}
	for _, s := range l.source.sections {
		previous = l.readPage(s, previous)
	}
	if len(l.Pages) == 0 {
		l.source.errorf(0, `there is no page: begin one with "## Its title"`)
		return
	}
	for _, language := range inOrder(c.languages(folder))[1:] {
		l.translate(language, readDocument(c.files, c.file(path.Join(folder, language+".md"))))
	}
	c.lessons, c.course.Lessons = append(c.lessons, l), append(c.course.Lessons, l.Lesson)
}

func (l *lesson) label(language string, doc *document) {
	if doc.front.get("title").value == "" {
		doc.errorf(1, "the front matter needs a title")
	}
	for name, label := range map[string]tutor.Label{"title": l.Title, "summary": l.Summary, "part": l.Part} {
		if value := doc.front.get(name).value; value != "" {
			label[language] = strings.ReplaceAll(oneLine(value), "`", "")
		}
	}
}

// readPage reads a section. What its show block leaves out, but for the stop and the selection, stays as it was.
func (l *lesson) readPage(s *section, previous *page) *page {
	p := &page{section: s, Page: &tutor.Page{
		ID: cmp.Or(s.id, slug(s.title)), Title: tutor.Label{}, Text: tutor.Words{}, After: tutor.Words{},
		Stop: s.show.get("stop").source(), Select: s.show.get("select").source(), Panes: previous.Panes,
		Dock:    cmp.Or(l.oneOf(s.show.get("dock"), docks), previous.Dock),
		Depth:   cmp.Or(l.oneOf(s.show.get("depth"), depths), previous.Depth),
		Picture: cmp.Or(l.oneOf(s.show.get("picture"), pictures), previous.Picture),
	}}
	p.Boxes = cmp.Or(l.oneOf(s.show.get("boxes"), "rdds operators"), previous.Boxes)
	p.CloseUp = strings.ReplaceAll(oneLine(s.show.get("closeup").value), " | ", "\n")
	if p.ID == "" || l.PageIndex(p.ID) >= 0 {
		l.source.errorf(s.line, "this page needs a title of its own, or an id after it, as in {#second-try}")
	}
	if f := s.show.get("panes"); f.name != "" {
		p.Panes = l.someOf(f, panes)
	}
	program, setup := s.show.get("program"), s.show.get("setup")
	p.program, p.setup = cmp.Or(program.value, previous.program), setup.value
	if program.value == "" {
		p.setup = cmp.Or(p.setup, previous.setup)
	}
	if p.program == "" {
		l.source.errorf(s.line, `the first page needs a show block with "program: NAME"`)
	} else {
		p.Scenario = l.scenario(p.program, p.setup, max(program.line, setup.line, s.line))
	}
	for _, f := range slices.Concat(s.show.fields, s.exercise.fields) {
		if f.name == "assert" {
			p.asserts = append(p.asserts, f.source())
		}
	}
	l.readExercise(p)
	p.setWords(messages.English, l.source, s)
	l.pages, l.Pages = append(l.pages, p), append(l.Pages, p.Page)
	return p
}

// These are the words that a show block may use.
const (
	docks    = "program files output cluster jobs log calls"
	panes    = docks + " code variables stack sets controls timeline"
	depths   = "lines calls events rows"
	pictures = "stages rows machines"
)

func (l *lesson) someOf(f field, allowed string) []string {
	for _, item := range f.items() {
		if !among(item, allowed) {
			l.source.errorf(f.line, "got %q for %s, want one of: %s", item, f.name, allowed)
		}
	}
	return f.items()
}

func (l *lesson) oneOf(f field, allowed string) string {
	if len(l.someOf(f, allowed)) > 1 {
		l.source.errorf(f.line, "%s takes only one of: %s", f.name, allowed)
	}
	return f.value
}

// wordFields returns the fields of a block that are translated.
func wordFields(b block) []field {
	return slices.DeleteFunc(slices.Clone(b.fields), func(f field) bool { return !among(f.name, blockKinds[b.kind].words) })
}

// setWords stores a section's text as one language of the page.
func (p *page) setWords(language string, doc *document, s *section) {
	p.Title[language], p.Text[language] = s.title, s.text
	if len(s.after) > 0 {
		p.After[language] = s.after
	}
	for i, f := range wordFields(s.exercise) {
		p.passages[i][language] = doc.words(f.value, f.line)
	}
}

// proseIn returns all of the page's prose in one language.
func (p *page) proseIn(language string) tutor.Prose {
	prose := slices.Concat(p.Text[language], p.After[language])
	for _, passage := range p.passages {
		prose = append(prose, passage[language]...)
	}
	return prose
}
