package main

import (
	"errors"
	"io/fs"
	"os"

	"github.com/stagewalk/stagewalk/tools/stagewalk/site"
)

// parts holds the compiled parts of the site. It is nil unless the binary was
// built with the tag "site", as "make build" does.
var parts fs.FS

var errNoSite = errors.New(`this binary has no site inside; run "make install" in a checkout to get one that has`)

// assembleSite returns the site with the lessons in the given folder, or with
// the built-in course if there is none.
func assembleSite(lessonsDir string) (fs.FS, error) {
	if parts == nil {
		return nil, errNoSite
	}
	if lessonsDir == "" {
		return site.Assemble(parts, nil)
	}
	// Through a Root, a symbolic link cannot publish a file from outside the folder.
	lessons, err := os.OpenRoot(lessonsDir)
	if err != nil {
		return nil, err
	}
	defer lessons.Close()
	return site.Assemble(parts, lessons.FS())
}
