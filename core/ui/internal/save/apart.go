package save

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"io"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
)

// A browser has little room, and a learner keeps many versions of a program over the same data. So it
// stores a large file once, apart, under an id that comes from its content, and each version holds only the id.

// leastApart is the size from which a file is stored apart.
const leastApart = 4 << 10

// Apart returns the work without the content of its large files, and that content by id.
func (w Work) Apart() (short Work, contents map[string]string) {
	w.Scenario.Files, w.Stored, contents = slices.Clone(w.Scenario.Files), map[string]string{}, map[string]string{}
	for i, file := range w.Scenario.Files {
		if len(file.Content) >= leastApart {
			hash := fnv.New64a()
			_, _ = io.WriteString(hash, file.Content) // a hash never fails
			id := fmt.Sprintf("%d-%016x", len(file.Content), hash.Sum64())
			w.Stored[file.Path], contents[id], w.Scenario.Files[i].Content = id, file.Content, ""
		}
	}
	return w, contents
}

// StoredContent returns the text under which a browser keeps a large file's content.
func StoredContent(content string) string {
	text, _ := data.File{Content: content}.MarshalJSON() // plain data always encodes
	return string(text)
}

// Whole undoes Apart. It is given the StoredContent of an id, and leaves out the files that it then lacks.
func (w Work) Whole(stored func(id string) string) (whole Work, lacking []string) {
	whole = w
	whole.Stored, whole.Scenario.Files = nil, nil
	for _, file := range w.Scenario.Files {
		if id, apart := w.Stored[file.Path]; apart {
			var found data.File
			if json.Unmarshal([]byte(stored(id)), &found) != nil {
				lacking = append(lacking, file.Path)
				continue
			}
			file.Content = found.Content
		}
		whole.Scenario.Files = append(whole.Scenario.Files, file)
	}
	return whole, lacking
}
