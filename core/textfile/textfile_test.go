package textfile

import (
	"strings"
	"testing"
)

func TestFilesAreReadAsEditorsSaveThem(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8":            "a中\uFFFD",
		"UTF-8 with a BOM": "\xef\xbb\xbfa中\uFFFD",
		"UTF-16LE":         "\xff\xfea\x00\x2d\x4e\xfd\xff",
		"UTF-16BE":         "\xfe\xff\x00a\x4e\x2d\xff\xfd",
	} {
		if got, invalid := Decode(saved); got != "a中\uFFFD" || invalid != nil {
			t.Errorf("%s: got %q, %v", name, got, invalid)
		}
	}
}

func TestAnotherEncodingIsRefusedAtItsPlace(t *testing.T) {
	for saved, want := range map[string][2]int{
		"\xd6\xd5":                  {1, 1},
		"\xef\xbb\xbfa\r\n中 = \xe9": {2, 5},
		"a\n\xe4\xb8":               {2, 1},
		strings.Repeat("中文\n", 9000) + "# \xd6\xd5\nb": {9001, 3},
	} {
		if _, invalid := Decode(saved); invalid == nil || [2]int{invalid.Line, invalid.Column} != want {
			t.Errorf("got %v, want %v", invalid, want)
		}
	}
}
