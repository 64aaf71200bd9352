// Package container turns the files of one event log into its lines, however they are
// compressed, split or archived. It holds one line at a time.
package container

import (
	"archive/zip"
	"bufio"
	"bytes"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// maxLine leaves room for the largest events, which hold SQL plans.
	maxLine = 64 << 20
	// A log may grow to maxExpansion times its stored size, plus freeExpansion.
	maxExpansion, freeExpansion = 1000, 16 << 20
	// maxCodecs allows for a compressed log that someone compressed again.
	maxCodecs = 2
	// MaxFiles bounds a folder or a zip.
	MaxFiles = 10_000

	bufferSize = 256 << 10
)

// A File is something that the user chose.
type File struct {
	// Name is a path with forward slashes.
	Name string
	Size int64
	// Open is called when the file's turn comes. For a zip, the result must also be an io.ReaderAt.
	Open func() (io.ReadCloser, error)
}

// A Line is valid until the next one is visited.
type Line struct {
	File   string
	Number int
	Text   []byte
}

// A Reader reads one log.
type Reader struct {
	// Visit is called for each line that is not blank. Its error ends the reading.
	Visit func(Line) error
	// Progress, if set, is told how many of the stored bytes have been read.
	Progress func(done, total int64)
	// Warnings are about what was left out.
	Warnings []logreport.Problem
	// Finished is set for a rolling log whose marker says that the application has ended.
	Finished bool

	done, total int64 // stored bytes
	expanded    int64 // bytes out of decoders
}

// Read visits the lines of the log that the files make up. Its own errors are of type *logreport.Problem.
func (r *Reader) Read(files []File) error {
	metered := make([]File, len(files))
	for i, file := range files {
		r.total += file.Size
		metered[i] = r.metered(file)
	}
	return r.readFiles(metered, false)
}

func (r *Reader) readFiles(files []File, zipped bool) error {
	parts, err := r.arrange(files)
	for i := 0; err == nil && i < len(parts); i++ {
		err = r.readPart(parts[i], i == len(parts)-1, !zipped && len(parts) == 1)
	}
	return err
}

func (r *Reader) readPart(file File, last, mayBeZip bool) error {
	stored, err := file.Open()
	if err != nil {
		return unreadable(file, err)
	}
	defer stored.Close()
	stream := bufio.NewReaderSize(stored, bufferSize)
	if random, ok := stored.(io.ReaderAt); ok && mayBeZip && isZip(stream) {
		return r.readZip(file, random)
	}
	codec := "zip"
	for depth := 0; ; depth++ {
		next, found := codecOf(stream)
		switch {
		case isZip(stream) || found && depth == maxCodecs:
			return refuse(file.Name, vocab.Say("log.error.nested", vocab.Number(maxCodecs)))
		case isTar(stream):
			return refuse(file.Name, vocab.Say("log.error.tar"))
		case foreignCodec(stream) != "":
			return refuse(file.Name, vocab.Say("log.error.codec", vocab.Text(foreignCodec(stream))))
		case !found:
			return r.readLines(file, stream, codec, last)
		}
		decoded := next.open(stream)
		defer decoded.Close()
		codec, stream = next.name, bufio.NewReaderSize(&guard{source: decoded, reader: r}, bufferSize)
	}
}

func (r *Reader) readZip(file File, content io.ReaderAt) error {
	if file.Size == 0 {
		return refuse(file.Name, vocab.Say("log.error.pipedZip"))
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

func (r *Reader) readLines(file File, stream io.Reader, codec string, last bool) error {
	text := bufio.NewReaderSize(transform.NewReader(stream, unicode.BOMOverride(transform.Nop)), bufferSize)
	var long []byte // kept between lines, for those that outgrow the buffer
	for number := 1; ; number++ {
		line, err := text.ReadSlice('\n')
		if err == bufio.ErrBufferFull {
			for long = append(long[:0], line...); err == bufio.ErrBufferFull && len(long) <= maxLine; long = append(long, line...) {
				line, err = text.ReadSlice('\n')
			}
			line = long
		}
		place := func(message vocab.Message) *logreport.Problem {
			return &logreport.Problem{File: file.Name, Line: number, Message: message}
		}
		cut := last && errors.Is(err, io.ErrUnexpectedEOF)
		switch {
		case len(line) > maxLine:
			return place(vocab.Say("log.error.longLine", vocab.Bytes(maxLine)))
		case errors.Is(err, errExpansion):
			return place(vocab.Say("log.error.expansion", vocab.Number(maxExpansion)))
		case errors.As(err, new(storageError)):
			return unreadable(file, err)
		case err != nil && err != io.EOF && !cut:
			return place(vocab.Say("log.error.damaged", vocab.Text(codec), vocab.Text(err.Error())))
		}
		if line = bytes.TrimSpace(line); len(line) > 0 {
			if err := r.Visit(Line{file.Name, number, line}); err != nil {
				return err
			}
		}
		if cut {
			r.Warnings = append(r.Warnings, *place(vocab.Say("log.warning.cutFrame", vocab.Text(codec))))
		}
		if err != nil {
			return nil
		}
	}
}

func refuse(file string, why vocab.Message) error {
	return &logreport.Problem{File: file, Message: why}
}

func unreadable(file File, err error) error {
	return refuse(file.Name, vocab.Say("log.error.unreadable", vocab.Text(err.Error())))
}
