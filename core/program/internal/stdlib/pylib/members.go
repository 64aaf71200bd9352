package pylib

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l *Dialect) Member(receiver Value, name string) Value {
	switch r := receiver.(type) {
	case Str:
		if name == "decode" { // Python 2's
			return l.builtin(name, r, itself)
		}
		return l.method(r, name, stringMethods, letterMethods, operatorMethods)
	case *Seq:
		return l.seqMember(r, name)
	case *Map:
		return l.method(r, name, dictClassMethods[r.Class], dictMethods, operatorMethods)
	case Int, Bool, *value.BigInt:
		return l.method(r, name, integerMethods, arithmeticMethods)
	case Float:
		return l.method(r, name, floatMethods, arithmeticMethods)
	case Range:
		if i := slices.Index([]string{"start", "stop", "step"}, name); i >= 0 {
			return Int([]int64{r.Start, stopOf(r), r.Step}[i])
		}
		return l.method(r, name, sequenceMethods)
	case *Stream:
		return l.method(r, name, streamMethods)
	case *value.Exception:
		return exceptionMember(r, name)
	case object:
		return r.member(l, name)
	case *Unknown:
		return l.unknownMember(r, name)
	}
	return nil
}

var (
	itself           = plain("*rest **", func(c *call) Value { return c.self })
	dictClassMethods = map[string]table{"Counter": counterMethods, "OrderedDict": orderedDictMethods}

	// operatorMethods are the special methods that programs pass as functions, as in key=scores.__getitem__.
	operatorMethods = table{
		"__getitem__":  plain("key /", func(c *call) Value { return c.Index(c.at, c.self, c.args[0]) }),
		"__contains__": plain("key /", func(c *call) Value { return c.contains(c.self, c.args[0]) }),
		"__add__":      operatorMethod("+"), "__or__": operatorMethod("|"), "__and__": operatorMethod("&"),
		"__len__":  plain("", func(c *call) Value { return c.length(c.self) }),
		"__iter__": plain("", func(c *call) Value { return c.iter("iterator", c.self) }),
	}

	arithmeticMethods = table{"__add__": operatorMethod("+"), "__sub__": operatorMethod("-"), "__mul__": operatorMethod("*")}

	streamMethods = table{"__next__": nextMethod, "next": nextMethod}
	nextMethod    = plain("", func(c *call) Value { c.args = []Value{c.self, nil}; return next(c) })
)

// operatorMethod is modelled only between values of one type. For others it may give NotImplemented.
func operatorMethod(op string) *function {
	return plain("other /", func(c *call) Value {
		if typePath(c.self) != typePath(c.args[0]) {
			return nil
		}
		return c.Binary(c.at, op, c.self, c.args[0])
	})
}

func (l *Dialect) seqMember(seq *Seq, name string) Value {
	switch record := recordOf(seq); {
	case IsRow(seq):
		return l.rowMember(seq, name)
	case record != nil && slices.Contains(record.Fields, name):
		return seq.Items[slices.Index(record.Fields, name)]
	case record != nil:
		if name == "_fields" {
			return l.Convert(value.Tuple, site{Dialect: l}.strings(record.Fields))
		}
		return l.method(seq, name, recordMethods, sequenceMethods)
	case seq.Class == "ResultIterable" && name == "data":
		return value.NewList(seq.Items...)
	case seq.Class == "ResultIterable" && name == "maxindex":
		return Int(len(seq.Items))
	case seq.Class == "ResultIterable":
		return l.method(seq, name, operatorMethods)
	case seq.Class == "frozenset":
		return l.method(seq, name, frozenSetMethods, operatorMethods)
	case seq.Kind == value.Set:
		return l.method(seq, name, setMethods, frozenSetMethods, operatorMethods)
	case seq.Kind == value.Tuple:
		return l.method(seq, name, sequenceMethods, operatorMethods)
	case seq.Class == "deque" && name == "insert":
		return l.builtin(name, seq, changing("*rest", func(*call) Value { return nil }))
	case seq.Class == "deque":
		return l.method(seq, name, dequeMethods, mutableMethods, sequenceMethods)
	}
	return l.method(seq, name, mutableMethods, listMethods, sequenceMethods, operatorMethods)
}

var recordMethods = table{
	"_asdict": plain("", on(func(c *call, seq *Seq) Value {
		dict := c.NewMap()
		for i, field := range recordOf(seq).Fields {
			c.Put(dict, Str(field), seq.Items[i])
		}
		return dict
	})),
	"_replace": plain("**", on(func(c *call, seq *Seq) Value {
		changed := c.shallowCopy(seq).(*Seq)
		for _, arg := range c.keywords() {
			i := slices.Index(recordOf(seq).Fields, arg.Name)
			if i < 0 {
				return c.raise("ValueError", "Got unexpected field names: ['%s']", arg.Name)
			}
			changed.Items[i] = arg.Value
		}
		return changed
	})),
}

func (l *Dialect) unknownMember(u *Unknown, name string) Value {
	_, likelyText := u.Guess.(Str)
	switch {
	case name == "shape" && u.Shape != nil:
		return u.Shape
	case name == "shape" && u.Exact:
		return &Unknown{Guess: tuple(Int(u.Length))}
	case u.Library != "":
		return nil
	case (likelyText || u.Settle != nil || u.FromArguments) && name != "join" && name != "format":
		return l.method(u, name, unknownMethods, stringMethods, letterMethods)
	}
	return l.method(u, name, unknownMethods)
}

// resize changes an unknown list, whose length is then no longer certain.
var resize = plain("*rest **", func(c *call) Value {
	if u, ok := c.self.(*Unknown); ok {
		u.Exact = false
	}
	return nil
})

var unknownMethods = table{
	"get": settingOrDefault, "append": resize, "extend": resize, "insert": resize, "pop": resize, "remove": resize, "clear": resize,
}

const (
	ofNumbers  = "real imag conjugate as_integer_ratio is_integer "
	ofIntegers = ofNumbers + "numerator denominator bit_length bit_count to_bytes"
	ofLists    = "append clear copy count extend index insert pop remove reverse "
	ofSets     = "copy difference intersection isdisjoint issubset issuperset symmetric_difference union "
	ofDicts    = "clear copy get items keys pop popitem setdefault update values has_key "
	ofDates    = "year month day ctime isocalendar isoformat isoweekday replace strftime timetuple toordinal weekday "
)

// attributes lists all that the values of a type have, whether modelled or not, apart from the special ones.
var attributes = map[string]string{
	"NoneType": "", "map": "", "filter": "", "zip": "", "enumerate": "", "itertools.chain": "", "list_iterator": "",
	"generator": "send throw close gi_frame", "range": "count index start stop step",
	"int": ofIntegers, "bool": ofIntegers, "float": ofNumbers + "hex",
	"str": `capitalize casefold center count encode endswith expandtabs find format format_map index isalnum isalpha isascii
		isdecimal isdigit isidentifier islower isnumeric isprintable isspace istitle isupper join ljust lower lstrip partition
		removeprefix removesuffix replace rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase
		title translate upper zfill decode`,
	"tuple": "count index", "list": ofLists + "sort", "collections.deque": ofLists + "appendleft extendleft maxlen popleft rotate",
	"frozenset": ofSets,
	"set":       ofSets + "add clear difference_update discard intersection_update pop remove symmetric_difference_update update",
	"dict":      ofDicts, "collections.defaultdict": ofDicts + "default_factory", "collections.OrderedDict": ofDicts + "move_to_end",
	"collections.Counter": ofDicts + "elements most_common subtract total",
	"dict_keys":           "isdisjoint mapping", "dict_items": "isdisjoint mapping", "dict_values": "mapping",
	"datetime.date":      ofDates,
	"datetime.datetime":  ofDates + "hour minute second microsecond tzinfo fold astimezone date dst time timestamp timetz tzname utcoffset utctimetuple",
	"datetime.timedelta": "days seconds microseconds total_seconds",

	"pyspark.resultiterable.ResultIterable": "data index maxindex",
}

// Lacks reports whether it is certain that v, for which Member found nothing, has no attribute of a name.
func Lacks(v Value, name string) bool {
	all, listed := attributes[typePath(v)]
	if recordOf(v) != nil {
		all, listed = "_make _field_defaults", true
	}
	const ofClasses = "fromkeys from_bytes fromhex now today utcnow strptime fromtimestamp fromisoformat fromisocalendar utcfromtimestamp fromordinal combine min max resolution"
	isOfClass := hasWord(ofClasses, name) && (isNumber(v) && name[0] == 'f' || isDict(v) && name == "fromkeys" || strings.HasPrefix(typePath(v), "datetime"))
	return listed && !isOwn(v) && !hasWord(all, name) && !isOfClass && !strings.HasPrefix(name, "__")
}

// RaiseNoAttribute throws the error for an attribute that v lacks.
func (l *Dialect) RaiseNoAttribute(at vocab.Span, v Value, name string) {
	site{l, at}.raise("AttributeError", "'%s' object has no attribute '%s'", TypeName(v), name)
}

// RejectAssignment throws if it is certain that an attribute of v cannot be set.
func (l *Dialect) RejectAssignment(at vocab.Span, v Value, name string) {
	if record := recordOf(v); record != nil && slices.Contains(record.Fields, name) {
		site{l, at}.raise("AttributeError", "can't set attribute")
	} else if dict, ok := v.(*Map); ok && name == "default_factory" {
		l.Lose(dict)
	} else if Lacks(v, name) && !isCounter(v) && record == nil {
		l.RaiseNoAttribute(at, v, name)
	}
}

// Unpack checks that v has an item for each of count names, of which one may be starred, and returns them as a collection.
func (l *Dialect) Unpack(at vocab.Span, v Value, count int, starred bool) Value {
	s := site{l, at}
	if seq, ok := v.(*Seq); ok && seq.Lost == nil && len(seq.Items) == count {
		return v
	}
	if v == (None{}) || isNumber(v) {
		return s.raise("TypeError", "cannot unpack non-iterable %s object", TypeName(v))
	}
	v = l.Force(s.iterable(v))
	switch length, known := value.Len(v); {
	case !known:
	case starred && length < int64(count-1):
		s.raise("ValueError", "not enough values to unpack (expected at least %d, got %d)", count-1, length)
	case !starred && length < int64(count):
		s.raise("ValueError", "not enough values to unpack (expected %d, got %d)", count, length)
	case !starred && length > int64(count):
		s.raise("ValueError", "too many values to unpack (expected %d)", count)
	}
	return v
}
