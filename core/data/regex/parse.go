package regex

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	unbounded = math.MaxInt32
	maxDepth  = 100 // of groups within groups
)

type kind uint8

const (
	character kind = iota
	sequence
	choice
	capture
	repeat
	atomic
	lookAhead
	lookBehind
	anchor
	reference
)

// A node is one part of a pattern.
type node struct {
	kind     kind
	parts    []*node
	class    *class
	group    int
	min, max int  // rounds of a repeat, or characters of a look-behind
	lazy     bool // of a repeat
	negated  bool // of a look-around
	holds    func(text string, at int) bool
	same     func(a, b rune) bool // of a reference
}

type parser struct {
	rest   string
	flavor Flavor
	flags  Flags
	names  []string
	depth  int
	quoted bool // between Java's \Q and \E
	begun  bool // whether anything but flags has been read
	failed bool
}

// fail gives up on the pattern. What it returns keeps the callers safe on their way out.
func (p *parser) fail() *node {
	p.failed, p.rest = true, ""
	return &node{kind: sequence}
}

func (p *parser) at(prefix string) bool { return strings.HasPrefix(p.rest, prefix) }

func (p *parser) skip(prefix string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, prefix)
	return found
}

func (p *parser) next() rune {
	r, size := utf8.DecodeRuneInString(p.rest)
	if size == 0 {
		p.fail()
	}
	p.rest = p.rest[size:]
	return r
}

// until reads up to and past end.
func (p *parser) until(end string) string {
	text, rest, found := strings.Cut(p.rest, end)
	if p.rest = rest; !found {
		p.fail()
	}
	return text
}

func (p *parser) skipComments() {
	for p.flags&Verbose != 0 && !p.quoted {
		if p.rest = strings.TrimLeft(p.rest, spaces); !p.at("#") {
			return
		}
		_, p.rest, _ = strings.Cut(p.rest, "\n")
	}
}

func (p *parser) alternatives() *node {
	options := []*node{p.sequence()}
	for p.skip("|") {
		options = append(options, p.sequence())
	}
	if len(options) == 1 {
		return options[0]
	}
	return &node{kind: choice, parts: options}
}

func (p *parser) sequence() *node {
	n := &node{kind: sequence}
	for p.skipComments(); p.rest != "" && (p.quoted || !p.at("|") && !p.at(")")); p.skipComments() {
		if item := p.atom(); item != nil {
			p.begun, n.parts = true, append(n.parts, p.repeated(item))
		}
	}
	if len(n.parts) == 1 {
		return n.parts[0]
	}
	return n
}

// atom returns nil for what matches nothing itself, such as flags.
func (p *parser) atom() *node {
	if p.flavor == Java && !p.quoted && p.skip(`\Q`) {
		p.quoted = !p.skip(`\E`)
		return nil
	}
	if p.quoted {
		r := p.next()
		p.quoted = !p.skip(`\E`)
		return p.literal(r)
	}
	if _, _, counted := p.count(); counted {
		return p.fail()
	}
	switch r := p.next(); r {
	case '(':
		return p.group()
	case '[':
		return one(p.bracket())
	case '\\':
		return p.escape()
	case '.':
		return one(p.dot())
	case '^', '$':
		return &node{kind: anchor, holds: p.lineAnchor(r, p.flags&Multiline != 0)}
	case '*', '+', '?':
		return p.fail()
	default:
		if r == '{' && p.flavor == Java {
			return p.fail()
		}
		return p.literal(r)
	}
}

func one(has predicate) *node { return &node{kind: character, class: newClass(has)} }

func (p *parser) literal(r rune) *node { return one(p.folded(between(r, r))) }

// count reads {n}, {n,} or {n,m}, if one is next.
func (p *parser) count() (least, most int, found bool) {
	if !p.at("{") {
		return 0, 0, false
	}
	rest := strings.TrimLeft(p.rest[1:], "0123456789,")
	inside := p.rest[1 : len(p.rest)-len(rest)]
	low, high, ranged := strings.Cut(inside, ",")
	if !strings.HasPrefix(rest, "}") || inside == "" || strings.Contains(high, ",") || low == "" && p.flavor == Java {
		return 0, 0, false
	}
	least, _ = strconv.Atoi(low)
	if most, _ = strconv.Atoi(high); !ranged {
		most = least
	} else if high == "" {
		most = unbounded
	}
	if p.rest = rest[1:]; least > most || most > unbounded {
		p.fail()
	}
	return least, most, true
}

func (p *parser) repeated(item *node) *node {
	p.skipComments()
	n := &node{kind: repeat, parts: []*node{item}, max: unbounded}
	switch {
	case p.quoted:
		return item
	case p.skip("*"):
	case p.skip("+"):
		n.min = 1
	case p.skip("?"):
		n.max = 1
	default:
		var counted bool
		if n.min, n.max, counted = p.count(); !counted {
			return item
		}
	}
	if item.kind == anchor {
		return p.fail()
	}
	if n.lazy = p.skip("?"); !n.lazy && p.skip("+") {
		return &node{kind: atomic, parts: []*node{n}}
	}
	return n
}

// group reads what follows an opening parenthesis.
func (p *parser) group() *node {
	n, outer := &node{kind: sequence}, p.flags
	switch python := p.flavor == Python; {
	case !p.skip("?"):
		p.capture(n, "")
	case p.at("="), p.at("!"):
		n.kind, n.negated = lookAhead, p.next() == '!'
	case p.at("<="), p.at("<!"):
		p.next()
		n.kind, n.negated = lookBehind, p.next() == '!'
	case p.skip(">"):
		n.kind = atomic
	case python && p.skip("P<"), !python && p.skip("<"):
		name := p.until(">")
		if !p.isName(name) || slices.Contains(p.names, name) {
			return p.fail()
		}
		p.capture(n, name)
	case python && p.skip("P="):
		return p.reference(slices.Index(p.names, p.until(")")))
	case python && p.skip("#"):
		p.until(")")
		return nil
	default:
		if p.readFlags(); p.skip(")") {
			if python && (p.begun || p.depth > 0) {
				p.fail()
			}
			return nil
		} else if !p.skip(":") {
			return p.fail()
		}
	}
	if p.depth++; p.depth > maxDepth {
		return p.fail()
	}
	n.parts = []*node{p.alternatives()}
	p.depth, p.flags = p.depth-1, outer
	if n.kind == lookBehind {
		n.min, n.max = n.parts[0].width()
	}
	if !p.skip(")") || n.max == unbounded || p.flavor == Python && n.min != n.max {
		return p.fail()
	}
	return n
}

func (p *parser) capture(n *node, name string) {
	n.kind, n.group, p.names = capture, len(p.names), append(p.names, name)
}

func (p *parser) isName(name string) bool {
	return name != "" && !isDigit(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool {
		return !isWord(r) || r == '_' && p.flavor == Java
	})
}

func (p *parser) readFlags() {
	letters := map[rune]Flags{'i': IgnoreCase, 'm': Multiline, 's': DotAll, 'x': Verbose, 'a': ASCII, 'u': 0}
	if p.flavor == Java {
		delete(letters, 'a')
		letters['u'], letters['U'] = UnicodeCase, UnicodeClass|UnicodeCase
	}
	for on := true; p.rest != "" && !p.at(")") && !p.at(":"); {
		r := p.next()
		switch flag, known := letters[r]; {
		case r == '-' && on:
			on = false
		case !known:
			p.fail()
		case on:
			p.flags |= flag
		default:
			p.flags &^= flag
		}
	}
}

func (p *parser) reference(group int) *node {
	if group < 1 || group >= len(p.names) {
		return p.fail()
	}
	same := func(a, b rune) bool { return a == b }
	if foldable := p.foldable(); p.flags&IgnoreCase != 0 {
		same = func(a, b rune) bool {
			return a == b || foldable(a) && foldable(b) && unicode.ToLower(a) == unicode.ToLower(b)
		}
	}
	return &node{kind: reference, group: group, same: same}
}

// width is the fewest and the most characters that a node can match.
func (n *node) width() (least, most int) {
	switch n.kind {
	case character:
		return 1, 1
	case anchor, lookAhead, lookBehind:
		return 0, 0
	case reference:
		return 0, unbounded
	}
	for i, part := range n.parts {
		low, high := part.width()
		switch {
		case n.kind == repeat:
			least, most = low*n.min, high*n.max
		case n.kind == choice && i > 0:
			least, most = min(least, low), max(most, high)
		default:
			least, most = least+low, most+high
		}
	}
	return min(least, unbounded), min(most, unbounded)
}

// first holds every character that a match can start with. It is nil if that is not plain to see.
func (n *node) first() *class {
	switch {
	case n.kind == character:
		return n.class
	case n.kind == sequence && len(n.parts) > 0, n.kind == capture, n.kind == repeat && n.min > 0:
		return n.parts[0].first()
	}
	return nil
}
