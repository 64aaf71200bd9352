// Package spelling finds what a mistyped name was meant to be.
package spelling

import "strings"

// Nearest returns the candidate that name is most likely a slip for, or "" if none is close.
// Case and underscores are free, and one edit is allowed for every four characters,
// from three characters on. Of equally close candidates it returns the first in alphabetical order.
func Nearest(name string, candidates []string) string {
	typed := fold(name)
	best, least := "", min((len(typed)+1)/4, 3)
	for _, candidate := range candidates {
		meant := fold(candidate)
		if candidate == name || len(meant) == 0 || max(len(typed)-len(meant), len(meant)-len(typed)) > least {
			continue
		}
		if d := edits(typed, meant); d < least || d == least && (best == "" || candidate < best) {
			best, least = candidate, d
		}
	}
	return best
}

func fold(name string) []rune {
	return []rune(strings.ToLower(strings.ReplaceAll(name, "_", "")))
}

// edits counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func edits(a, b []rune) int {
	older, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, last, row = last, row, older
		row[0] = i + 1
		for j := range b {
			change := last[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, last[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
