package scalalib

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data/regex"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A pattern is Scala's Regex, or Java's Pattern.
type pattern struct {
	*regex.Regexp
	// names are those that Scala was given for the groups, from the first.
	names      []Value
	unanchored bool
	java       bool
}

func (*pattern) TypeName() string          { return "Regex" }
func (*pattern) methods() table            { return patterns }
func (p *pattern) contents(*Dialect) Value { return Str(p.Pattern) }

// compile returns nil for a pattern that is not understood.
func (d *Dialect) compile(source string, flags regex.Flags) *pattern {
	re, err := d.patterns.Compile(source, regex.Java, flags, d.machine.Spend)
	if err != nil {
		if source != "" && strings.Contains("*+?", source[:1]) || source == "(" || source == "[" || source == ")" || source == `\` {
			d.throwUnsure("PatternSyntaxException")
		}
		return nil
	}
	return &pattern{Regexp: re}
}

// each calls use with the matches in a text, for as long as it returns true.
func (p *pattern) each(d *Dialect, text string, use func(regex.Match) bool) {
	spend := d.machine.Spend
	for m := p.Next(text, nil, regex.Java, spend); m != nil && use(m); m = p.Next(text, m, regex.Java, spend) {
		spend(1)
	}
}

// search returns nil if there is no match.
func (p *pattern) search(d *Dialect, text string, mode regex.Mode) *match {
	if found := p.Find(text, 0, mode, d.machine.Spend); found != nil {
		return &match{p, text, found}
	}
	return nil
}

// fit is the match that a case needs, or nil.
func (p *pattern) fit(d *Dialect, text string) *match {
	if p.unanchored {
		return p.search(d, text, 0)
	}
	return p.search(d, text, regex.AtStart|regex.ToEnd)
}

// patternTexts are the methods of a String that take or make a pattern.
var patternTexts = table{
	"r":            {"?*", asMethod(newRegex)},
	"matches":      {"s", byPattern(matches)},
	"replaceAll":   {"ss", byPattern(replacing(true))},
	"replaceFirst": {"ss", byPattern(replacing(false))},
	"split":        {"k?i", splitText},
}

// byPattern makes a method of a String from that of a pattern, which is its first argument.
func byPattern(f function) function {
	return func(c call) Value {
		if p := c.compile(c.textAt(0), 0); p != nil {
			return f(c.with(p, append([]Value{c.Self}, c.Positional()[1:]...)...))
		}
		return nil
	}
}

var patterns = table{
	"findFirstIn":      {"s", finding(0, (*match).whole)},
	"findPrefixOf":     {"s", finding(regex.AtStart, (*match).whole)},
	"findFirstMatchIn": {"s", finding(0, func(m *match) Value { return m })},
	"findAllMatchIn":   {"s", findAll},
	"findAllIn": {"s", func(c call) Value {
		all := findAll(c).(*Stream)
		found := c.Iterator("Iterator", func(yield func(Value)) {
			all.Run(func(m Value) { yield(c.Invoke(here, m, "matched")) })
		})
		found.Traits = &value.Traits{Source: all}
		return found
	}},
	"matches":        {"s", matches},
	"replaceAllIn":   {"sk", replacing(true)},
	"replaceFirstIn": {"ss", replacing(false)},
	"split":          {"s?i", splitByPattern},
	"unapplySeq":     {"k", extractGroups},
	"unanchored":     {"", variant(func(p *pattern) { p.unanchored = true })},
	"anchored":       {"", variant(func(p *pattern) { p.unanchored = false })},
	"regex":          {"", func(c call) Value { return Str(c.Self.(*pattern).Pattern) }},
	"pattern": {"", func(c call) Value {
		if p := c.Self.(*pattern); p.java {
			return Str(p.Pattern)
		}
		return variant(func(p *pattern) { p.java, p.unanchored = true, false })(c)
	}},
	"matcher": {"s", func(c call) Value {
		return &matcher{c.Self.(*pattern), c.textAt(0), &Seq{Kind: value.Buffer, Born: c.machine.Now()}}
	}},
}

var patternFunctions = table{
	"Regex": {"s*", newRegex}, "Regex.quote": {"s", quote}, "Pattern.quote": {"s", quote},
	"Regex.quoteReplacement": {"s", quoteReplacement}, "Matcher.quoteReplacement": {"s", quoteReplacement},
	"Pattern.matches": {"ss", func(c call) Value { return byPattern(matches)(c.with(c.arg(1), c.arg(0))) }},
	"Pattern.compile": {"s?i", func(c call) Value {
		var flags regex.Flags
		rest := c.intOr(1, 0)
		for _, flag := range patternFlags {
			if rest&flag.java != 0 {
				flags, rest = flags|flag.own, rest&^flag.java
			}
		}
		if p := c.compile(c.textAt(0), flags); p != nil && rest == 0 {
			p.java = true
			return p
		}
		return nil
	}},
}

var patternFlags = map[string]struct {
	java int64
	own  regex.Flags
}{
	"Pattern.CASE_INSENSITIVE": {2, regex.IgnoreCase}, "Pattern.COMMENTS": {4, regex.Verbose},
	"Pattern.MULTILINE": {8, regex.Multiline}, "Pattern.DOTALL": {32, regex.DotAll},
}

func newRegex(c call) Value {
	p := c.compile(c.textAt(0), 0)
	if p == nil {
		return nil
	}
	p.names = c.Positional()[1:]
	return p
}

func quote(c call) Value {
	return Str(`\Q` + strings.ReplaceAll(c.textAt(0), `\E`, `\E\\E\Q`) + `\E`)
}

func quoteReplacement(c call) Value {
	return Str(strings.NewReplacer(`\`, `\\`, `$`, `\$`).Replace(c.textAt(0)))
}

func variant(change func(*pattern)) function {
	return func(c call) Value {
		p := *c.Self.(*pattern)
		change(&p)
		return &p
	}
}

func matches(c call) Value { return Bool(c.Self.(*pattern).fit(c.Dialect, c.textAt(0)) != nil) }

func finding(mode regex.Mode, result func(*match) Value) function {
	return func(c call) Value {
		if m := c.Self.(*pattern).search(c.Dialect, c.textAt(0), mode); m != nil {
			return some(result(m))
		}
		return none()
	}
}

func findAll(c call) Value {
	p, text := c.Self.(*pattern), c.textAt(0)
	return c.Iterator("Iterator", func(yield func(Value)) {
		p.each(c.Dialect, text, func(found regex.Match) bool { yield(&match{p, text, found}); return true })
	})
}

func extractGroups(c call) Value {
	p, subject := c.Self.(*pattern), c.arg(0)
	if m, ok := subject.(*match); ok && m.pattern.Regexp == p.Regexp {
		return some(m.subgroups())
	} else if ok {
		subject = m.whole()
	}
	if text, ok := scalarText(subject); ok && fits('t', subject) {
		if m := p.fit(c.Dialect, text); m != nil {
			return some(m.subgroups())
		}
	}
	return none()
}

// replacing takes a text, and a replacement or a function that gives one for a match.
func replacing(all bool) function {
	return func(c call) Value {
		p, text, end := c.Self.(*pattern), c.textAt(0), 0
		w := writer{Dialect: c.Dialect, at: c.Span}
		p.each(c.Dialect, text, func(found regex.Match) bool {
			w.write(text[end:found[0]])
			replacement := c.arg(1)
			if _, isText := replacement.(Str); !isText {
				replacement = c.Do(replacement, &match{p, text, found})
			}
			if template, known := replacement.(Str); known {
				match{p, text, found}.expand(&w, string(template))
			} else {
				w.add(nil)
			}
			end = found[1]
			return all && !w.full()
		})
		w.write(text[end:])
		return w.result()
	}
}

func (m match) expand(w *writer, template string) {
	if missing := m.pattern.Expand(template, m.text, m.found, w.write); missing < 0 {
		w.throwUnsure("IllegalArgumentException")
	} else if missing > 0 {
		w.throw("IndexOutOfBoundsException", "No group "+strconv.Itoa(missing))
	}
}

func splitText(c call) Value {
	separator, isPattern := c.arg(0).(Str)
	if isPattern && (separator == "" || strings.ContainsAny(string(separator), `\^$.|?*+()[{`)) {
		return byPattern(splitByPattern)(c)
	}
	if fits('t', c.arg(0)) {
		limit := c.intOr(1, 0)
		return c.pieces(strings.SplitN(c.text(), c.textAt(0), int(limit)-bit(limit == 0)), limit)
	}
	chars, known := c.Invoke(c.Span, c.arg(0), "mkString").(Str)
	if !known || chars == "" {
		return nil
	}
	first := []rune(chars)[0]
	alike := strings.Map(func(r rune) rune { return []rune{r, first}[bit(Bool(strings.ContainsRune(string(chars), r)))] }, c.text())
	return c.pieces(strings.Split(alike, string(first)), 0)
}

func splitByPattern(c call) Value {
	text, limit, start := c.textAt(0), c.intOr(1, 0), 0
	var parts []string
	c.Self.(*pattern).each(c.Dialect, text, func(found regex.Match) bool {
		if limit > 0 && int64(len(parts)) == limit-1 {
			return false
		}
		if found[1] > 0 { // an empty match at the start cuts nothing off
			parts, start = append(parts, text[start:found[0]]), found[1]
		}
		return true
	})
	return c.pieces(append(parts, text[start:]), limit)
}

// pieces is the result of a split, which without a limit drops the empty ones at the end.
func (c call) pieces(parts []string, limit int64) Value {
	for wasCut := len(parts) > 1; limit == 0 && wasCut && len(parts) > 0 && parts[len(parts)-1] == ""; {
		parts = parts[:len(parts)-1]
	}
	items := make([]Value, len(parts))
	for i, part := range parts {
		items[i] = Str(part)
	}
	return c.build("Array", slices.Clip(items), nil)
}
