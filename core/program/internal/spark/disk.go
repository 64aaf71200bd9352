package spark

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A disk is the files as the program sees them: those that it was given, and over them those that it has saved.
// Nothing is ever written anywhere else.
type disk struct {
	given          data.Files
	savesOverGiven bool
	saved          data.Folder
	// folders describes each that an action has written.
	folders map[string]savedFolder
	// mayHaveDeleted is set once the program has called something that may remove files, and is not followed.
	mayHaveDeleted bool
}

// A savedFolder has a part file for each partition.
type savedFolder struct {
	parts []data.Partition
	// gap is set unless its files are text that is known. binary marks a format that holds the rows themselves.
	gap    *data.Gap
	binary bool
}

func (d *disk) layer(name string) data.Files {
	for folder := name; folder != path.Dir(folder); folder = path.Dir(folder) {
		if _, written := d.folders[folder]; written {
			return d.saved
		}
	}
	return d.given
}

func (d *disk) Stat(name string) (data.Entry, bool) {
	if entry, exists := d.saved.Stat(name); exists {
		return entry, true
	}
	return d.layer(name).Stat(name)
}

func (d *disk) List(folder string) []data.Entry {
	entries := slices.Concat(d.saved.List(folder), d.layer(folder).List(folder))
	slices.SortStableFunc(entries, func(a, b data.Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(entries, func(a, b data.Entry) bool { return a.Path == b.Path })
}

func (d *disk) Read(name string) (string, error) { return d.layer(name).Read(name) }
func (d *disk) Absolute(name string) string      { return d.given.Absolute(name) }

func (d *disk) ReadParquet(name string) (string, error) { return d.layer(name).ReadParquet(name) }

// folderAt finds the saved folder that a source's path is, or is in.
func (d *disk) folderAt(name string) (savedFolder, bool) {
	name = data.CleanPath(name)
	if folder, written := d.folders[name]; written {
		return folder, true
	}
	folder, written := d.folders[path.Dir(name)]
	return folder, written
}

// Saved lists the files that the program has written, by their paths.
func (h *Host) Saved() (files []data.File) {
	for _, name := range slices.Sorted(maps.Keys(h.disk.saved)) {
		files = append(files, data.File{Path: name, Content: h.disk.saved[name]})
	}
	return files
}

// deleting are the usual names of functions that remove a folder, or run a command that may.
var deleting = strings.Fields(`delete deleteDirectory deleteQuietly deleteRecursively rmtree rm rmdir remove removedirs system call run Popen ! !!`)

// Unfollowed notes a call that may have made room for a save, or for a new context.
func (h *Host) Unfollowed(c *value.Call) {
	h.disk.mayHaveDeleted = h.disk.mayHaveDeleted || slices.Contains(deleting, c.Name)
	if strings.Contains(strings.ToLower(c.Name), "stop") && (h.context.state == started || h.context.state == inShell) {
		h.context.state = perhapsStopped
	}
}
