package data

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// This file is how Hadoop finds a source's files, cuts them into partitions and reads their lines.

// blockSize is that of Hadoop's local file system.
const blockSize = 32 << 20

// Find lists the files that a source's path names: a file, a folder or a pattern, or several with commas
// between them. If one of them matches nothing, it is returned as missing.
func Find(files Files, paths string) (found []Entry, missing string) {
	for _, name := range splitOutsideBraces(paths) {
		matches := Glob(files, name)
		if len(matches) == 0 {
			return nil, name
		}
		for _, match := range matches {
			if match.Folder {
				found = append(found, slices.DeleteFunc(files.List(match.Path), isHidden)...)
			} else {
				found = append(found, match)
			}
		}
	}
	return found, ""
}

// Glob lists the files and folders that one path or pattern names, in order.
func Glob(files Files, name string) (matches []Entry) {
	for _, pattern := range expandBraces(CleanPath(name)) {
		matches = append(matches, glob(files, pattern)...)
	}
	slices.SortFunc(matches, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.DeleteFunc(matches, isHidden)
}

func isHidden(e Entry) bool {
	name := path.Base(e.Path)
	return name != "." && strings.ContainsAny(name[:1], "_.")
}

func splitOutsideBraces(list string) (items []string) {
	depth, start := 0, 0
	for i, r := range list {
		switch {
		case r == '{':
			depth++
		case r == '}':
			depth--
		case r == ',' && depth == 0:
			items, start = append(items, list[start:i]), i+1
		}
	}
	return append(items, list[start:])
}

// maxPatterns bounds what a path with many braces expands to.
const maxPatterns = 1_000

func expandBraces(pattern string) (patterns []string) {
	before, rest, _ := strings.Cut(pattern, "{")
	inside, after, closed := strings.Cut(rest, "}")
	if !closed {
		return []string{pattern}
	}
	endings := expandBraces(after)
	for choice := range strings.SplitSeq(inside, ",") {
		for _, ending := range endings[:min(len(endings), maxPatterns-len(patterns))] {
			patterns = append(patterns, before+choice+ending)
		}
	}
	return patterns
}

func glob(files Files, pattern string) (matches []Entry) {
	if !strings.ContainsAny(pattern, "*?[") {
		if entry, exists := files.Stat(pattern); exists {
			return []Entry{entry}
		}
		return nil
	}
	for _, folder := range glob(files, path.Dir(pattern)) {
		for _, entry := range files.List(folder.Path) {
			if fits, _ := path.Match(strings.ReplaceAll(path.Base(pattern), "[!", "[^"), path.Base(entry.Path)); fits {
				matches = append(matches, entry)
			}
		}
	}
	return matches
}

// A Split is the bytes of a text that one partition is for.
type Split struct {
	Text       string
	Start, End int
	// Delimiter ends each record. If it is empty, any end of a line does.
	Delimiter string
}

// Splits cuts a text into pieces of the size that the source aims at. The last may be a tenth larger.
func Splits(text string, goal int64) (splits []Split) {
	size, start := int(max(1, min(goal, blockSize))), 0
	for ; float64(len(text)-start)/float64(size) > 1.1; start += size {
		splits = append(splits, Split{Text: text, Start: start, End: start + size})
	}
	return append(splits, Split{Text: text, Start: start, End: len(text)})
}

// Lines yields the offset and the text of each line that starts in the split or just at its end.
// A line that starts just at its start is thus the earlier split's.
func (s Split) Lines(yield func(offset int, line string) bool) {
	at := s.Start
	if at > 0 {
		_, at = s.lineAt(at)
	}
	for at-max(len(s.Delimiter), 1) < s.End && at < len(s.Text) {
		line, next := s.lineAt(at)
		if at == 0 {
			if line = strings.TrimPrefix(line, "\uFEFF"); s.Text == "\uFEFF" {
				return
			}
		}
		if !yield(at, Decode(line)) {
			return
		}
		at = next
	}
}

func (s Split) lineAt(at int) (line string, next int) {
	rest := s.Text[at:]
	if s.Delimiter != "" {
		line, _, _ = strings.Cut(rest, s.Delimiter)
		return line, min(at+len(line)+len(s.Delimiter), len(s.Text))
	}
	end := strings.IndexAny(rest, "\r\n")
	switch {
	case end < 0:
		return rest, len(s.Text)
	case strings.HasPrefix(rest[end:], "\r\n"):
		return rest[:end], at + end + 2
	}
	return rest[:end], at + end + 1
}

// Decode reads bytes as UTF-8 as the JVM does, with U+FFFD for each sequence that is not.
func Decode(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	pieces := strings.Split(text, "\xed")
	for i, piece := range pieces[1:] {
		if pieces[i+1] = "\xed" + piece; piece != "" && piece[0]&0xe0 == 0xa0 { // an encoded surrogate counts as one sequence
			pieces[i+1] = "\uFFFD" + piece[1+once(len(piece) > 1 && !utf8.RuneStart(piece[1])):]
		}
	}
	decoded, _ := unicode.UTF8.NewDecoder().String(strings.Join(pieces, ""))
	return decoded
}

// Pack groups whole files, so that each group but the last has at least a number of bytes.
func Pack(files []Entry, goal int64) (packs [][]Entry) {
	var size int64
	start := 0
	for i, file := range files {
		if size += file.Size; goal > 0 && size >= goal || i == len(files)-1 {
			packs, start, size = append(packs, files[start:i+1]), i+1, 0
		}
	}
	return packs
}
