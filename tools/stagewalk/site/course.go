package site

import (
	"io/fs"

	"github.com/stagewalk/stagewalk/core/ui"
	"github.com/stagewalk/stagewalk/tools/stagewalk/course"
)

// A compiledCourse is what a folder of lessons adds to the site.
type compiledCourse struct {
	// JSON is what the page gets as stagewalk.course.
	JSON []byte
	// Opening is the HTML inside #app until the WASM has arrived.
	Opening []byte
	// Pages are further files, by their paths in the site. In them,
	// {{style.css}} and {{icon.svg}} stand for those names in the assets folder.
	Pages map[string][]byte
}

func compileCourse(lessons fs.FS) (compiledCourse, error) {
	compiled, err := course.Compile(lessons)
	if err != nil {
		return compiledCourse{}, err
	}
	return compiledCourse{JSON: compiled.Encode(), Opening: []byte(ui.Opening(compiled)), Pages: ui.PlainPages(compiled)}, nil
}
