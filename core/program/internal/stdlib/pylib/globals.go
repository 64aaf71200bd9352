package pylib

import (
	"cmp"
	"math"
	"strings"
)

// modules has the functions of each module, by the rest of their paths.
var modules = map[string][]table{
	"":       {builtins, numberFunctions, iteratorFunctions, fileFunctions},
	"bisect": {bisectModule}, "calendar": {calendarModule}, "collections": {collectionsModule}, "copy": {copyModule},
	"csv": {csvModule}, "datetime": {datetimeModule}, "decimal": {decimalModule}, "functools": {functoolsModule},
	"hashlib": {hashlibModule}, "heapq": {heapqModule}, "io": {ioModule}, "itertools": {itertoolsModule}, "json": {jsonModule},
	"math": {mathModule}, "numpy": {numpyModule}, "operator": {operatorModule}, "os": {osModule}, "pathlib": {pathlibModule},
	"pprint": {pprintModule}, "random": {randomModule}, "re": {reModule}, "statistics": {statisticsModule},
	"string": {stringModule}, "zlib": {zlibModule}, "argparse": {argparseModule}, "urllib": {urllibModule},
}

// aliases are other names for the same thing, most of them Python 2's.
var aliases = map[string]string{
	"long": "int", "unicode": "str", "basestring": "str", "xrange": "range", "reduce": "functools.reduce", "StringIO.StringIO": "io.StringIO",
	"io.open": "open",
	"IOError": "OSError", "EnvironmentError": "OSError", "json.JSONDecodeError": "json.decoder.JSONDecodeError",
	"typing.Counter": "collections.Counter", "typing.OrderedDict": "collections.OrderedDict",
}

var constants = map[string]Value{
	"__name__": Str("__main__"), "NotImplemented": notImplemented,
	"sys.maxsize": Int(math.MaxInt64), "sys.stdout": stdout, "sys.stderr": stderr,
	"sys.float_info.max": Float(math.MaxFloat64), "sys.float_info.min": Float(0x1p-1022), "sys.float_info.epsilon": Float(0x1p-52),
	"os.sep": Str("/"), "os.path.sep": Str("/"), "os.linesep": Str("\n"),
	"math.pi": Float(math.Pi), "math.e": Float(math.E), "math.tau": Float(2 * math.Pi), "math.inf": Float(math.Inf(1)), "math.nan": Float(math.NaN()),
	"string.ascii_lowercase": Str(lowercase), "string.ascii_uppercase": Str(uppercase), "string.ascii_letters": Str(lowercase + uppercase),
	"string.digits": Str(digits), "string.hexdigits": Str(digits + "abcdefABCDEF"), "string.punctuation": Str(punctuation),
	"string.whitespace": Str(whitespace), "string.printable": Str(digits + lowercase + uppercase + punctuation + whitespace),
	"csv.QUOTE_MINIMAL": Int(quoteMinimal), "csv.QUOTE_ALL": Int(quoteAll), "csv.QUOTE_NONNUMERIC": Int(quoteNonNumeric), "csv.QUOTE_NONE": Int(quoteNone),
	"datetime.timezone.utc": zone(0), "datetime.UTC": zone(0),
	"datetime.datetime.min": moment{class: "datetime", wall: -62135596800_000000}, "datetime.datetime.max": moment{class: "datetime", wall: 253402300799_999999},
	"datetime.date.min": moment{class: "date", wall: -62135596800_000000}, "datetime.date.max": moment{class: "date", wall: 253402214400_000000},
}

func (l *Dialect) Global(path string) Value {
	path = strings.TrimPrefix(path, "builtins.")
	path = cmp.Or(aliases[path], path)
	if path == "sys.argv" {
		return l.Machine.Arguments()
	}
	if l.globals[path] == nil {
		l.globals[path] = l.find(path)
	}
	return l.globals[path]
}

func (l *Dialect) find(path string) Value {
	if v := constant(path); v != nil {
		return v
	}
	module, member, _ := strings.Cut(path, ".")
	if modules[module] == nil {
		module, member = "", path
	}
	for _, t := range modules[module] {
		if f := t[member]; f != nil {
			found := l.builtin(path, nil, f)
			found.ByName = path == "assert"
			return found
		}
	}
	switch owner, name := strings.TrimSuffix(path, "."+lastPart(path)), lastPart(path); {
	case isException(path):
		return l.builtin(path, nil, exceptionType(path))
	case isType(path):
		return l.builtin(path, nil, plain("*rest **", func(*call) Value { return nil }))
	case name == "__name__" && owner != path && l.Global(owner) != nil:
		return Str(lastPart(owner))
	case isType(owner) && !hasWord(attributes[owner], name) && operatorMethods[name] == nil && arithmeticMethods[name] == nil:
		return &Unknown{} // such as datetime.now. The evaluator takes any other for a method, as in map(str.upper, words).
	}
	return nil
}

func constant(path string) Value {
	module, name, _ := strings.Cut(path, ".")
	switch {
	case module == "decimal" && hasWord(roundings, name):
		return Str(name)
	case module == "calendar" && (name == "month_name" || name == "day_name"):
		return names(map[string][]string{"month_name": monthNames, "day_name": dayNames}[name])
	case module == "calendar" && (name == "month_abbr" || name == "day_abbr"):
		return names(shortened(map[string][]string{"month_abbr": monthNames, "day_abbr": dayNames}[name]))
	case module == "re":
		for _, f := range patternFlags {
			if name == f.short || name == f.long {
				return f.number
			}
		}
	}
	return constants[path]
}
