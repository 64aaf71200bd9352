package scalalib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
)

// packages are those whose names need no telling apart, so a path is looked up without them.
var packages = []string{
	"_root_.", "scala.", "Predef.", "java.lang.", "java.util.", "java.text.", "java.time.", "java.nio.charset.", "java.io.",
	"util.", "matching.", "regex.", "concurrent.atomic.", "format.", "temporal.", "Console.", "System.out.",
}

// namespaces are the classes that are only used for their functions and constants. An import with _ must find them too.
var namespaces = strings.Fields(`LocalDate LocalTime LocalDateTime ZonedDateTime YearMonth Instant Duration DayOfWeek Month ZoneId ZoneOffset
	ChronoUnit DateTimeFormatter TextStyle TimeZone Locale Arrays Collections Pattern io.Source`)

// Global finds a built-in name, or a member of a package by its path. It returns nil if there is none.
func (d *Dialect) Global(path string) Value {
	if made := d.companionMember(strings.TrimPrefix(path, "_root_.")); made != nil {
		return made
	}
	name := path
	for _, prefix := range packages {
		name = strings.TrimPrefix(name, prefix)
	}
	if strings.HasPrefix(name, "math.Big") || strings.HasPrefix(name, "math.Ordering") {
		name = strings.TrimPrefix(name, "math.")
	}
	if constant := d.constant(name); constant != nil {
		return constant
	}
	m, ok := functionAt(name)
	if strings.HasPrefix(path, "java.") && name == "StringBuilder" {
		m, ok = stringFunctions["StringBuffer"], true
	}
	if class := name[strings.LastIndex(name, ".")+1:]; !ok && IsThrowable(class) {
		m, ok = method{"?*", func(c call) Value { return d.NewException(class, c.Positional()) }}, true
	}
	if !ok && slices.Contains(namespaces, name) && name != path {
		return &Unknown{Library: path}
	} else if !ok {
		return nil
	}
	f := d.builtin(name, nil, m)
	// These are also objects or are passed on, as in foreach(println), so naming them does not call them.
	f.NeedsArguments = f.NeedsArguments || name == "println" || name == "Random"
	if strings.HasPrefix(path, "java.") {
		f.Name = path
	}
	return f
}

func (d *Dialect) companionMember(path string) Value {
	if class := classAt(path); class != "" {
		return d.factory(path, class, "")
	}
	if dot := strings.LastIndex(path, "."); dot > 0 && classAt(path[:dot]) != "" && !classes[classAt(path[:dot])].java {
		return d.factory(path, classAt(path[:dot]), path[dot+1:])
	}
	return nil
}

func (d *Dialect) constant(name string) Value {
	switch {
	case name == "Nil":
		return &Seq{Class: "List"}
	case name == "None":
		return none()
	case name == "Ordering":
		return &ordering{}
	case name == "BigDecimal.RoundingMode":
		return &Unknown{Library: name}
	case name == "Locale.US" || name == "Locale.ENGLISH" || name == "Locale.ROOT" || name == "Locale.UK":
		return english{}
	case patternFlags[name].java != 0:
		return Int(patternFlags[name].java)
	}
	if constant, ok := numberConstants[name]; ok {
		return constant
	}
	if constant := timeConstant(name); constant != nil {
		return constant
	}
	return roundingModeAt(name)
}

func functionAt(name string) (method, bool) {
	switch owner, member, _ := strings.Cut(name, "."); {
	case owner == "math" || owner == "Math":
		m, ok := mathFunctions[member]
		return m, ok
	case owner == "Random" && member != "":
		m, ok := generators[member]
		return method{m.takes, func(c call) Value { return m.run(c.on(c.sharedGenerator())) }}, ok
	}
	for _, t := range []table{predefined, optionFunctions, outcomeFunctions, boxedFunctions, stringFunctions, patternFunctions, javaFunctions, timeFunctions, fileFunctions} {
		if m, ok := t[strings.TrimSuffix(name, ".apply")]; ok {
			return m, true
		}
	}
	return method{}, false
}

var predefined = table{
	"println": {"?*", printing("\n")}, "print": {"a", printing("")},
	"printf": {"a*", func(c call) Value {
		c.machine.Print(c.Span, c.Text(c.Span, stdlib.OrUnknown(formatFunction(c))))
		return Unit{}
	}},
	"System.err.println": {"?*", printingError("\n")}, "err.println": {"?*", printingError("\n")},
	"System.err.print": {"a", printingError("")}, "err.print": {"a", printingError("")},

	"assert": checking("AssertionError", "assertion failed"), "assume": checking("AssertionError", "assumption failed"),
	"require":   checking("IllegalArgumentException", "requirement failed"),
	"sys.error": {"a", func(c call) Value { c.throwText("RuntimeException", c.arg(0)); return nil }},

	"identity": {"a", func(c call) Value { return c.arg(0) }}, "locally": {"a", func(c call) Value { return c.arg(0) }},
	"Function.chain": {"a", curried("a", func(first, c call) Value {
		return c.Fold(first.arg(0), c.arg(0), func(v, f Value) Value { return c.Do(f, v) })
	})},
	"Tuple1": {"a", newTuple}, "Tuple2": {"aa", newTuple}, "Tuple3": {"aaa", newTuple}, "Tuple4": {"aaaa", newTuple},
	"Range": {"ii?i", asFunction(rangeTo(false))}, "Range.inclusive": {"ii?i", asFunction(rangeTo(true))},

	"BigInt":     {"k", newBigInt},
	"BigDecimal": {"k", newDecimal(false, false)}, "BigDecimal.valueOf": {"d", newDecimal(false, false)}, "BigDecimal.decimal": {"d", newDecimal(false, false)},
	"java.math.BigDecimal": {"k", newDecimal(true, true)}, "java.math.BigDecimal.valueOf": {"d", newDecimal(true, false)},
	"Random": {"?l", func(c call) Value { return newGenerator(c, c.Value(0, "")) }},
}

func newTuple(c call) Value { return tuple(c.Positional()...) }

func printed(c call, end Str) Value {
	if !c.has(0) {
		return end
	}
	return c.Concat(c.Text(c.Span, c.Tupled()), end)
}

func printing(end Str) function {
	return func(c call) Value { c.machine.Print(c.Span, printed(c, end)); return Unit{} }
}

func printingError(end Str) function {
	return func(c call) Value { c.machine.PrintError(c.Span, printed(c, end)); return Unit{} }
}
