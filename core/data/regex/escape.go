package regex

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// escape reads what follows a backslash outside brackets.
func (p *parser) escape() *node {
	java := p.flavor == Java
	var holds func(text string, at int) bool
	switch {
	case p.skip("A"):
		holds = p.lineAnchor('^', false)
	case java && p.skip("Z"):
		holds = p.lineAnchor('$', false)
	case java && p.skip("z"), p.skip("Z"):
		holds = func(text string, at int) bool { return at == len(text) }
	case p.at("b"), p.at("B"):
		holds = p.boundary(p.next() == 'b')
	case java && p.skip("R"):
		return &node{kind: choice, parts: []*node{{kind: sequence, parts: []*node{p.literal('\r'), p.literal('\n')}}, one(isVertical)}}
	case java && p.skip("k<"):
		return p.reference(slices.Index(p.names, p.until(">")))
	case p.rest != "" && '1' <= p.rest[0] && p.rest[0] <= '9' && (java || len(p.digits(3, 8)) < 3):
		digits := p.digits(2, 10)
		if group, _ := strconv.Atoi(digits); java && group >= len(p.names) {
			digits = digits[:1]
		}
		p.skip(digits)
		group, _ := strconv.Atoi(digits)
		return p.reference(group)
	default:
		if has := p.namedClass(); has != nil {
			return one(has)
		}
		return p.literal(p.escapedCharacter())
	}
	return &node{kind: anchor, holds: holds}
}

// digits is those that come next, up to most of them. It does not move on.
func (p *parser) digits(most, base int) string {
	n := 0
	for ; n < min(most, len(p.rest)); n++ {
		if _, err := strconv.ParseUint(p.rest[n:n+1], base, 8); err != nil {
			break
		}
	}
	return p.rest[:n]
}

func (p *parser) code(least, most, base int) rune {
	digits := p.digits(most, base)
	code, _ := strconv.ParseUint(digits, base, 32)
	if p.skip(digits); len(digits) < least || code > unicode.MaxRune || base == 8 && code > 0xff || utf16.IsSurrogate(rune(code)) {
		p.fail()
	}
	return rune(code)
}

// escapedCharacter reads what follows a backslash that stands for one character.
func (p *parser) escapedCharacter() rune {
	java := p.flavor == Java
	switch {
	case java && p.skip("0"), !java && p.digits(1, 8) != "":
		return p.code(1, 3, 8)
	case java && p.skip("x{"):
		r := p.code(1, 6, 16)
		if !p.skip("}") {
			p.fail()
		}
		return r
	case p.skip("x"):
		return p.code(2, 2, 16)
	case p.skip("u"):
		return p.code(4, 4, 16)
	case !java && p.skip("U"):
		return p.code(8, 8, 16)
	case java && p.skip("e"):
		return '\x1b'
	case !java && p.skip("b"):
		return '\b'
	}
	r := p.next()
	if i := strings.IndexRune("afnrtv", r); i >= 0 {
		return rune("\a\f\n\r\t\v"[i])
	}
	if isWord(r) && r != '_' {
		p.fail()
	}
	return r
}

func (p *parser) endsLine() predicate {
	if p.flavor == Java {
		return among("\n\r\u0085\u2028\u2029")
	}
	return between('\n', '\n')
}

func (p *parser) dot() predicate {
	if p.flags&DotAll != 0 {
		return between(0, unicode.MaxRune)
	}
	return not(p.endsLine())
}

// lineAnchor is ^ or $.
func (p *parser) lineAnchor(sign rune, multiline bool) func(text string, at int) bool {
	java, endsLine := p.flavor == Java, p.endsLine()
	withinBreak := func(text string, at int) bool { return java && at > 0 && strings.HasPrefix(text[at-1:], "\r\n") }
	if sign == '^' && !multiline {
		return func(_ string, at int) bool { return at == 0 }
	} else if sign == '^' {
		return func(text string, at int) bool {
			before, _ := utf8.DecodeLastRuneInString(text[:at])
			return (at == 0 || endsLine(before)) && !withinBreak(text, at) && !(java && at == len(text))
		}
	}
	return func(text string, at int) bool {
		after, size := utf8.DecodeRuneInString(text[at:])
		last := at+size == len(text) || java && text[at:] == "\r\n"
		return size == 0 || endsLine(after) && (multiline || last) && !withinBreak(text, at)
	}
}

// boundary is \b, or \B if it is not wanted. In Java 17 it knows all letters, though \w does not.
func (p *parser) boundary(wanted bool) func(text string, at int) bool {
	python, inWord := p.flavor == Python, p.shorthand('w')
	if !python && p.flags&UnicodeClass == 0 {
		inWord = union(unicode.IsLetter, unicode.IsDigit, among("_"), in(unicode.Mn))
	}
	word := newClass(inWord)
	return func(text string, at int) bool {
		before, _ := utf8.DecodeLastRuneInString(text[:at])
		after, _ := utf8.DecodeRuneInString(text[at:])
		return (word.has(before) != word.has(after)) == wanted && !(python && text == "")
	}
}
