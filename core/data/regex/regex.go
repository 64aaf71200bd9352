// Package regex matches the regular expressions of Python and of Java.
//
// It backtracks, as both of them do, so it finds the same matches and has look-around and
// back-references. It counts its steps, so that a pattern that backtracks without end can be stopped.
package regex

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Flavor is one language's syntax, and its idea of a letter, a space and a line's end.
type Flavor uint8

const (
	Python Flavor = iota
	Java
)

// Flags are the options that a pattern can also set for itself, as in (?i).
type Flags uint8

const (
	IgnoreCase Flags = 1 << iota
	Multiline
	DotAll
	Verbose
	ASCII        // Python's: \w, \d, \s, \b and IgnoreCase know only ASCII
	UnicodeCase  // Java's (?u)
	UnicodeClass // Java's (?U)
)

// ErrPattern is the error for a pattern that is wrong, or that uses syntax that is not modelled.
var ErrPattern = errors.New("the pattern is not understood")

// A Regexp is a compiled pattern. It keeps scratch space, so only one goroutine may use it at a time.
type Regexp struct {
	Pattern string
	// Flags include those that the pattern sets at its start.
	Flags Flags
	// Names has the name of each group, or "". The first stands for the whole match.
	Names []string

	code      []instruction
	registers int
	// first, if set, holds every character that a match can start with.
	first   *class
	scratch matcher
}

// Compile reads a pattern.
func Compile(pattern string, flavor Flavor, flags Flags) (*Regexp, error) {
	p := &parser{rest: pattern, flavor: flavor, flags: flags, names: []string{""}}
	tree := p.alternatives()
	if p.failed || p.rest != "" {
		return nil, ErrPattern
	}
	re := &Regexp{Pattern: pattern, Flags: p.flags, Names: p.names, registers: 2 * len(p.names), first: tree.first()}
	re.compile(tree)
	re.emit(instruction{op: opAccept})
	return re, nil
}

// Groups is the number of capturing groups.
func (re *Regexp) Groups() int { return len(re.Names) - 1 }

// Group is the number of the group with a name, or -1.
func (re *Regexp) Group(name string) int {
	if name == "" {
		return -1
	}
	return slices.Index(re.Names, name)
}

// A Mode says where a match must lie. With none set, the first match is searched for.
type Mode uint8

const (
	AtStart Mode = 1 << iota // it starts at from
	ToEnd                    // it ends with the text
	advance                  // it does not end at from
)

// A Match holds the byte offsets at which each group starts and ends, or -1 for a group that took no part.
type Match []int

// Text is what a group matched in text, and whether it took part.
func (m Match) Text(text string, group int) (string, bool) {
	if m[2*group] < 0 {
		return "", false
	}
	return text[m[2*group]:m[2*group+1]], true
}

// Find returns the first match at or after a byte offset, or nil.
// It reports its work to spend, which ends a search that costs too much by panicking.
func (re *Regexp) Find(text string, from int, mode Mode, spend func(steps int)) Match {
	m := &re.scratch
	*m = matcher{code: re.code, text: text, from: from, mode: mode, spend: spend, stack: m.stack[:0], registers: m.registers}
	m.registers = slices.Grow(m.registers[:0], re.registers)[:re.registers]
	for i := range m.registers {
		m.registers[i] = -1
	}
	defer m.pay()
	for start := from; start <= len(text); {
		r, size := utf8.DecodeRuneInString(text[start:])
		if m.work++; re.first == nil || re.first.has(r) {
			if end := m.run(0, start, -1); end >= 0 {
				m.registers[0], m.registers[1] = start, end
				return slices.Clone(m.registers[:2*len(re.Names)])
			}
		}
		if mode&AtStart != 0 {
			break
		}
		start += max(size, 1)
	}
	return nil
}

// Next returns the match after previous, or the first if previous is nil. After an empty match
// Python tries for a longer one at the same place, and Java moves on by a character.
func (re *Regexp) Next(text string, previous Match, flavor Flavor, spend func(steps int)) Match {
	switch {
	case previous == nil:
		return re.Find(text, 0, 0, spend)
	case previous[0] < previous[1]:
		return re.Find(text, previous[1], 0, spend)
	case flavor == Python:
		return re.Find(text, previous[1], advance, spend)
	}
	_, size := utf8.DecodeRuneInString(text[previous[1]:])
	return re.Find(text, previous[1]+max(size, 1), 0, spend)
}

// A Cache compiles each pattern once. Its zero value is ready to use.
type Cache struct{ compiled map[cacheKey]*Regexp }

type cacheKey struct {
	pattern string
	flavor  Flavor
	flags   Flags
}

const (
	mostCached = 512
	// stepsPerByte is the price of compiling.
	stepsPerByte = 4
)

// Compile is as the function of that name, and reports its work to spend.
func (c *Cache) Compile(pattern string, flavor Flavor, flags Flags, spend func(steps int)) (*Regexp, error) {
	if re, ok := c.compiled[cacheKey{pattern, flavor, flags}]; ok {
		return re, nil
	}
	spend(len(pattern) * stepsPerByte)
	re, err := Compile(pattern, flavor, flags)
	if err != nil {
		return nil, err
	}
	if c.compiled == nil || len(c.compiled) >= mostCached {
		c.compiled = map[cacheKey]*Regexp{}
	}
	c.compiled[cacheKey{strings.Clone(pattern), flavor, flags}] = re
	return re, nil
}
