// Package textfile turns a file's bytes into text, the same way for the page, the command and lessons.
package textfile

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// Decode reads UTF-8, or UTF-16 that has a byte order mark. It guesses no other encoding: at the
// first byte that is neither, it returns the text so far and that byte's line and column.
func Decode(bytes string) (text string, invalid *vocab.Span) {
	text, _, err := transform.String(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), bytes)
	if err == nil {
		return text, nil
	}
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return text, &vocab.Span{Start: len(text), End: len(text), Line: strings.Count(text, "\n") + 1, Column: utf8.RuneCountInString(lastLine) + 1}
}
