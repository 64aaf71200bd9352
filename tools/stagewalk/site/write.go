package site

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Write copies a site into dir. It removes nothing, and writes the two files
// that name the others last, with their compressed copies, so a folder that is being served stays whole.
func Write(dir string, site fs.FS) error {
	files, err := readFolder(site, ".")
	if err != nil {
		return err
	}
	var first, last []string
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if strings.HasPrefix(name, indexPage) || strings.HasPrefix(name, serviceWorker) {
			last = append(last, name)
		} else {
			first = append(first, name)
		}
	}
	for _, name := range append(first, last...) {
		target := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(target, files[name], 0o666); err != nil {
			return err
		}
	}
	return nil
}
