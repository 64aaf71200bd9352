package pylib

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// An object is a value of one of the library's own types, such as a date. Its TypeName is the path of that type.
type object interface {
	Value
	// member returns nil if there is none of that name.
	member(l *Dialect, name string) Value
	// repr is a Str, or an unknown.
	repr(s site) Value
}

// An object may also be any of these. A method returns nil for what is not modelled.
type (
	// A printed object has a str that differs from its repr.
	printed   interface{ str(s site) Value }
	formatted interface {
		format(s site, spec string) Value
	}
	sized    interface{ length() Value }
	indexed  interface{ index(s site, key Value) Value }
	iterated interface{ iterate(s site) Value }
	truthful interface{ truth() bool }
	// An ordered object compares itself with another value, if that is of its kind.
	ordered interface {
		order(other Value) (sign int, comparable bool)
	}
	// A keyed object is equal to those that give the same key.
	keyed interface {
		key() string
		hash(s site) (hash int64, known bool)
	}
	// An operand applies an operator to a and b, one of which is itself.
	operand interface {
		operate(s site, op string, a, b Value) Value
	}
)

// A Class is one that the program defines. Its attributes are reached with Machine.Invoke.
type Class interface {
	Value
	ClassName() string
	IsEnum() bool
	// Is also holds for a task's copy of the class.
	Is(other Class) bool
}

// A Record is the Detail of a named tuple.
type Record struct {
	Class  Class // nil for one of the library's
	Fields []string
	isRow  bool
}

// A singleton is a constant such as NotImplemented.
type singleton string

var notImplemented Value = singleton("NotImplemented")

func (n singleton) TypeName() string            { return string(n) + "Type" }
func (singleton) member(*Dialect, string) Value { return nil }
func (n singleton) repr(site) Value             { return Str(n) }

// classPaths are the modules of the collections that are told apart by their Class.
var classPaths = map[string]string{
	"deque": "collections.deque", "Counter": "collections.Counter", "defaultdict": "collections.defaultdict",
	"OrderedDict": "collections.OrderedDict", "ResultIterable": "pyspark.resultiterable.ResultIterable",
}

// typePath names the type of v with its module, unless that is builtins or the program's.
func typePath(v Value) string {
	switch v := v.(type) {
	case None:
		return "NoneType"
	case Bool:
		return "bool"
	case Int, *value.BigInt:
		return "int"
	case Float:
		return "float"
	case Str:
		return "str"
	case Range:
		return "range"
	case *Seq:
		switch {
		case v.Class != "":
			return cmp.Or(classPaths[v.Class], v.Class)
		case v.Kind == value.Tuple:
			return "tuple"
		case v.Kind == value.Set:
			return "set"
		}
		return "list"
	case *Map:
		return cmp.Or(classPaths[classOf(v)], "dict")
	case *Stream:
		return cmp.Or(v.Class, "generator")
	case *value.Exception:
		return cmp.Or(exceptionPaths[v.Class], v.Class)
	case *value.Builtin:
		if isType(v.Name) {
			return "type"
		}
		return "builtin_function_or_method"
	case Class:
		return "type"
	}
	return v.TypeName()
}

func classOf(dict *Map) string {
	if dict.Default != nil {
		return "defaultdict"
	}
	return dict.Class
}

// TypeName is how Python's messages name the type of v. A class written in C is named with its module.
func TypeName(v Value) string {
	switch path := typePath(v); lastPart(path) {
	case "Counter", "ResultIterable", "StatisticsError", "PosixPath", "Random", "JSONDecodeError", "Namespace", "DictReader":
		return lastPart(path)
	default:
		return path
	}
}

func lastPart(path string) string { return path[strings.LastIndexByte(path, '.')+1:] }

// bases has each of the library's types, with the types that it derives from and the abstract ones that it fits.
var bases = map[string]string{
	"object": "", "type": "", "NoneType": "", "function": "Callable", "builtin_function_or_method": "Callable",
	"int": "Number Real Integral", "bool": "int Number Real Integral", "float": "Number Real", "decimal.Decimal": "Number",
	"str": sequence, "bytes": sequence, "list": sequence, "tuple": sequence, "range": sequence, "collections.deque": sequence,
	"set": collection, "frozenset": collection, "dict_keys": collection, "dict_values": collection, "dict_items": collection,
	"dict": mapping, "collections.Counter": mapping, "collections.defaultdict": mapping, "collections.OrderedDict": mapping,
	"generator": iterator, "map": iterator, "filter": iterator, "zip": iterator, "enumerate": iterator, "reversed": iterator,
	"list_iterator": iterator, "itertools.chain": iterator, "pyspark.resultiterable.ResultIterable": "Iterable Sized",
	"datetime.date": "", "datetime.datetime": "datetime.date", "datetime.time": "", "datetime.timedelta": "", "datetime.timezone": "",
	"re.Pattern": "", "re.Match": "", "random.Random": "",
}

const (
	collection = "Iterable Sized"
	sequence   = collection + " Sequence"
	mapping    = collection + " Mapping dict"
	iterator   = "Iterable Iterator"
	abstract   = sequence + " Mapping Iterator Number Real Integral"
)

func hasWord(words, word string) bool {
	for w := range strings.FieldsSeq(words) {
		if w == word {
			return true
		}
	}
	return false
}

func isType(path string) bool {
	_, found := bases[path]
	return found || isException(path)
}

// isPlain reports whether v is known, and of a type whose every operation the library knows of.
func isPlain(v Value) bool {
	switch v.(type) {
	case None, Bool, Int, *value.BigInt, Float, Str, *Seq, *Map, Range, *Stream, *value.Function, *value.Exception, *view:
		return true
	case bytes, moment, duration, *decimal, *match:
		return true
	}
	return false
}

// TypeOf is type(v) for any value but an instance.
func (l *Dialect) TypeOf(v Value) Value {
	if record := recordOf(v); record != nil && record.Class != nil {
		return record.Class
	}
	if path := typePath(v); isType(path) {
		return l.Library.Global(path)
	}
	return unknownFrom(v)
}

func recordOf(v Value) *Record {
	if seq, ok := v.(*Seq); ok {
		record, _ := seq.Detail.(*Record)
		return record
	}
	return nil
}

// IsInstance is whether v has one of the library's types, given by its path: a Bool, or nil if that is not known.
// A value that the program's own class made is taken as that class's base, which may be empty.
func (l *Dialect) IsInstance(v Value, base, path string) Value {
	own := typePath(v)
	if _, isInstance := v.(*Instance); isInstance || base != "" {
		own = cmp.Or(base, "object")
	} else if recordOf(v) != nil {
		own = "tuple"
	}
	module, name := strings.TrimSuffix(path, "."+lastPart(path)), lastPart(path)
	if slices.Contains([]string{"collections.abc", "typing", "numbers"}, module) && hasWord(abstract, name) && own != "object" {
		path = name
	} else if !isType(path) {
		return nil
	}
	switch {
	case path == "object" || path == own:
		return Bool(true)
	case isException(own):
		return Bool(l.Extends(lastPart(own), name))
	case !isType(own):
		if _, isStream := v.(*Stream); isStream && path != "generator" {
			return Bool(hasWord(iterator, path))
		}
		return nil
	}
	return Bool(hasWord(bases[own], path))
}
