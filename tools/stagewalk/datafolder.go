package main

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/stagewalk/stagewalk/core/data"
)

// A dataFolder is the folder that a program's paths are read under. Its root keeps
// a pasted program from reading anything outside it, through ".." or a link.
type dataFolder struct {
	root     *os.Root
	absolute string
}

func openDataFolder(name string) (*dataFolder, error) {
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(name)
	return &dataFolder{root, absolute}, err
}

// inside turns an absolute path into one from the folder. The root refuses it if that leads out.
func (d *dataFolder) inside(name string) string {
	if relative, err := filepath.Rel(d.absolute, filepath.FromSlash(name)); err == nil {
		return filepath.ToSlash(relative)
	}
	return name
}

// Stat passes over pipes and devices, which may never end.
func (d *dataFolder) Stat(name string) (data.Entry, bool) {
	info, err := d.root.Stat(d.inside(name))
	if err != nil {
		return data.Entry{}, false
	}
	return data.Entry{Path: name, Size: info.Size(), Folder: info.IsDir()}, info.IsDir() || info.Mode().IsRegular()
}

func (d *dataFolder) List(folder string) (entries []data.Entry) {
	if entry, _ := d.Stat(folder); !entry.Folder {
		return nil
	}
	names, _ := fs.ReadDir(d.root.FS(), d.inside(folder)) // what cannot be listed is missing
	for _, name := range names {
		if entry, exists := d.Stat(path.Join(folder, name.Name())); exists {
			entries = append(entries, entry)
		}
	}
	return entries
}

func (d *dataFolder) Read(name string) (string, error) {
	content, err := d.root.ReadFile(d.inside(name))
	return string(content), err
}

func (d *dataFolder) Absolute(name string) string {
	return filepath.ToSlash(filepath.Join(d.absolute, d.inside(name)))
}

func (d *dataFolder) ReadParquet(string) (string, error) { return "", data.ErrNoParquetReader }
