package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"path"
	"testing/fstest"
	"time"
)

type archiveFormat struct {
	extension string
	write     func(io.Writer, fs.FS) error
}

var (
	zipFormat = archiveFormat{".zip", func(w io.Writer, files fs.FS) error {
		archive := zip.NewWriter(w)
		return errors.Join(archive.AddFS(files), archive.Close())
	}}
	tarFormat = archiveFormat{".tar.gz", func(w io.Writer, files fs.FS) error {
		compressed := gzip.NewWriter(w)
		archive := tar.NewWriter(compressed)
		return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
	}}
)

// pack returns an archive that holds the files in one top folder.
func (f archiveFormat) pack(folder string, files fstest.MapFS, modified time.Time) ([]byte, error) {
	tree := fstest.MapFS{}
	for name, file := range files {
		name = path.Join(folder, name)
		tree[name] = &fstest.MapFile{Data: file.Data, Mode: file.Mode, ModTime: modified}
		// Left to MapFS, the folders would be read-only.
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: modified}
		}
	}
	var archive bytes.Buffer
	err := f.write(&archive, tree)
	return archive.Bytes(), err
}
