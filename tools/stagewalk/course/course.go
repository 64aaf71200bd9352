// Package course compiles a folder of lessons into a tutor.Course, and checks it against the engine.
// docs/lessons.md describes the format.
package course

import (
	"cmp"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/textfile"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/lessons"
)

const (
	sourceFile     = messages.English + ".md"
	glossaryFolder = "glossary"
	maxFileBytes   = 1 << 20
)

// A Problem is a mistake at a line of a file.
type Problem struct {
	File string
	Line int
	Text string
}

func (p Problem) Error() string { return fmt.Sprintf("%s:%d: %s", p.File, max(p.Line, 1), p.Text) }

// Problems is an error that lists them, one a line.
type Problems []Problem

func (ps Problems) Error() string {
	lines := make([]string, len(ps))
	for i, p := range ps {
		lines[i] = p.Error()
	}
	return strings.Join(lines, "\n")
}

func (ps Problems) sorted() Problems {
	slices.SortFunc(ps, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Text, b.Text))
	})
	return slices.Compact(ps)
}

// A compiler reads one folder of lessons, and collects every problem that it meets.
type compiler struct {
	files    fs.FS
	course   *tutor.Course
	lessons  []*lesson
	problems Problems
}

// A file is where problems are reported.
type file struct {
	name     string
	problems *Problems
}

func (f file) errorf(line int, format string, args ...any) {
	*f.problems = append(*f.problems, Problem{f.name, line, fmt.Sprintf(format, args...)})
}

func (c *compiler) file(name string) file { return file{name, &c.problems} }

// Compile reads the lessons in files. Its error is Problems.
func Compile(files fs.FS) (*tutor.Course, error) {
	c := compile(files, "")
	if len(c.problems) > 0 {
		return nil, c.problems.sorted()
	}
	return c.course, nil
}

// compile reads every lesson, or only the one in that folder.
func compile(files fs.FS, only string) *compiler {
	c := &compiler{files: files, course: &tutor.Course{Format: tutor.Format}}
	c.readGlossary()
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		c.file(".").errorf(0, "%v", err)
		return c
	}
	for _, entry := range entries {
		if name := entry.Name(); name != glossaryFolder && (only == "" || name == only) && len(c.languages(name)) > 0 {
			c.readLesson(name)
		}
	}
	if len(c.lessons) == 0 && len(c.problems) == 0 {
		c.file(".").errorf(0, "there is no lesson here: a lesson is a folder such as 01-first-steps that holds %s", sourceFile)
	}
	slices.SortStableFunc(c.course.Lessons, func(a, b *tutor.Lesson) int { return a.Number - b.Number })
	return c
}

// languages returns the code of each Markdown file in a folder, such as "zh".
func (c *compiler) languages(folder string) (codes []string) {
	entries, _ := fs.ReadDir(c.files, folder) // what is not a folder holds no lesson
	for _, entry := range entries {
		if code, ok := strings.CutSuffix(entry.Name(), ".md"); ok && len(code) <= 3 {
			codes = append(codes, code)
		}
	}
	return codes
}

// read returns the file's text as an editor shows it, whatever its byte order mark and line ends.
// If it cannot, it reports why.
func (f file) read(files fs.FS) (text string, ok bool) {
	if info, err := fs.Stat(files, f.name); err == nil && info.Size() > maxFileBytes {
		f.errorf(0, "the file is larger than 1 MiB")
		return "", false
	}
	data, err := fs.ReadFile(files, f.name)
	if err != nil {
		f.errorf(0, "%v", err)
		return "", false
	}
	text, invalid := textfile.Decode(string(data))
	if invalid != nil {
		f.errorf(invalid.Line, "this line is not UTF-8 text, so the file must have another encoding: save it as UTF-8")
		return "", false
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), true
}

// nameLesson takes a lesson's number and id from its folder, such as 05-finding-the-shuffles.
func (c *compiler) nameLesson(l *lesson) {
	number, id, _ := strings.Cut(l.folder, "-")
	var err error
	if l.Number, err = strconv.Atoi(number); err != nil || id == "" || id != slug(id) {
		l.source.errorf(0, "name the folder with a number and lower-case words, such as 01-first-steps")
	}
	l.ID = id
	for _, other := range c.lessons {
		if other.ID == l.ID || other.Number == l.Number {
			l.source.errorf(0, "the folder %s has the same number or name", other.folder)
		}
	}
}

// slug makes an id that is safe in an address and as a file's name.
func slug(title string) string {
	isOther := func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') }
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), isOther), "-")
}

// readGlossary reads the folder's own glossary, or else the built-in one. Each section is a term.
func (c *compiler) readGlossary() {
	own := *c
	if len(c.languages(glossaryFolder)) == 0 {
		own.files = lessons.Glossary
	}
	for _, language := range inOrder(own.languages(glossaryFolder)) {
		doc := readDocument(own.files, c.file(path.Join(glossaryFolder, language+".md")))
		var found []string
		for _, section := range doc.sections {
			id := cmp.Or(section.id, slug(section.title))
			term, known := c.course.Term(id)
			switch {
			case slices.Contains(found, id):
				doc.errorf(section.line, "the term %q is defined twice", id)
			case language == messages.English:
				term = tutor.Term{ID: id, Name: tutor.Label{}, Meaning: tutor.Words{}}
				c.course.Glossary, known = append(c.course.Glossary, term), true
			case !known:
				doc.errorf(section.line, "%s has no term %q; end the heading with the English term's id, as in {#stage}", sourceFile, id)
			}
			if found = append(found, id); known {
				term.Name[language], term.Meaning[language] = section.title, section.text
			}
		}
		for _, term := range c.course.Glossary {
			if !slices.Contains(found, term.ID) {
				doc.errorf(0, "the term %q is not translated", term.ID)
			}
		}
	}
}

// inOrder puts English first, since the others are read against it.
func inOrder(languages []string) []string {
	others := slices.DeleteFunc(slices.Clone(languages), func(code string) bool { return code == messages.English })
	return append([]string{messages.English}, others...)
}

// IsLesson reports whether files is one lesson, and not a folder of them.
func IsLesson(files fs.FS) bool {
	_, err := fs.Stat(files, sourceFile)
	return err == nil
}
