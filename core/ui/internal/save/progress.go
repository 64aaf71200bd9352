package save

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	progressFormat  = "stagewalk-progress"
	progressVersion = 2
	// MaxProgressBytes is several times what a browser stores for a site.
	MaxProgressBytes = 64 << 20
)

// Progress is what a progress file holds. Version 1 has only Done.
type Progress struct {
	// Done lists the finished pages, and Place is the last one opened, each as "lesson/page".
	Done  []string
	Place string
	// Attempts holds a scenario file for each challenge, by "lesson/page/language".
	Attempts map[string]string
	Drafts   []Draft
}

// progressFile nests whole scenario files, so that each keeps a version of its own.
type progressFile struct {
	header
	Done     []string                   `json:"done"`
	Place    string                     `json:"place,omitempty"`
	Attempts map[string]json.RawMessage `json:"challenges,omitempty"`
	Drafts   []nestedDraft              `json:"drafts,omitempty"`
}

type nestedDraft struct {
	Label
	File json.RawMessage `json:"file"`
}

// File returns the text of a progress file, in the oldest version that can hold it.
func (p Progress) File() string {
	file := progressFile{header: header{progressFormat, 1}, Done: append([]string{}, p.Done...), Place: p.Place, Attempts: map[string]json.RawMessage{}}
	for name, text := range p.Attempts {
		file.Attempts[name] = nest(text)
	}
	for _, draft := range p.Drafts {
		file.Drafts = append(file.Drafts, nestedDraft{draft.Label, nest(draft.File)})
	}
	if p.Place != "" || len(p.Attempts)+len(p.Drafts) > 0 {
		file.Version = progressVersion
	}
	return indented(file)
}

// nest keeps a file that is damaged, or too new to be read, as a string. Its text is still the learner's.
func nest(file string) json.RawMessage {
	if _, problem := OpenFile(file); problem == nil {
		return json.RawMessage(file)
	}
	return json.RawMessage(indented(file))
}

func unnest(nested json.RawMessage) (file string) {
	if work, problem := OpenFile(string(nested)); problem == nil {
		return work.File()
	}
	_ = json.Unmarshal(nested, &file) // what is no string stays as it is
	return cmp.Or(file, string(nested))
}

// IsProgress reports whether text is meant as a progress file, even a damaged one.
func IsProgress(text string) bool { return namesFormat(text, progressFormat) }

// OpenProgress reads a progress file.
func OpenProgress(text string) (Progress, *Problem) {
	if len(text) > MaxProgressBytes {
		return Progress{}, problem("save.tooLarge", vocab.Bytes(MaxProgressBytes))
	}
	var file progressFile
	switch err := json.Unmarshal([]byte(text), &file); {
	case file.Format == progressFormat && file.Version > progressVersion:
		return Progress{}, newer(file.Version, progressVersion)
	case err != nil:
		return Progress{}, damaged(text, err)
	case file.Format != progressFormat || file.Version < 1:
		return Progress{}, problem("save.notProgress")
	}
	progress := Progress{Done: file.Done, Place: file.Place, Attempts: map[string]string{}}
	for name, nested := range file.Attempts {
		progress.Attempts[name] = unnest(nested)
	}
	for _, draft := range file.Drafts {
		progress.Drafts = append(progress.Drafts, Draft{unnest(draft.File), draft.Label})
	}
	return progress, nil
}

func namesFormat(text, format string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{") && strings.Contains(text, `"`+format+`"`)
}
