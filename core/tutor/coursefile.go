package tutor

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
)

// Encode returns the course as a course.json: an array with an item a line, an outline and then each lesson.
// Decoding all of it would be most of the page's start, so a lesson is read when it is opened.
func (c *Course) Encode() []byte {
	outline := Course{Format: c.Format, Glossary: c.Glossary}
	items := []any{&outline}
	for _, lesson := range c.Lessons {
		outline.Lessons, items = append(outline.Lessons, lesson.outline()), append(items, lesson)
	}
	lines := make([][]byte, len(items))
	for i, item := range items {
		lines[i], _ = json.Marshal(item) // plain data always encodes
	}
	return slices.Concat([]byte("["), bytes.Join(lines, []byte(",\n")), []byte("]"))
}

func (l Lesson) outline() *Lesson {
	pages := l.Pages
	l.Pages, l.Scenarios = nil, nil
	for _, page := range pages {
		l.Pages = append(l.Pages, &Page{ID: page.ID})
	}
	return &l
}

// Load reads a course.json. A lesson's pages have only their ids until it is unpacked.
func Load(data []byte) (*Course, error) {
	course := &Course{}
	var lines [][]byte
	for line := range bytes.SplitSeq(bytes.Trim(data, "[]"), []byte("\n")) {
		lines = append(lines, bytes.TrimSuffix(line, []byte(",")))
	}
	if err := json.Unmarshal(lines[0], course); err != nil {
		return nil, fmt.Errorf("reading the course: %w", err)
	}
	if course.Format != Format {
		return nil, fmt.Errorf("the course has format %d, and this version reads format %d", course.Format, Format)
	}
	if len(lines)-1 != len(course.Lessons) {
		return nil, fmt.Errorf("the course lists %d lessons, and holds %d", len(course.Lessons), len(lines)-1)
	}
	for i, lesson := range course.Lessons {
		lesson.packed = lines[i+1]
	}
	return course, nil
}

// Unpack reads the pages and scenarios of a lesson from Load, once.
func (l *Lesson) Unpack() error {
	if l.packed == nil {
		return nil
	}
	if err := json.Unmarshal(l.packed, l); err != nil {
		return fmt.Errorf("reading the lesson %s: %w", l.ID, err)
	}
	l.packed = nil
	return nil
}
