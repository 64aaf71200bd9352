package regex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type predicate = func(r rune) bool

// A class is a set of characters, with the answers for ASCII worked out beforehand.
type class struct {
	ascii  [utf8.RuneSelf]bool
	others predicate
}

func newClass(has predicate) *class {
	c := &class{others: has}
	for r := range c.ascii {
		c.ascii[r] = has(rune(r))
	}
	return c
}

func (c *class) has(r rune) bool {
	if r < utf8.RuneSelf {
		return c.ascii[r]
	}
	return c.others(r)
}

// after is the offset past the character at an offset, if the class has it, or else -1.
func (c *class) after(text string, at int) int {
	if at >= len(text) {
		return -1
	}
	r, size := rune(text[at]), 1
	if r >= utf8.RuneSelf {
		r, size = utf8.DecodeRuneInString(text[at:])
	}
	if !c.has(r) {
		return -1
	}
	return at + size
}

func between(low, high rune) predicate { return func(r rune) bool { return low <= r && r <= high } }
func among(all string) predicate       { return func(r rune) bool { return strings.ContainsRune(all, r) } }
func not(has predicate) predicate      { return func(r rune) bool { return !has(r) } }
func both(a, b predicate) predicate    { return func(r rune) bool { return a(r) && b(r) } }

func in(tables ...*unicode.RangeTable) predicate {
	return func(r rune) bool { return unicode.In(r, tables...) }
}

func union(parts ...predicate) predicate {
	return func(r rune) bool { return slices.ContainsFunc(parts, func(has predicate) bool { return has(r) }) }
}

const spaces = " \t\n\v\f\r"

var (
	isASCII      = between(0, unicode.MaxASCII)
	isDigit      = between('0', '9')
	isAlpha      = union(between('a', 'z'), between('A', 'Z'))
	isWord       = union(isAlpha, isDigit, among("_"))
	isAlphabetic = in(unicode.L, unicode.Nl, unicode.Other_Alphabetic)
	isVertical   = among("\n\v\f\r\u0085\u2028\u2029")
)

// properties are the names in Java's \p{...}, beside Unicode's categories and scripts.
var properties = map[string]predicate{
	"Lower": between('a', 'z'), "Upper": between('A', 'Z'), "Alpha": isAlpha, "Digit": isDigit, "Alnum": union(isAlpha, isDigit),
	"Punct": both(between('!', '~'), not(union(isAlpha, isDigit))), "Graph": between('!', '~'), "Print": between(' ', '~'),
	"Blank": among(" \t"), "Space": among(spaces), "Cntrl": both(isASCII, unicode.IsControl), "ASCII": isASCII,
	"XDigit": in(unicode.ASCII_Hex_Digit), "IsAlphabetic": isAlphabetic, "IsLetter": unicode.IsLetter, "IsDigit": unicode.IsDigit,
	"IsPunctuation": unicode.IsPunct, "IsWhite_Space": unicode.IsSpace,
}

// shorthand is \d, \s or \w.
func (p *parser) shorthand(letter rune) predicate {
	i := strings.IndexRune("dsw", letter)
	switch {
	case p.flavor == Python && p.flags&ASCII == 0:
		return [...]predicate{unicode.IsDigit, union(unicode.IsSpace, between('\x1c', '\x1f')), union(in(unicode.L, unicode.N), among("_"))}[i]
	case p.flags&UnicodeClass != 0:
		return [...]predicate{unicode.IsDigit, unicode.IsSpace, union(isAlphabetic, in(unicode.M, unicode.Nd, unicode.Pc, unicode.Join_Control))}[i]
	}
	return [...]predicate{isDigit, among(spaces), isWord}[i]
}

// namedClass reads what follows a backslash, if that stands for a class. Otherwise it returns nil.
func (p *parser) namedClass() (has predicate) {
	letters := "dswDSW"
	if p.flavor == Java {
		letters += "hvpHVP"
	}
	if p.rest == "" || !strings.Contains(letters, p.rest[:1]) {
		return nil
	}
	letter := p.next()
	switch lower := unicode.ToLower(letter); lower {
	case 'h':
		has = union(in(unicode.Zs), among("\t\u180e"))
	case 'v':
		has = isVertical
	case 'p':
		has = p.property()
	default:
		has = p.shorthand(lower)
	}
	if unicode.IsUpper(letter) {
		return not(has)
	}
	return has
}

func (p *parser) property() predicate {
	name := string(p.next())
	if name == "{" {
		name = p.until("}")
	}
	bare, prefixed := strings.CutPrefix(name, "Is")
	switch {
	case properties[name] != nil && (prefixed || p.flags&UnicodeClass == 0):
		return p.folded(properties[name])
	case unicode.Categories[bare] != nil:
		return p.folded(in(unicode.Categories[bare]))
	case prefixed && unicode.Scripts[bare] != nil:
		return in(unicode.Scripts[bare])
	}
	p.fail()
	return isASCII
}

// foldable holds the characters whose case IgnoreCase ignores.
func (p *parser) foldable() predicate {
	if p.flags&ASCII != 0 || p.flavor == Java && p.flags&UnicodeCase == 0 {
		return isASCII
	}
	return between(0, unicode.MaxRune)
}

// folded adds the other cases of its characters to a class, if case is being ignored.
func (p *parser) folded(has predicate) predicate {
	if p.flags&IgnoreCase == 0 {
		return has
	}
	foldable := p.foldable()
	return func(r rune) bool {
		for other := unicode.SimpleFold(r); other != r && foldable(r); other = unicode.SimpleFold(other) {
			if foldable(other) && has(other) {
				return true
			}
		}
		return has(r)
	}
}

// bracket reads what follows a [.
func (p *parser) bracket() predicate {
	if p.depth++; p.depth > maxDepth {
		p.fail()
	}
	java, negated := p.flavor == Java, p.skip("^")
	var parts []predicate
	for first := true; !p.failed && (first || !p.skip("]")); first = false {
		switch {
		case java && (p.at(`\Q`) || p.flags&Verbose != 0 && strings.ContainsAny(p.rest[:min(1, len(p.rest))], spaces+"#")):
			p.fail()
		case java && p.skip("["):
			parts = append(parts, p.bracket())
		case java && !first && p.skip("&&"):
			if p.at("^") || p.at("]") {
				p.fail()
			}
			parts, p.rest = []predicate{both(union(parts...), p.bracket())}, "]"+p.rest
		default:
			parts = append(parts, p.bracketItem())
		}
	}
	if p.depth--; negated {
		return not(union(parts...))
	}
	return union(parts...)
}

func (p *parser) bracketItem() predicate {
	low := p.next()
	if low == '\\' {
		if has := p.namedClass(); has != nil {
			if p.flavor == Python && p.at("-") && !p.at("-]") {
				p.fail()
			}
			return has
		}
		low = p.escapedCharacter()
	}
	high := low
	if !p.at("-]") && !(p.flavor == Java && p.at("-[")) && p.skip("-") {
		if high = p.next(); high == '\\' {
			high = p.escapedCharacter()
		}
	}
	if high < low {
		p.fail()
	}
	return p.folded(between(low, high))
}
