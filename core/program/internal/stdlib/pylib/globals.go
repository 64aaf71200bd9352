package pylib

import (
	"math"
	"slices"
	"sort"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (l dialect) Global(path string) Value {
	module, member, _ := strings.Cut(path, ".")
	switch {
	case path == "__name__":
		return Str("__main__")
	case path == "sys.argv":
		return l.Machine.Arguments()
	case path == "sys.maxsize":
		return Int(math.MaxInt64)
	case path == "math.inf":
		return Float(math.Inf(1))
	case path == "math.pi":
		return Float(math.Pi)
	case module == "math":
		return l.Find(member, nil, pythonMath, mathFunctions)
	case path == "string.ascii_lowercase":
		return Str("abcdefghijklmnopqrstuvwxyz")
	case path == "string.ascii_uppercase":
		return Str("ABCDEFGHIJKLMNOPQRSTUVWXYZ")
	case module == "numpy":
		return l.Find(member, nil, numpy)
	case module == "itertools":
		return l.Find(member, nil, itertools)
	case module == "operator" && pythonOperators[member] != "":
		return l.Builtin(path, nil, func(c call) Value { return c.Operate(pythonOperators[member], c.Nth(0), c.Nth(1)) })
	}
	return l.Find(path, nil, pythonBuiltins, pythonModules)
}

var pythonOperators = map[string]string{"add": "+", "sub": "-", "mul": "*", "truediv": "/", "floordiv": "//", "mod": "%", "or_": "|", "and_": "&"}

var pythonMath = table{"ceil": rounding(math.Ceil), "floor": rounding(math.Floor), "fabs": floating(math.Abs)}

func constructor(kind value.Kind) function {
	return func(c call) Value {
		made := c.Convert(kind, c.Or(0, "", value.NewList()))
		if u, ok := made.(*Unknown); ok && u.Type.Name == "Range" {
			return &Unknown{Length: u.Length} // a list, which PySpark does not treat as it does a range
		}
		return made
	}
}

var pythonRange = stdlib.Ranged(stdlib.Pure(func(in operands) Value {
	if len(in) == 1 {
		in = operands{Int(0), in[0]}
	}
	return stdlib.Counting(in, false)
}))

func pythonExtreme(greatest bool) function {
	return func(c call) Value {
		among := c.Nth(0)
		if items := c.Positional(); len(items) > 1 {
			among = value.NewList(items...)
		}
		return c.Extreme(among, c.Value(-1, "key"), greatest)
	}
}

func pythonSorted(c call, collection Value) Value {
	reverse, known := c.Truth(c.Or(-1, "reverse", Bool(false))).(Bool)
	if !known {
		c.Machine.Forget(c.Span, collection)
		return stdlib.SameLength(collection)
	}
	return c.Sorted(collection, c.Value(-1, "key"), bool(reverse))
}

func pythonDict(c call) Value {
	dict := c.NewMap()
	update(c, dict)
	return value.Current(dict)
}

// update puts the call's arguments in dict, as dict() and dict.update() do.
func update(c call, dict *Map) {
	for _, arg := range c.Args {
		if arg.Name == "" {
			c.PutAll(dict, arg.Value)
		} else {
			c.Put(dict, Str(arg.Name), arg.Value)
		}
	}
}

func pythonText(c call) Value { return c.Text(c.Span, c.Or(0, "", Str(""))) }

func pythonReduce(c call) Value { return c.FoldWith(c.Nth(1), c.Value(2, "initial"), c.Nth(0)) }

var pythonBuiltins = table{
	"print": printText("\n"), "assert": stdlib.Check("AssertionError"),
	"int": toInt, "long": toInt, "float": toFloat, "abs": absolute, "round": rounding(math.RoundToEven),
	"str": pythonText, "unicode": pythonText,
	"repr": func(c call) Value { return dialect{c.Library}.show(c.Span, c.Nth(0), 1) },
	"bool": func(c call) Value { return c.Truth(c.Or(0, "", Bool(false))) },
	"pow":  func(c call) Value { return c.Binary(c.Span, "**", c.Nth(0), c.Nth(1)) },
	"divmod": func(c call) Value {
		return value.NewTuple(c.Binary(c.Span, "//", c.Nth(0), c.Nth(1)), c.Binary(c.Span, "%", c.Nth(0), c.Nth(1)))
	},
	"chr": stdlib.Pure(func(in operands) Value {
		if code, ok := in.Integer(0); ok {
			return Str(rune(code))
		}
		return nil
	}),
	"ord": stdlib.Pure(func(in operands) Value {
		if text, _ := in.Text(0); text != "" {
			return Int([]rune(text)[0])
		}
		return nil
	}),

	"list": constructor(value.List), "tuple": constructor(value.Tuple), "iter": constructor(value.Iterator),
	"set": constructor(value.Set), "frozenset": constructor(value.Set), "dict": pythonDict,
	"range": pythonRange, "xrange": pythonRange,
	"len": func(c call) Value {
		if n := c.Invoke(c.Span, c.Nth(0), "__len__"); n != nil {
			return n
		}
		if c.Nth(0).TypeName() == "RDD" {
			c.Fail(vocab.Say("program.rddLength"))
		}
		return stdlib.Length(c.Nth(0))
	},
	"sum": func(c call) Value { return c.Total("+", c.Nth(0), c.Or(1, "start", Int(0))) },
	"max": pythonExtreme(true), "min": pythonExtreme(false), "reduce": pythonReduce,
	"any":      func(c call) Value { return c.Search(c.Nth(0), true, stdlib.Itself) },
	"all":      func(c call) Value { return c.Unary("!", c.Search(c.Nth(0), false, stdlib.Itself)) },
	"sorted":   func(c call) Value { return pythonSorted(c, c.Nth(0)) },
	"reversed": func(c call) Value { return c.Reversed(c.Nth(0)) },
	"zip":      func(c call) Value { return c.Zipped(c.Positional()...) },
	"enumerate": func(c call) Value {
		return c.Numbered(c.Nth(0), c.Or(1, "start", Int(0)), func(position, item Value) Value { return value.NewTuple(position, item) })
	},
	"map": func(c call) Value {
		inputs := c.Positional()
		if len(inputs) <= 2 {
			return c.LazilyMapped(c.Nth(1), c.Test)
		}
		return c.LazilyMapped(c.Zipped(inputs[1:]...), func(row Value) Value {
			args, _ := c.Items(row)
			return c.Do(c.Nth(0), args...)
		})
	},
	"filter": func(c call) Value {
		if (c.Nth(0) == None{}) {
			return c.LazilyFiltered(c.Nth(1), stdlib.Itself)
		}
		return c.LazilyFiltered(c.Nth(1), c.Test)
	},
	"next": func(c call) Value {
		switch c.Self = c.Nth(0); c.Self.(type) {
		case *value.Stream:
			return stdlib.NextOfStream(c, func() Value {
				if len(c.Args) < 2 {
					c.Throw(c.Span, "StopIteration", "")
				}
				return c.Nth(1)
			})
		case *Seq:
			if c.Size() == 0 {
				return c.Nth(1)
			}
			return takeFirst(c)
		}
		return nil
	},
	"vars": func(c call) Value {
		if parsed, ok := c.Nth(0).(*namespace); ok {
			return parsed.Map
		}
		return nil
	},
}

// settingOrDefault is an unknown setting whose default is given after its name.
func settingOrDefault(c call) Value { return stdlib.OrElse(c.Self, c.Value(1, "default")) }

func changesFirstArgument(c call) Value {
	c.Become(c.Nth(0), &Unknown{})
	return &Unknown{}
}

var pythonModules = table{
	"functools.reduce": pythonReduce,
	"functools.partial": func(first call) Value {
		if len(first.Args) == 0 {
			return nil
		}
		return first.Builtin("", nil, func(c call) Value {
			whole := *c.Call
			whole.Args = slices.Concat(first.Args[1:], c.Args)
			sort.SliceStable(whole.Args, func(i, j int) bool { return whole.Args[i].Name == "" && whole.Args[j].Name != "" })
			return c.Machine.Call(first.Nth(0), &whole)
		})
	},
	"operator.itemgetter": func(first call) Value {
		if len(first.Args) != 1 {
			return nil
		}
		return first.Builtin("", nil, func(c call) Value { return c.Index(c.Span, c.Nth(0), first.Nth(0)) })
	},

	"collections.OrderedDict": pythonDict, "collections.deque": deque,
	"collections.defaultdict": func(c call) Value {
		if len(c.Args) != 1 {
			return nil
		}
		return &Map{Default: c.Nth(0), Born: c.Machine.Now()}
	},
	"dict.fromkeys": func(c call) Value {
		return c.MapOf(c.LazilyMapped(c.Nth(0), func(key Value) Value { return value.NewTuple(key, c.Or(1, "", None{})) }))
	},
	"copy.copy": func(c call) Value {
		if c.Self = c.Nth(0); !stdlib.IsCollection(c.Self) {
			return nil
		}
		return shallowCopy(c)
	},

	"os.getenv": settingOrDefault, "os.environ.get": settingOrDefault,
	"os.path.join":     func(c call) Value { return dialect{c.Library}.joined(c.Span, c.Positional(), Str("/"), 0) },
	"os.path.abspath":  func(c call) Value { return stdlib.OrElse(nil, c.Nth(0)) },
	"os.path.basename": stdlib.MapText(baseName),
	// A path is only a name, so a string serves for one.
	"pathlib.Path": func(c call) Value { return dialect{c.Library}.joined(c.Span, c.Positional(), Str("/"), 0) },

	"random.shuffle": func(c call) Value {
		c.Machine.Forget(c.Span, c.Nth(0))
		c.Become(c.Nth(0), stdlib.SameLength(c.Nth(0)))
		return None{}
	},
	"random.sample": func(c call) Value {
		c.Machine.Forget(c.Span, c.Nth(0))
		return stdlib.SameLength(c.UpTo(c.Or(1, "k", &Unknown{})))
	},
	"heapq.heappush": changesFirstArgument, "heapq.heappop": changesFirstArgument, "heapq.heapify": changesFirstArgument,
	"bisect.insort": changesFirstArgument,

	"argparse.ArgumentParser": func(c call) Value { return &parser{library: c.Library} },
}

func deque(c call) Value {
	queue := &Seq{Born: c.Machine.Now()}
	switch most := c.Or(1, "maxlen", None{}).(type) {
	case Int:
		queue.Most = int(min(most, Int(c.MaxItems())))
	case *Unknown:
		return nil
	}
	c.Extend(c.Span, queue, c.Or(0, "iterable", value.NewList()))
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
			c.Each(shorter, func(row Value) {
				c.Each(factor, func(item Value) { emit(c.Binary(c.Span, ":+", row, item)) })
			})
		})
	}
	return rows
}

func shallowCopy(c call) Value {
	if dict, ok := c.Self.(*Map); ok {
		return c.CopyOf(dict)
	}
	return c.Convert(value.KindOf(c.Self), c.Self)
}
