package pylib

import (
	"cmp"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// exceptionBases gives the base of each of the library's exceptions.
var exceptionBases = inverted(map[string]string{
	"":              "BaseException",
	"BaseException": "Exception KeyboardInterrupt SystemExit GeneratorExit",
	"Exception": `ArithmeticError AssertionError AttributeError EOFError ImportError LookupError MemoryError NameError
		OSError RuntimeError StopIteration SyntaxError SystemError TypeError ValueError Warning PySparkException`,
	"ArithmeticError":   "OverflowError ZeroDivisionError FloatingPointError InvalidOperation",
	"ZeroDivisionError": "DivisionByZero",
	"AttributeError":    "FrozenInstanceError",
	"ImportError":       "ModuleNotFoundError",
	"LookupError":       "IndexError KeyError",
	"NameError":         "UnboundLocalError",
	"OSError":           "FileNotFoundError FileExistsError PermissionError TimeoutError ConnectionError",
	"RuntimeError":      "NotImplementedError RecursionError",
	"ValueError":        "UnicodeError JSONDecodeError StatisticsError",
	"UnicodeError":      "UnicodeDecodeError UnicodeEncodeError",
	"PySparkException":  "AnalysisException PythonException IllegalArgumentException ArithmeticException DateTimeException SparkRuntimeException",
	"AnalysisException": "ParseException",

	"IllegalArgumentException": "NumberFormatException",

	"Warning": "UserWarning DeprecationWarning RuntimeWarning FutureWarning",
})

// exceptionPaths has those that are not built in.
var exceptionPaths = map[string]string{
	"JSONDecodeError": "json.decoder.JSONDecodeError", "StatisticsError": "statistics.StatisticsError",
	"InvalidOperation": "decimal.InvalidOperation", "DivisionByZero": "decimal.DivisionByZero",
	"FrozenInstanceError": "dataclasses.FrozenInstanceError",
}

func inverted(children map[string]string) map[string]string {
	parents := map[string]string{}
	for parent, names := range children {
		for name := range strings.FieldsSeq(names) {
			parents[name] = parent
		}
	}
	return parents
}

func isException(path string) bool {
	_, found := exceptionBases[lastPart(path)]
	return found && !extends(lastPart(path), "PySparkException") && path == cmp.Or(exceptionPaths[lastPart(path)], lastPart(path))
}

// ExceptionClass is the simple name of v, if that is one of the library's exception types.
func ExceptionClass(v Value) (string, bool) {
	if f, ok := v.(*value.Builtin); ok && isException(f.Name) {
		return lastPart(f.Name), true
	}
	return "", false
}

// Extends takes a class that it does not know for a plain Exception.
func (*Dialect) Extends(class, base string) bool { return extends(class, cmp.Or(aliases[base], base)) }

func extends(class, base string) bool {
	for class != "" && class != base {
		parent, known := exceptionBases[class]
		if class = parent; !known {
			class = "Exception"
		}
	}
	return class != ""
}

func exceptionType(path string) *function {
	return plain("*rest", func(c *call) Value { return &value.Exception{Class: lastPart(path), Args: c.rest} })
}

// Message is the str of an exception that was made with args, and whose nearest class in the library is base.
func (l *Dialect) Message(at vocab.Span, base string, args []Value) Value {
	switch s := (site{l, at}); {
	case len(args) == 0:
		return Str("")
	case len(args) > 1 && (l.Extends(base, "OSError") || l.Extends(base, "UnicodeError") || base == "SyntaxError"):
		return &Unknown{}
	case len(args) > 1:
		return s.repr(tuple(args...))
	case base == "KeyError":
		return s.repr(args[0])
	}
	return l.Text(at, args[0])
}

func exceptionMember(e *value.Exception, name string) Value {
	switch name {
	case "args":
		return tuple(e.Args...)
	case "__cause__":
		return orNone(e.Cause)
	case "getCondition", "getErrorClass":
		if e.Condition != "" {
			return &value.Builtin{Inert: true, Run: func(*value.Call) Value { return Str(e.Condition) }}
		}
	}
	return nil
}
