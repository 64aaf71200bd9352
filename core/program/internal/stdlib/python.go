package stdlib

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l *Library) pythonGlobal(path string) Value {
	module, member, _ := strings.Cut(path, ".")
	switch {
	case path == "__name__":
		return Str("__main__")
	case path == "sys.argv":
		return l.machine.Arguments()
	case path == "sys.maxsize":
		return Int(math.MaxInt64)
	case path == "math.inf":
		return Float(math.Inf(1))
	case path == "math.pi":
		return Float(math.Pi)
	case module == "math":
		return l.find(member, nil, pythonMath, mathFunctions)
	case path == "string.ascii_lowercase":
		return Str("abcdefghijklmnopqrstuvwxyz")
	case path == "string.ascii_uppercase":
		return Str("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	case module == "numpy":
		return l.find(member, nil, numpy)
	case module == "itertools":
		return l.find(member, nil, itertools)
	case module == "operator" && pythonOperators[member] != "":
		return l.builtin(path, nil, func(c call) Value { return c.operate(pythonOperators[member], c.arg(0), c.arg(1)) })
	}
	return l.find(path, nil, pythonBuiltins, pythonModules)
}

var pythonOperators = map[string]string{"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "or_": "|", "and_": "&"}

var pythonMath = table{"ceil": rounding(math.Ceil), "floor": rounding(math.Floor), "fabs": floating(math.Abs)}

func constructor(kind value.Kind) function {
	return func(c call) Value {
		made := c.Convert(kind, c.or(0, "", value.NewList()))
		if u, ok := made.(*Unknown); ok && u.Type.Name == "Range" {
			return &Unknown{Length: u.Length} // a list, which PySpark does not treat as it does a range
		}
		return made
	}
}

var pythonRange = ranged(pure(func(in operands) Value {
	if len(in) == 1 {
		in = operands{Int(0), in[0]}
	}
	return counting(in, false)
}))

func pythonExtreme(greatest bool) function {
	return func(c call) Value {
		among := c.arg(0)
		if items := c.Positional(); len(items) > 1 {
			among = value.NewList(items...)
		}
		return c.extreme(among, c.Value(-1, "key"), greatest)
	}
}

func pythonSorted(c call, collection Value) Value {
	reverse, known := c.Truth(c.or(-1, "reverse", Bool(false))).(Bool)
	if !known {
		c.machine.Forget(c.Span, collection)
		return sameLength(collection)
	}
	return c.sorted(collection, c.Value(-1, "key"), bool(reverse))
}

func pythonDict(c call) Value {
	dict := c.newMap()
	c.update(dict)
	return value.Current(dict)
}

// update puts the call's arguments in dict, as dict() and dict.update() do.
func (c call) update(dict *Map) {
	for _, arg := range c.Args {
		if arg.Name == "" {
			c.putAll(dict, arg.Value)
		} else {
			c.put(dict, Str(arg.Name), arg.Value)
		}
	}
}

func pythonText(c call) Value { return c.Text(c.Span, c.or(0, "", Str(""))) }

func pythonReduce(c call) Value { return c.foldWith(c.arg(1), c.Value(2, "initial"), c.arg(0)) }

func itself(item Value) Value { return item }

var pythonBuiltins = table{
	"print": printText, "assert": check("AssertionError"),
	"int": toInt, "long": toInt, "float": toFloat, "abs": absolute, "round": rounding(math.RoundToEven),
	"str": pythonText, "unicode": pythonText,
	"repr": func(c call) Value { return c.show(c.Span, c.arg(0), 1) },
	"bool": func(c call) Value { return c.Truth(c.or(0, "", Bool(false))) },
	"pow":  func(c call) Value { return c.Binary(c.Span, "**", c.arg(0), c.arg(1)) },
	"divmod": func(c call) Value {
		return value.NewTuple(c.Binary(c.Span, "//", c.arg(0), c.arg(1)), c.Binary(c.Span, "%", c.arg(0), c.arg(1)))
	},
	"chr": pure(func(in operands) Value {
		if code, ok := in.integer(0); ok {
			return Str(rune(code))
		}
		return nil
	}),
	"ord": pure(func(in operands) Value {
		if text, _ := in.text(0); text != "" {
			return Int([]rune(text)[0])
		}
		return nil
	}),

	"list": constructor(value.List), "tuple": constructor(value.Tuple), "iter": constructor(value.Iterator),
	"set": constructor(value.Set), "frozenset": constructor(value.Set), "dict": pythonDict,
	"range": pythonRange, "xrange": pythonRange,
	"len": func(c call) Value {
		if n := c.Invoke(c.Span, c.arg(0), "__len__"); n != nil {
			return n
		}
		if c.arg(0).TypeName() == "RDD" {
			c.Fail(vocab.Say("program.rddLength"))
		}
		return length(c.arg(0))
	},
	"sum": func(c call) Value { return c.total("+", c.arg(0), c.or(1, "start", Int(0))) },
	"max": pythonExtreme(true), "min": pythonExtreme(false), "reduce": pythonReduce,
	"any":      func(c call) Value { return c.search(c.arg(0), true, itself) },
	"all":      func(c call) Value { return c.Unary("!", c.search(c.arg(0), false, itself)) },
	"sorted":   func(c call) Value { return pythonSorted(c, c.arg(0)) },
	"reversed": func(c call) Value { return c.reversed(c.arg(0)) },
	"zip":      func(c call) Value { return c.zipped(c.Positional()...) },
	"enumerate": func(c call) Value {
		return c.numbered(c.arg(0), c.or(1, "start", Int(0)), func(position, item Value) Value { return value.NewTuple(position, item) })
	},
	"map": func(c call) Value {
		inputs := c.Positional()
		if len(inputs) <= 2 {
			return c.lazilyMapped(c.arg(1), c.test)
		}
		return c.lazilyMapped(c.zipped(inputs[1:]...), func(row Value) Value {
			args, _ := c.Items(row)
			return c.apply(c.arg(0), args...)
		})
	},
	"filter": func(c call) Value {
		if (c.arg(0) == None{}) {
			return c.lazilyFiltered(c.arg(1), itself)
		}
		return c.lazilyFiltered(c.arg(1), c.test)
	},
	"next": func(c call) Value {
		switch c.self = c.arg(0); c.self.(type) {
		case *value.Stream:
			return nextOfStream(c)
		case *Seq:
			if c.size() == 0 {
				return c.arg(1)
			}
			return takeFirst(c)
		}
		return nil
	},
	"vars": func(c call) Value {
		if parsed, ok := c.arg(0).(*namespace); ok {
			return parsed.Map
		}
		return nil
	},
}

// settingOrDefault is an unknown setting whose default is given after its name.
func settingOrDefault(c call) Value { return orElse(c.self, c.Value(1, "default")) }

func changesFirstArgument(c call) Value {
	c.become(c.arg(0), &Unknown{})
	return &Unknown{}
}

var pythonModules = table{
	"functools.reduce": pythonReduce,
	"functools.partial": func(first call) Value {
		if len(first.Args) == 0 {
			return nil
		}
		return first.builtin("", nil, func(c call) Value {
			whole := *c.Call
			whole.Args = slices.Concat(first.Args[1:], c.Args)
			sort.SliceStable(whole.Args, func(i, j int) bool { return whole.Args[i].Name == "" && whole.Args[j].Name != "" })
			return c.machine.Call(first.arg(0), &whole)
		})
	},
	"operator.itemgetter": func(first call) Value {
		if len(first.Args) != 1 {
			return nil
		}
		return first.builtin("", nil, func(c call) Value { return c.Index(c.Span, c.arg(0), first.arg(0)) })
	},

	"collections.OrderedDict": pythonDict, "collections.deque": deque,
	"collections.defaultdict": func(c call) Value {
		if len(c.Args) != 1 {
			return nil
		}
		return &Map{Default: c.arg(0), Born: c.machine.Now()}
	},
	"dict.fromkeys": func(c call) Value {
		return c.MapOf(c.lazilyMapped(c.arg(0), func(key Value) Value { return value.NewTuple(key, c.or(1, "", None{})) }))
	},
	"copy.copy": func(c call) Value {
		if c.self = c.arg(0); !isCollection(c.self) {
			return nil
		}
		return shallowCopy(c)
	},

	"os.getenv": settingOrDefault, "os.environ.get": settingOrDefault,
	"os.path.join":     func(c call) Value { return c.joined(c.Span, c.Positional(), Str("/"), 0) },
	"os.path.abspath":  func(c call) Value { return orElse(nil, c.arg(0)) },
	"os.path.basename": mapText(baseName),
	// A path is only a name, so a string serves for one.
	"pathlib.Path": func(c call) Value { return c.joined(c.Span, c.Positional(), Str("/"), 0) },

	"random.shuffle": func(c call) Value {
		c.machine.Forget(c.Span, c.arg(0))
		c.become(c.arg(0), sameLength(c.arg(0)))
		return None{}
	},
	"random.sample": func(c call) Value {
		c.machine.Forget(c.Span, c.arg(0))
		return sameLength(c.upTo(c.or(1, "k", &Unknown{})))
	},
	"heapq.heappush": changesFirstArgument, "heapq.heappop": changesFirstArgument, "heapq.heapify": changesFirstArgument,
	"bisect.insort": changesFirstArgument,

	"argparse.ArgumentParser": func(c call) Value { return &parser{library: c.Library} },
}

func deque(c call) Value {
	queue := &Seq{Born: c.machine.Now()}
	switch most := c.or(1, "maxlen", None{}).(type) {
	case Int:
		queue.Most = int(min(most, maxItems))
	case *Unknown:
		return nil
	}
	c.extend(c.Span, queue, c.or(0, "iterable", value.NewList()))
	return value.Current(queue)
}

func baseName(path string) string { return path[strings.LastIndex(path, "/")+1:] }

func product(c call) Value {
	factors := c.Positional()
	if c.Value(-1, "repeat") != nil {
		return nil
	}
	var rows Value = value.NewList(value.NewTuple())
	for _, factor := range factors {
		factor, shorter := c.Force(factor), rows
		rows = c.Collect(value.List, func(emit func(Value)) {
			c.each(shorter, func(row Value) {
				c.each(factor, func(item Value) { emit(c.Binary(c.Span, ":+", row, item)) })
			})
		})
	}
	return rows
}

func shallowCopy(c call) Value {
	if dict, ok := c.self.(*Map); ok {
		return c.copyOf(dict)
	}
	return c.Convert(value.KindOf(c.self), c.self)
}
