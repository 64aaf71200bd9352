package save

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

const labelVersion = 1

// A Draft is a piece of work that a browser keeps.
type Draft struct {
	// File is the text of a scenario file.
	File  string
	Label Label
}

// A Label tells a draft from the others. It is stored beside the draft, so that naming one never rewrites the work.
type Label struct {
	Name  string    `json:"name,omitempty"`
	Saved time.Time `json:"saved,omitzero"`
	// Challenge is set on what was written in a lesson.
	Challenge bool `json:"challenge,omitempty"`
}

// Text returns what is stored.
func (l Label) Text() string {
	text, _ := json.Marshal(struct { // plain data always encodes
		Version int `json:"version"`
		Label
	}{labelVersion, l})
	return string(text)
}

// OpenLabel reads what Text wrote. A draft with no label is dated by its id, which begins with its visit's time.
func OpenLabel(text, id string) Label {
	var label Label
	if json.Unmarshal([]byte(text), &label) == nil {
		return label
	}
	visit, _, _ := strings.Cut(id, "-")
	if milliseconds, err := strconv.ParseInt(visit, 10, 64); err == nil {
		return Label{Saved: time.UnixMilli(milliseconds).UTC()}
	}
	return Label{}
}
