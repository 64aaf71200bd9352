package site

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// Write copies a site into dir. It removes nothing, and writes the two files
// that name the others last, so a folder that is being served stays whole.
func Write(dir string, site fs.FS) error {
	files, err := readFolder(site, ".")
	if err != nil {
		return err
	}
	last := []string{indexPage, serviceWorker}
	first := slices.DeleteFunc(slices.Sorted(maps.Keys(files)), func(name string) bool {
		return slices.Contains(last, name)
	})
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
