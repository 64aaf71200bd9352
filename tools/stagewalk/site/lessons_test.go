package site

import (
	"testing"
	"testing/fstest"
)

func TestAFolderWithNoLessonsIsAnError(t *testing.T) {
	parts := fstest.MapFS{"assets/style.css": {}, "public/index.html": {}}
	if _, err := Assemble(parts, fstest.MapFS{"notes.txt": {}}); err == nil {
		t.Error("got a site with no course")
	}
}
