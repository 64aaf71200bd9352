package edit

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
)

// differ reports whether two types are known not to be the same.
func differ(a, b infer.Type) bool {
	if a.Name == "" || b.Name == "" {
		return false
	}
	differs := a.Name != b.Name || len(a.Args) != len(b.Args)
	for i := 0; !differs && i < len(a.Args); i++ {
		differs = differ(a.Args[i], b.Args[i])
	}
	return differs
}

// A match gives types to the letters of patterns. A pattern is written as a type, such as "(K, Seq[v])".
// A single letter stands for any type, and a capital for one that Spark can hash and order.
type match struct {
	letters map[string]infer.Type
	// guessed is set if an unknown type was taken to fit, and clashed if a letter met two types.
	guessed, clashed bool
}

func newMatch() *match { return &match{letters: map[string]infer.Type{}} }

func (m *match) fits(pattern string, t infer.Type) bool {
	return m.fitsPart(infer.ParsePattern(pattern), t)
}

func (m *match) fitsPart(pattern, t infer.Type) bool {
	if len(pattern.Name) == 1 {
		letter := strings.ToLower(pattern.Name)
		m.clashed = m.clashed || differ(m.letters[letter], t)
		m.letters[letter] = infer.Merge(m.letters[letter], t)
		if letter == pattern.Name {
			return true
		}
		m.guessed = m.guessed || infer.Has(t, func(part infer.Type) bool { return part.Name == "" })
		return !infer.Has(t, func(part infer.Type) bool {
			return part.Name == infer.Mixed || part.Name != "Tuple" && len(part.Args) > 0
		})
	}
	if t.Name == "" {
		m.guessed = true
		return true
	}
	fits := pattern.Name == t.Name && len(pattern.Args) == len(t.Args)
	for i := 0; fits && i < len(t.Args); i++ {
		fits = m.fitsPart(pattern.Args[i], t.Args[i])
	}
	return fits
}
