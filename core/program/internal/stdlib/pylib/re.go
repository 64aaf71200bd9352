package pylib

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/data/regex"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A patternFlag is one of the module's constants, such as re.I.
type patternFlag struct {
	number      Int
	short, long string
	flag        regex.Flags
}

var patternFlags = []patternFlag{
	{2, "I", "IGNORECASE", regex.IgnoreCase}, {8, "M", "MULTILINE", regex.Multiline}, {16, "S", "DOTALL", regex.DotAll},
	{32, "U", "UNICODE", 0}, {64, "X", "VERBOSE", regex.Verbose}, {256, "A", "ASCII", regex.ASCII},
}

type pattern struct{ *regex.Regexp }

func (pattern) TypeName() string { return "re.Pattern" }

func (p pattern) repr(s site) Value {
	var names []string
	for _, f := range patternFlags {
		if p.Flags&f.flag != 0 {
			names = append(names, "re."+f.long)
		}
	}
	return Str("re.compile(" + s.quoted(Str(p.Pattern)) + either(names == nil, "", ", ") + strings.Join(names, "|") + ")")
}

func (p pattern) member(l *Dialect, name string) Value {
	switch name {
	case "pattern":
		return Str(p.Pattern)
	case "groups":
		return Int(p.Groups())
	}
	return l.method(p, name, patternMethods)
}

// compile reports false for a pattern that is wrong or not modelled.
func (s site) compile(source Value, numbers Int) (pattern, bool) {
	text, isText := source.(Str)
	if compiled, ok := source.(pattern); ok || !isText {
		return compiled, ok && numbers == 0
	}
	var flags regex.Flags
	for _, f := range patternFlags {
		if numbers&f.number != 0 {
			flags, numbers = flags|f.flag, numbers&^f.number
		}
	}
	compiled, err := s.patterns.Compile(string(text), regex.Python, flags, s.Machine.Spend)
	return pattern{compiled}, err == nil && numbers == 0
}

// A search is one use of a pattern on a text, with the arguments that its function or method takes beside those.
type search struct {
	*call
	pattern
	subject string
}

func (s search) found(spans regex.Match) Value {
	if spans == nil {
		return None{}
	}
	return &match{s.pattern, s.subject, spans}
}

// each visits the matches, up to most of them if that is not zero.
func (s search) each(most int64, visit func(m *match)) {
	var spans regex.Match
	for count := int64(0); count < most || most == 0; count++ {
		if spans = s.Next(s.subject, spans, regex.Python, s.Machine.Spend); spans == nil {
			return
		}
		s.spend(1)
		visit(&match{s.pattern, s.subject, spans})
	}
}

func finder(mode regex.Mode) func(s search) Value {
	return func(s search) Value { return s.found(s.Regexp.Find(s.subject, 0, mode, s.Machine.Spend)) }
}

func findAll(s search) Value {
	var found []Value
	s.each(0, func(m *match) {
		if groups := s.Groups(); groups <= 1 {
			found = append(found, m.group(groups, Str("")))
		} else {
			found = append(found, tuple(m.groups(Str(""))...))
		}
	})
	return s.list(found)
}

func findEach(s search) Value {
	var found []Value
	s.each(0, func(m *match) { found = append(found, m) })
	return s.iter("callable_iterator", s.list(found))
}

func splitByPattern(s search) Value {
	var parts []Value
	end := 0
	s.each(s.integer(1), func(m *match) {
		parts, end = append(append(parts, Str(s.subject[end:m.spans[0]])), m.groups(None{})...), m.spans[1]
	})
	return s.list(append(parts, Str(s.subject[end:])))
}

func substitute(s search) (text Value, count Int) {
	var parts []Value
	end := 0
	s.each(s.integer(2), func(m *match) {
		replacement := s.args[0]
		if template, ok := replacement.(Str); ok {
			replacement = m.expand(string(template))
		} else if replacement = s.apply(replacement, m); replacement == (None{}) {
			replacement = Str("")
		}
		parts, end, count = append(parts, Str(s.subject[end:m.spans[0]]), replacement), m.spans[1], count+1
	})
	return s.Concat(append(parts, Str(s.subject[end:]))...), count
}

// searches are both functions of the module and methods of a pattern, by their parameters as methods.
var searches = map[string]struct {
	signature string
	run       func(s search) Value
}{
	"match": {"string", finder(regex.AtStart)}, "fullmatch": {"string", finder(regex.AtStart | regex.ToEnd)}, "search": {"string", finder(0)},
	"findall": {"string", findAll}, "finditer": {"string", findEach},
	"split": {"string maxsplit:i?", splitByPattern},
	"sub":   {"repl string count:i?", func(s search) Value { text, _ := substitute(s); return text }},
	"subn":  {"repl string count:i?", func(s search) Value { text, count := substitute(s); return tuple(text, count) }},
}

var patternMethods, reModule = func() (methods, module table) {
	methods, module = table{}, table{"escape": pure("pattern:s", escapePattern), "compile": pure("pattern flags:i?", func(c *call) Value {
		if compiled, ok := c.compile(c.args[0], Int(c.integer(1))); ok {
			return compiled
		}
		return nil
	})}
	for name, row := range searches {
		position := slices.Index(strings.Fields(row.signature), "string")
		run := func(c *call, p pattern) Value {
			text, isText := c.args[position].(Str)
			if !isText && isPlain(c.args[position]) && typePath(c.args[position]) != "bytes" {
				return c.raise("TypeError", "expected string or bytes-like object, got '%s'", TypeName(c.args[position]))
			} else if !isText {
				return nil
			}
			return row.run(search{c, p, string(text)})
		}
		methods[name] = plain(row.signature, on(run))
		module[name] = plain("pattern "+row.signature+" flags:i?", func(c *call) Value {
			compiled, ok := c.compile(c.args[0], Int(c.integer(len(c.args)-1)))
			if c.args = c.args[1:]; !ok {
				return nil
			}
			return run(c, compiled)
		})
	}
	return methods, module
}()

func escapePattern(c *call) Value {
	p := printer{site: c.site}
	for _, r := range c.text(0) {
		p.write(either(strings.ContainsRune(`()[]{}?*+-|^$\.&~#`+whitespace, r), `\`, ""), string(r))
	}
	return p.result()
}

// A match is a re.Match.
type match struct {
	pattern pattern
	text    string
	spans   regex.Match
}

func (*match) TypeName() string { return "re.Match" }

func (m *match) repr(s site) Value {
	const longestQuote = 50
	quoted := s.quoted(m.group(0, nil))
	return Str("<re.Match object; span=" + s.quoted(tuple(m.bound(0), m.bound(1))) + ", match=" + quoted[:offsetOf(quoted, longestQuote)] + ">")
}

func (m *match) member(l *Dialect, name string) Value {
	if name == "string" {
		return Str(m.text)
	}
	return l.method(m, name, matchMethods)
}

func (m *match) group(number int, missing Value) Value {
	if text, matched := m.spans.Text(m.text, number); matched {
		return Str(text)
	}
	return missing
}

func (m *match) groups(missing Value) []Value {
	groups := make([]Value, m.pattern.Groups())
	for i := range groups {
		groups[i] = m.group(i+1, missing)
	}
	return groups
}

// bound is an entry of spans, counted in characters.
func (m *match) bound(i int) Value {
	if m.spans[i] < 0 {
		return Int(-1)
	}
	return Int(utf8.RuneCountInString(m.text[:m.spans[i]]))
}

// number reads a group's number or name.
func (m *match) number(s site, key Value) int {
	number := -1
	if name, ok := key.(Str); ok {
		number = m.pattern.Group(string(name))
	} else if n, ok := key.(Int); ok && n <= Int(m.pattern.Groups()) {
		number = int(n)
	}
	if number < 0 {
		s.raise("IndexError", "no such group")
	}
	return number
}

func (m *match) index(s site, key Value) Value {
	if anyUnknown(key) {
		return nil
	}
	return m.group(m.number(s, key), None{})
}

// expand fills in a replacement such as `\1-\g<name>`.
func (m *match) expand(template string) Value {
	var text strings.Builder
	for {
		before, rest, found := strings.Cut(template, `\`)
		if text.WriteString(before); !found {
			return Str(text.String())
		}
		name := rest[:min(2, len(rest)-len(strings.TrimLeft(rest, digits)))]
		template = rest[len(name):]
		if strings.HasPrefix(rest, "g<") {
			name, template, _ = strings.Cut(rest[len("g<"):], ">")
		}
		number, err := strconv.Atoi(name)
		if err != nil {
			number = m.pattern.Group(name)
		}
		switch escape := takeOne(&rest, `abfnrtv\`); {
		case escape != "":
			text.WriteByte("\a\b\f\n\r\t\v\\"[strings.Index(`abfnrtv\`, escape)])
			template = rest
		case 0 <= number && number <= m.pattern.Groups() && rest[0] != '0' && text.Len() < maxExpansion:
			text.WriteString(string(m.group(number, Str("")).(Str)))
		case rest == "" || strings.Contains(lowercase+uppercase+digits, rest[:1]):
			return &Unknown{}
		default:
			text.WriteByte('\\')
		}
	}
}

// maxExpansion is the longest text that one replacement grows to.
const maxExpansion = 1 << 20

func bounding(pick func(start, end Value) Value) *function {
	return pure("group? /", on(func(c *call, m *match) Value {
		c.spendOn(m.text)
		number := m.number(c.site, c.or(0, Int(0)))
		return pick(m.bound(2*number), m.bound(2*number+1))
	}))
}

var matchMethods = table{
	"group": pure("first? / *rest", on(func(c *call, m *match) Value {
		first := m.index(c.site, c.or(0, Int(0)))
		if len(c.rest) == 0 {
			return first
		}
		groups := value.NewTuple(first)
		for _, key := range c.rest {
			groups.Items = append(groups.Items, m.index(c.site, key))
		}
		return groups
	})),
	"groups": pure("default?", on(func(c *call, m *match) Value { return tuple(m.groups(c.or(0, None{}))...) })),
	"groupdict": pure("default?", on(func(c *call, m *match) Value {
		named := c.NewMap()
		for number, name := range m.pattern.Names {
			if name != "" {
				c.Put(named, Str(name), m.group(number, c.or(0, None{})))
			}
		}
		return named
	})),
	"start":  bounding(func(start, _ Value) Value { return start }),
	"end":    bounding(func(_, end Value) Value { return end }),
	"span":   bounding(func(start, end Value) Value { return tuple(start, end) }),
	"expand": pure("template:s", on(func(c *call, m *match) Value { return m.expand(c.text(0)) })),
}
