package scalalib

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A throwable is one of the library's classes of exception.
type throwable struct{ inPackage, parent string }

var throwables = map[string]throwable{
	"Throwable": {"java.lang", ""}, "Exception": {"java.lang", "Throwable"}, "Error": {"java.lang", "Throwable"},
	"RuntimeException": {"java.lang", "Exception"}, "InterruptedException": {"java.lang", "Exception"}, "ClassNotFoundException": {"java.lang", "Exception"},

	"ArithmeticException": {"java.lang", "RuntimeException"}, "ClassCastException": {"java.lang", "RuntimeException"},
	"NullPointerException": {"java.lang", "RuntimeException"}, "IllegalStateException": {"java.lang", "RuntimeException"},
	"UnsupportedOperationException": {"java.lang", "RuntimeException"}, "NoSuchElementException": {"java.util", "RuntimeException"},
	"MatchError": {"scala", "RuntimeException"},

	"IllegalArgumentException": {"java.lang", "RuntimeException"}, "NumberFormatException": {"java.lang", "IllegalArgumentException"},
	"PatternSyntaxException": {"java.util.regex", "IllegalArgumentException"}, "IllegalFormatException": {"java.util", "IllegalArgumentException"},
	"IllegalFormatConversionException": {"java.util", "IllegalFormatException"}, "MissingFormatArgumentException": {"java.util", "IllegalFormatException"},
	"UnknownFormatConversionException": {"java.util", "IllegalFormatException"},

	"IndexOutOfBoundsException":      {"java.lang", "RuntimeException"},
	"ArrayIndexOutOfBoundsException": {"java.lang", "IndexOutOfBoundsException"}, "StringIndexOutOfBoundsException": {"java.lang", "IndexOutOfBoundsException"},

	"DateTimeException": {"java.time", "RuntimeException"}, "DateTimeParseException": {"java.time.format", "DateTimeException"},
	"ParseException": {"java.text", "Exception"}, "TimeoutException": {"java.util.concurrent", "Exception"},
	"ExecutionException": {"java.util.concurrent", "Exception"}, "CancellationException": {"java.util.concurrent", "IllegalStateException"},
	"RejectedExecutionException": {"java.util.concurrent", "RuntimeException"},
	"Future$$anon$2":             {"scala.concurrent", "NoSuchElementException"}, // that of Future.filter

	"IOException": {"java.io", "Exception"}, "FileNotFoundException": {"java.io", "IOException"},
	"ObjectStreamException": {"java.io", "IOException"}, "NotSerializableException": {"java.io", "ObjectStreamException"},
	"FileAlreadyExistsException": {"org.apache.hadoop.mapred", "IOException"}, "InvalidInputException": {"org.apache.hadoop.mapred", "IOException"},

	"SparkException": {"org.apache.spark", "Exception"}, "SparkUnsupportedOperationException": {"org.apache.spark", "UnsupportedOperationException"},

	"AnalysisException": {"org.apache.spark.sql", "Exception"}, "SparkRuntimeException": {"org.apache.spark", "RuntimeException"},
	"SparkArithmeticException": {"org.apache.spark", "ArithmeticException"}, "SparkNumberFormatException": {"org.apache.spark", "NumberFormatException"},
	"SparkIllegalArgumentException": {"org.apache.spark", "IllegalArgumentException"},
	"SparkDateTimeException":        {"org.apache.spark", "DateTimeException"}, "SparkArrayIndexOutOfBoundsException": {"org.apache.spark", "ArrayIndexOutOfBoundsException"},

	"AssertionError": {"java.lang", "Error"}, "NotImplementedError": {"scala", "Error"},
	"VirtualMachineError": {"java.lang", "Error"}, "OutOfMemoryError": {"java.lang", "VirtualMachineError"}, "StackOverflowError": {"java.lang", "VirtualMachineError"},
	"ControlThrowable": {"scala.util.control", "Throwable"}, "BreakControl": {"scala.util.control", "ControlThrowable"},
}

// Extends takes a class that is not listed to be a plain Exception.
func (*Dialect) Extends(class, base string) bool {
	for class != base && class != "" {
		known, listed := throwables[class]
		if class = known.parent; !listed {
			class = "Exception"
		}
	}
	return class != ""
}

// IsThrowable reports whether a name is that of one of the library's classes of exception, or looks like one.
func IsThrowable(name string) bool {
	_, listed := throwables[name]
	return listed || strings.HasSuffix(name, "Exception")
}

// asException is the library's part of an exception. That of the program's class is what it passed to its base.
func (d *Dialect) asException(v Value) *value.Exception {
	if instance, ok := v.(*value.Instance); ok {
		return d.program.Thrown(instance)
	}
	thrown, _ := v.(*value.Exception)
	return thrown
}

func (d *Dialect) isThrowable(v Value) bool { return d.asException(v) != nil }

// IsFatal reports whether NonFatal and Try let an exception pass.
func (d *Dialect) IsFatal(v Value) bool {
	thrown := d.asException(v)
	return thrown != nil && (d.Extends(thrown.Class, "VirtualMachineError") || d.Extends(thrown.Class, "ControlThrowable") || thrown.Class == "InterruptedException")
}

func exception(class string, message Value) *value.Exception {
	return &value.Exception{Class: class, Args: []Value{message}}
}

func (d *Dialect) throw(class, message string) { d.machine.Throw(here, class, message) }

func (d *Dialect) throwText(class string, message Value) {
	d.machine.Raise(here, exception(class, message))
}

// throwUnsure throws an exception whose message is not modelled.
func (d *Dialect) throwUnsure(class string) { d.throwText(class, &Unknown{}) }

// NewException makes one from a message, a cause, both or neither.
func (d *Dialect) NewException(class string, args []Value) *value.Exception {
	made := &value.Exception{Class: class}
	for _, arg := range args {
		if d.isThrowable(arg) {
			made.Cause = arg
		}
	}
	if len(args) > 0 && args[0] != (Null{}) {
		made.Args = []Value{d.Text(here, args[0])}
	}
	return made
}

// MatchError is what a match throws when no case fits v.
func (d *Dialect) MatchError(v Value) *value.Exception {
	if v == (Null{}) {
		return exception("MatchError", Str("null"))
	}
	return exception("MatchError", d.joined(v, Str(" (of class "), nameOrUnknown(javaClassName(v)), Str(")")))
}

var exceptions = table{
	"getMessage": {"", message}, "getLocalizedMessage": {"", func(c call) Value { return c.invoke("getMessage") }},
	"getCause": {"", func(c call) Value {
		if cause := c.asException(c.Self).Cause; cause != nil {
			return cause
		}
		return Null{}
	}},
	"initCause": {"a", func(c call) Value { c.asException(c.Self).Cause = c.arg(0); return c.Self }},
	"printStackTrace": {"", func(c call) Value {
		c.machine.PrintError(c.Span, c.joined(c.Self, Str("\n\tat "), &Unknown{}, Str("\n")))
		return Unit{}
	}},
}

func message(c call) Value {
	if args := c.asException(c.Self).Args; len(args) > 0 {
		return args[0]
	}
	return Null{}
}

func (w *writer) showException(v Value) {
	w.add(nameOrUnknown(javaClassName(v)))
	if text := w.machine.Invoke(w.at, v, "getMessage"); text != (Null{}) {
		w.write(": ")
		w.add(text)
	}
}

// checking is assert, assume or require. A check that depends on the data is taken to pass, as a job is taken to succeed.
func checking(class, complaint string) method {
	return method{"a?n", func(c call) Value {
		if c.arg(0) == Bool(false) && c.has(1) {
			c.throwText(class, c.joined(Str(complaint+": "), c.force(1)))
		} else if c.arg(0) == Bool(false) {
			c.throw(class, complaint)
		}
		return Unit{}
	}}
}
