// Package save writes and reads what learners keep. Every format carries a version,
// and testdata holds a sample of each, which must open in every later release.
package save

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"io"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	workFormat  = "stagewalk-scenario"
	workVersion = 2
)

// These are the limits of what is opened.
const (
	MaxFileBytes = 8 << 20
	MaxLinkBytes = 256 << 10
)

// Work is a scenario and a moment in its run.
type Work struct {
	Scenario engine.Scenario `json:"scenario"`
	Moment   trace.Moment    `json:"moment,omitzero"`
	// AllRDDs shows every RDD of the program instead of the job at that moment.
	AllRDDs bool `json:"allRDDs,omitempty"`
	// Picture names the one that is shown, unless that is the stages.
	Picture string `json:"picture,omitempty"`
	// Depth names how far a step goes, unless that is one line.
	Depth string `json:"depth,omitempty"`
	// JVMRDDs shows the JVM's RDDs instead of the operators as they are written.
	JVMRDDs bool `json:"jvmRDDs,omitempty"`
	// Stored holds, by path, the ids of the files whose content is Apart.
	Stored map[string]string `json:"stored,omitempty"`
}

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

// A Problem says why something could not be opened.
type Problem struct{ vocab.Message }

// IsNewer reports whether there is a problem, and it is that a later release wrote the text.
func (p *Problem) IsNewer() bool { return p != nil && p.Key == "save.newer" }

func problem(key string, args ...vocab.Value) *Problem { return &Problem{vocab.Say(key, args...)} }

// File returns the text of a scenario file.
func (w Work) File() string {
	version := w.version()
	w.Scenario.Cluster.Pinned = w.Scenario.Cluster.Pinned && version > 1 // version 1 says so by itself
	return indented(struct {
		header
		Work
	}{header{workFormat, version}, w})
}

// version is the oldest that can hold the work, so that as many releases as possible open it.
func (w Work) version() int {
	if w.Picture != "" || w.Depth != "" || w.AllRDDs || w.JVMRDDs || len(w.Scenario.Files) > 0 {
		return 2
	}
	if s := w.Scenario; s.Conf != nil || s.Cluster.Settings != nil || s.Cluster.Pinned != s.MaySetCluster() {
		return 2
	}
	return 1
}

func indented(data any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	_ = encoder.Encode(data) // plain data always encodes
	return text.String()
}

// IsFile reports whether text is meant as a scenario file, even a damaged one, and not as a program.
func IsFile(text string) bool { return namesFormat(text, workFormat) }

// OpenFile reads a scenario file.
func OpenFile(text string) (Work, *Problem) {
	if len(text) > MaxFileBytes {
		return Work{}, problem("save.tooLarge", vocab.Bytes(MaxFileBytes))
	}
	var found header
	if err := json.Unmarshal([]byte(text), &found); err != nil {
		return Work{}, damaged(text, err)
	}
	if found.Format != workFormat || found.Version < 1 {
		return Work{}, problem("save.notScenario")
	}
	if found.Version > workVersion {
		return Work{}, newer(found.Version, workVersion)
	}
	var work Work
	if err := json.Unmarshal([]byte(text), &work); err != nil {
		return Work{}, damaged(text, err)
	}
	if misspelt := checkKeys[struct {
		header
		Work
	}](text); misspelt != nil {
		return Work{}, misspelt
	}
	if found.Version == 1 { // whose programs had no say in the cluster
		work.Scenario.Cluster.Pinned = work.Scenario.Cluster.Pinned || work.Scenario.MaySetCluster()
	}
	return work, nil
}

func newer(version, known int) *Problem {
	return problem("save.newer", vocab.Number(version), vocab.Number(known))
}

func damaged(text string, err error) *Problem {
	offset := len(text)
	switch e := err.(type) {
	case *json.SyntaxError:
		offset = int(e.Offset)
	case *json.UnmarshalTypeError:
		offset = int(e.Offset)
	}
	line := strings.Count(text[:min(offset, len(text))], "\n") + 1
	return problem("save.damaged", vocab.Number(line), vocab.Code(err.Error()))
}

// Link returns the last part of a share link: the version, a dot, and the file in zlib and base64url.
func (w Work) Link() (string, *Problem) {
	var packed bytes.Buffer
	packer, _ := zlib.NewWriterLevel(&packed, zlib.BestCompression) // the level is valid, and a Buffer never fails
	_, _ = io.WriteString(packer, w.File())
	_ = packer.Close()
	link := strconv.Itoa(w.version()) + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
	if len(link) > MaxLinkBytes {
		return "", problem("save.tooLargeForLink", vocab.Bytes(MaxLinkBytes))
	}
	return link, nil
}

// OpenLink reads what Link wrote.
func OpenLink(link string) (Work, *Problem) {
	if len(link) > MaxLinkBytes {
		return Work{}, problem("save.tooLarge", vocab.Bytes(MaxLinkBytes))
	}
	number, data, _ := strings.Cut(link, ".")
	version, err := strconv.Atoi(number)
	if err != nil || version < 1 {
		return Work{}, problem("save.brokenLink")
	}
	if version > workVersion {
		return Work{}, newer(version, workVersion)
	}
	unpacker, err := zlib.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(data)))
	if err != nil {
		return Work{}, problem("save.brokenLink")
	}
	text, err := io.ReadAll(io.LimitReader(unpacker, MaxFileBytes+1))
	if err != nil {
		return Work{}, problem("save.brokenLink")
	}
	return OpenFile(string(text))
}
