// Package container turns the files of one event log into its lines, however they are
// compressed, split or archived. It holds one line at a time.
package container

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// MaxLine leaves room for the largest events, which hold SQL plans.
	MaxLine = 64 << 20
	// A log may grow to maxExpansion times its stored size, plus freeExpansion.
	maxExpansion, freeExpansion = 1000, 16 << 20
	// maxCodecs allows for a compressed log that someone compressed again.
	maxCodecs = 2
	// MaxFiles bounds a folder or an archive.
	MaxFiles = 10_000

	bufferSize = 256 << 10
)

// A File is something that the user chose.
type File struct {
	// Name is a path with forward slashes.
	Name string
	Size int64
	// Open is called when the file's turn comes, and again unless Size is 0. For a zip, the result must also be an io.ReaderAt.
	Open func() (io.ReadCloser, error)
}

// A Line is valid until the next one is visited.
type Line struct {
	File   string
	Number int
	Text   []byte
	// Overlong is set for a line beyond MaxLine, of which Text is only the start.
	Overlong bool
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
	// Lacking is set if whole parts of the log are known to be gone.
	Lacking bool

	done, total int64 // stored bytes
	expanded    int64 // bytes out of decoders
	lines       int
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

func (r *Reader) readFiles(files []File, archived bool) error {
	parts, err := r.arrange(files)
	for i := 0; err == nil && i < len(parts); i++ {
		before, last := r.lines, i == len(parts)-1
		if err = r.readPart(parts[i], last, !archived && len(parts) == 1); r.lines == before && !last {
			r.Lacking = true
			r.warn(parts[i], vocab.Say("log.warning.emptyPart", vocab.Code(path.Base(parts[i].Name))))
		}
	}
	return err
}

func (r *Reader) readPart(file File, last, mayBeArchive bool) error {
	content, err := r.open(file)
	if err != nil {
		return err
	}
	defer content.close()
	random, _ := content.stored.(io.ReaderAt)
	switch {
	case mayBeArchive && isZip(content.Reader) && random != nil && content.codec == "":
		return r.readZip(file, random)
	case mayBeArchive && isTar(content.Reader):
		return r.readTar(file)
	case isZip(content.Reader) || isTar(content.Reader):
		return refuse(file.Name, vocab.Say("log.error.nested", vocab.Number(maxCodecs)))
	case foreignCodec(content.Reader) != "":
		return refuse(file.Name, vocab.Say("log.error.codec", vocab.Text(foreignCodec(content.Reader))))
	}
	return r.readLines(file, content, cmp.Or(content.codec, "zip"), last)
}

// An opened file is read with its compression undone.
type opened struct {
	*bufio.Reader
	stored io.ReadCloser
	// codec names the innermost compression, if there is any.
	codec    string
	decoders []io.Closer
}

func (r *Reader) open(file File) (*opened, error) {
	stored, err := file.Open()
	if err != nil {
		return nil, unreadable(file, err)
	}
	o := &opened{Reader: bufio.NewReaderSize(stored, bufferSize), stored: stored}
	for next, found := codecOf(o.Reader); found; next, found = codecOf(o.Reader) {
		if len(o.decoders) == maxCodecs {
			o.close()
			return nil, refuse(file.Name, vocab.Say("log.error.nested", vocab.Number(maxCodecs)))
		}
		decoded := next.open(o.Reader)
		o.codec, o.decoders = next.name, append(o.decoders, decoded)
		o.Reader = bufio.NewReaderSize(&guard{source: decoded, reader: r}, bufferSize)
	}
	return o, nil
}

func (o *opened) close() {
	for _, decoder := range o.decoders {
		decoder.Close()
	}
	o.stored.Close()
}

func (r *Reader) readLines(file File, stream io.Reader, codec string, last bool) error {
	text := bufio.NewReaderSize(transform.NewReader(stream, unicode.BOMOverride(transform.Nop)), bufferSize)
	var long []byte // kept between lines, for those that outgrow the buffer
	for number := 1; ; number++ {
		line, err := text.ReadSlice('\n')
		if err == bufio.ErrBufferFull {
			for long = append(long[:0], line...); err == bufio.ErrBufferFull; {
				if line, err = text.ReadSlice('\n'); len(long) <= MaxLine {
					long = append(long, line...)
				}
			}
			line = long
		}
		place := func(message vocab.Message) *logreport.Problem {
			return &logreport.Problem{File: file.Name, Line: number, Message: message}
		}
		cut := last && errors.Is(err, io.ErrUnexpectedEOF)
		switch {
		case errors.Is(err, errExpansion):
			return place(vocab.Say("log.error.expansion", vocab.Number(maxExpansion)))
		case errors.As(err, new(storageError)):
			return unreadable(file, err)
		case err != nil && err != io.EOF && !cut:
			return place(vocab.Say("log.error.damaged", vocab.Text(codec), vocab.Text(err.Error())))
		}
		if trimmed := bytes.TrimSpace(line); len(trimmed) > 0 {
			r.lines++
			if err := r.Visit(Line{file.Name, number, trimmed, len(line) > MaxLine}); err != nil {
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

func (r *Reader) warn(file File, message vocab.Message) {
	r.Warnings = append(r.Warnings, logreport.Problem{File: file.Name, Message: message})
}

func refuse(file string, why vocab.Message) error {
	return &logreport.Problem{File: file, Message: why}
}

func unreadable(file File, err error) error {
	return refuse(file.Name, vocab.Say("log.error.unreadable", vocab.Text(err.Error())))
}
