package ui

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// A text field holds no carriage return and no byte order mark, and a data file must keep both.

const byteOrderMark = "\uFEFF"

// fileText is what the Files tab's text field holds. It is zero while there is no such field.
type fileText struct{ path, text string }

func asInField(content string) string {
	if content = strings.TrimPrefix(content, byteOrderMark); !strings.Contains(content, "\r") {
		return content
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
}

// retyped changes in a file's content only what was changed in its field. New lines end as its first does.
func retyped(content, typed string) string {
	shown := asInField(content)
	head, tail := sharedEnds([]byte(shown), []byte(typed))
	added := typed[head : len(typed)-tail]
	if first, _, _ := strings.Cut(content, "\n"); strings.HasSuffix(first, "\r") {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	before, after := content[:offsetIn(content, head)], added+content[offsetIn(content, len(shown)-tail):]
	if strings.HasSuffix(before, "\r") && strings.HasPrefix(after, "\n") {
		before += "\n" // or two ends of lines would read as one
	}
	return before + after
}

// offsetIn returns the place in a file's content of a place in its field.
func offsetIn(content string, shown int) int {
	offset := len(content) - len(strings.TrimPrefix(content, byteOrderMark))
	for range shown {
		if strings.HasPrefix(content[offset:], "\r\n") {
			offset++
		}
		offset++
	}
	return offset
}

// renderFileText fills the field apart from the markup, which is made again at every step.
func (p *Page) renderFileText() {
	var wanted fileText
	if file, editable := p.state.ShownFile(); editable && p.state.Dock == state.Files {
		wanted = fileText{file.Path, asInField(file.Content)}
	}
	if changed(&p.drawn.fileText, wanted) && wanted.path != "" {
		p.do(SetValue{"file-text", wanted.text})
	}
}
