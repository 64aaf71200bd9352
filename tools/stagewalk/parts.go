package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/stagewalk/stagewalk/tools/stagewalk/course"
	"github.com/stagewalk/stagewalk/tools/stagewalk/precompress"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site"
)

// parts holds the compiled parts of the site. It is nil unless the binary was
// built with the tag "site", as "make build" does.
var parts fs.FS

var errNoSite = errors.New(`this binary has no site inside; run "make install" in a checkout to get one that has`)

// assembleSite returns the site with the lessons in the given folder, or with
// the built-in course if there is none. It refuses lessons that "check" would.
func assembleSite(lessonsDir string) (fs.FS, error) {
	var lessons fs.FS
	if lessonsDir != "" {
		// Through a Root, a symbolic link cannot publish a file from outside the folder.
		root, err := os.OpenRoot(lessonsDir)
		if err != nil {
			return nil, err
		}
		defer root.Close()
		lessons = root.FS()
		if _, err := course.Check(lessons, course.CheckOptions{}); err != nil {
			return nil, err
		}
	}
	if parts == nil {
		return nil, errNoSite
	}
	files, err := site.Assemble(parts, lessons)
	if err != nil {
		return nil, err
	}
	return precompress.Site(files)
}
