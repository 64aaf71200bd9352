package container

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

func (r *Reader) readZip(file File, content io.ReaderAt) error {
	if file.Size == 0 {
		return refuse(file.Name, vocab.Say("log.error.piped"))
	}
	archive, err := zip.NewReader(content, file.Size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // names are only shown, never opened
		return refuse(file.Name, vocab.Say("log.error.zip", vocab.Text(err.Error())))
	}
	var entries []File
	for _, entry := range archive.File {
		name := file.Name + "/" + strings.ReplaceAll(entry.Name, `\`, "/")
		if entry.Flags&1 != 0 {
			return refuse(name, vocab.Say("log.error.encrypted"))
		}
		if !entry.FileInfo().IsDir() {
			entries = append(entries, File{Name: name, Open: func() (io.ReadCloser, error) {
				inflated, err := entry.Open()
				return io.NopCloser(&guard{source: inflated, reader: r}), err
			}})
		}
	}
	return r.readFiles(entries, true)
}

// readTar goes through the archive twice, since its parts may be stored in any order: once for their names.
func (r *Reader) readTar(file File) error {
	if file.Size == 0 {
		return refuse(file.Name, vocab.Say("log.error.piped"))
	}
	r.total += file.Size
	archive := &tape{reader: r, file: file}
	defer archive.close()
	var entries []File
	for place := 0; len(entries) <= MaxFiles; place++ {
		header, err := archive.windTo(place)
		if err == io.EOF {
			break
		} else if err != nil {
			return refuse(file.Name, vocab.Say("log.error.tar", vocab.Text(err.Error())))
		}
		if header.Typeflag == tar.TypeReg {
			entries = append(entries, File{Name: file.Name + path.Clean("/"+header.Name), Open: func() (io.ReadCloser, error) {
				_, err := archive.windTo(place)
				return io.NopCloser(archive.entries), err
			}})
		}
	}
	return r.readFiles(entries, true)
}

// A tape is a tar archive, which can only be read forwards.
type tape struct {
	reader  *Reader
	file    File
	content *opened
	entries *tar.Reader
	passed  int
}

// windTo goes to the start of an entry, from the start of the archive if need be.
func (t *tape) windTo(place int) (header *tar.Header, err error) {
	if t.content == nil || place < t.passed {
		t.close()
		if t.content, err = t.reader.open(t.file); err != nil {
			return nil, err
		}
		t.entries, t.passed = tar.NewReader(t.content), 0
	}
	for ; err == nil && t.passed <= place; t.passed++ {
		header, err = t.entries.Next()
	}
	return header, err
}

func (t *tape) close() {
	if t.content != nil {
		t.content.close()
	}
}
