package scalalib

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// scalaPackages hold nothing that needs telling apart, so a path is looked up without them.
var scalaPackages = []string{"java.lang.", "java.util.", "scala.", "collection.", "mutable.", "immutable.", "util.", "Predef.", "Console.", "System.out."}

func (l dialect) Global(path string) Value {
	java := strings.HasPrefix(path, "java.")
	for _, prefix := range scalaPackages {
		path = strings.TrimPrefix(path, prefix)
	}
	owner, member, _ := strings.Cut(path, ".")
	if kind, ok := scalaCollections[owner]; ok {
		return l.factory(owner, kind, member)
	}
	if constant, ok := scalaConstants[path]; ok {
		return constant
	}
	switch {
	case path == "None" || path == "Option.empty":
		return value.NewOption()
	case path == "Nil":
		return value.NewList()
	case owner == "math" || owner == "Math":
		return takingArguments(l.Find(member, nil, scalaMath, mathFunctions), member != "random")
	case path == "Properties", java && strings.HasSuffix(path, "Map"):
		return l.Builtin(path, nil, func(call) Value { return &Map{Java: true, Born: l.Machine.Now()} })
	case path == "ThreadLocal", path == "concurrent.atomic.AtomicReference":
		return l.Builtin(path, nil, func(c call) Value { return c.Make(value.Buffer, []Value{c.Or(0, "", None{})}) })
	case strings.HasSuffix(owner, "Map") && (member == "" || member == "empty"):
		return takingArguments(l.Builtin(path, nil, func(c call) Value { return c.MapOf(value.NewList(c.Positional()...)) }), member == "")
	}
	return takingArguments(l.Find(path, nil, scalaFunctions), path != "Random.nextDouble")
}

// takingArguments keeps a function from being called where it is only named, as in foreach(println).
func takingArguments(v Value, needs bool) Value {
	if builtin, ok := v.(*value.Builtin); ok {
		builtin.NeedsArguments = needs
	}
	return v
}

var scalaConstants = map[string]Value{
	"Int.MaxValue": Int(math.MaxInt32), "Int.MinValue": Int(math.MinInt32), "Integer.MAX_VALUE": Int(math.MaxInt32),
	"Long.MaxValue": Int(math.MaxInt64), "Long.MinValue": Int(math.MinInt64),
	"Double.MaxValue": Float(math.MaxFloat64), "Double.MinValue": Float(-math.MaxFloat64),
	"Double.PositiveInfinity": Float(math.Inf(1)), "Double.NegativeInfinity": Float(math.Inf(-1)),
	"math.Pi": Float(math.Pi), "Math.PI": Float(math.Pi),
}

var scalaMath = table{
	"abs": absolute, "ceil": floating(math.Ceil), "floor": floating(math.Floor), "round": scalaRound,
	"random": stdlib.Typed("Double", stdlib.Unknowable),
	"max":    func(c call) Value { return c.Extreme(value.NewList(c.Positional()...), nil, true) },
	"min":    func(c call) Value { return c.Extreme(value.NewList(c.Positional()...), nil, false) },
}

var scalaRound = rounding(func(x float64) float64 { return math.Floor(x + 0.5) })

var scalaFunctions = table{
	"println": printText("\n"), "print": printText(""),
	"printf": func(c call) Value { return None{} },
	"assert": stdlib.Check("AssertionError"), "assume": stdlib.Check("AssertionError"), "require": stdlib.Check("IllegalArgumentException"),
	"sys.error": func(c call) Value { c.Machine.Throw(c.Span, "RuntimeException", ""); return nil },
	"Try":       scalaTry, "identity": stdlib.FirstArg, "locally": stdlib.FirstArg,
	"Some": func(c call) Value { return value.NewOption(c.Tupled()) },
	"Option": func(c call) Value {
		if v := c.Nth(0); value.IsUnknown(v) {
			return stdlib.OrElse(v, nil)
		} else if v != (None{}) {
			return value.NewOption(v)
		}
		return value.NewOption()
	},
	"Option.when": func(first call) Value {
		second := first.Then(func(c call) Value {
			return c.Machine.When(c.Span, first.Nth(0), func() Value { return value.NewOption(c.Do(c.Nth(0))) }, func() Value { return value.NewOption() })
		})
		second.ByName = true
		return second
	},
	"Left": wrapper("Left"), "Right": wrapper("Right"), "Success": wrapper("Success"), "Failure": wrapper("Failure"),
	"Function.chain": func(first call) Value {
		return first.Then(func(c call) Value {
			return c.Fold(first.Nth(0), c.Nth(0), func(v, f Value) Value { return c.Do(f, v) })
		})
	},
	"Using.resource": func(first call) Value {
		return first.Then(func(c call) Value { return c.Do(c.Nth(0), first.Nth(0)) })
	},
	"Using": func(first call) Value {
		return first.Then(func(c call) Value { return wrap("Success", c.Do(c.Nth(0), first.Nth(0))) })
	},
	"Tuple2": call.Tupled, "Tuple3": call.Tupled,
	"Range":            stdlib.Ranged(stdlib.Pure(func(in operands) Value { return stdlib.Counting(in, false) })),
	"Range.inclusive":  stdlib.Ranged(stdlib.Pure(func(in operands) Value { return stdlib.Counting(in, true) })),
	"Integer.parseInt": toInt, "Integer.valueOf": toInt, "Long.parseLong": toInt, "Double.parseDouble": toFloat,
	"Random.nextDouble": stdlib.Typed("Double", stdlib.Unknowable), "Random.nextInt": stdlib.Typed("Int", stdlib.Unknowable),
	"Random.shuffle": func(c call) Value { c.Machine.Forget(c.Span, c.Nth(0)); return stdlib.SameLength(c.Nth(0)) },
}

var scalaCollections = map[string]value.Kind{
	"Seq": value.List, "List": value.List, "Array": value.List, "Vector": value.List, "IndexedSeq": value.List,
	"Iterable": value.List, "ArraySeq": value.List, "Iterator": value.Iterator, "LazyList": value.List, "Stream": value.List,
	"ArrayBuffer": value.Buffer, "ListBuffer": value.Buffer, "Buffer": value.Buffer, "Queue": value.Buffer, "ArrayList": value.Buffer,
	"Stack": value.Buffer, "ArrayDeque": value.Buffer, "LinkedList": value.Buffer,
	"Set": value.Set, "HashSet": value.Set, "LinkedHashSet": value.Set,
}

// factory finds a member of a collection's companion, such as Seq.fill. The empty name is apply.
func (l dialect) factory(owner string, kind value.Kind, member string) Value {
	made := func(f function) Value {
		return takingArguments(l.Builtin(owner, nil, func(c call) Value {
			if items := f(c); items != nil {
				return c.Convert(kind, items)
			}
			return nil
		}), true)
	}
	switch member {
	case "", "apply":
		return made(func(c call) Value { return value.NewList(c.Positional()...) })
	case "empty":
		return l.Make(kind, nil)
	case "range":
		return made(scalaFunctions["Range"])
	case "ofDim":
		return made(func(sizes call) Value {
			zero := map[string]Value{"Int": Int(0), "Long": Int(0), "Double": Float(0), "Boolean": Bool(false)}[strings.Join(sizes.TypeArgs, "")]
			fill := *sizes.Call
			fill.Args = []value.Arg{{Value: sizes.Then(func(call) Value { return cmp.Or[Value](zero, None{}) })}}
			return tabulate(call{Call: &fill, Library: l.Library}, sizes.Positional(), nil, false)
		})
	case "fill", "tabulate":
		return l.Builtin(owner, nil, func(sizes call) Value {
			second := made(func(c call) Value { return tabulate(c, sizes.Positional(), nil, member == "tabulate") }).(*value.Builtin)
			second.ByName = member == "fill"
			return second
		})
	case "iterate":
		return l.Builtin(owner, nil, func(first call) Value {
			return first.Then(func(c call) Value {
				items := c.Iterated(first.Nth(0), c.Nth(0), first.Value(1, "len"))
				if len(first.Args) > 1 {
					return c.Convert(kind, items)
				}
				return items
			})
		})
	case "from":
		return l.Builtin(owner, nil, func(c call) Value {
			if _, sized := value.Len(c.Nth(0)); sized {
				return c.Convert(kind, c.Nth(0))
			}
			return c.LazilyMapped(stdlib.OrUnknown(countFrom(c)), stdlib.Itself)
		})
	case "continually":
		forever := l.Builtin(owner, nil, func(c call) Value {
			return c.LazilyMapped(stdlib.Endless(0, 1), func(Value) Value { return c.Do(c.Nth(0)) })
		})
		forever.ByName = true
		return forever
	}
	return nil
}

// tabulate builds nested lists of the given sizes from what the call's function gives at each place.
func tabulate(c call, sizes, indices []Value, indexed bool) Value {
	if len(sizes) == 0 {
		if indexed {
			return c.Do(c.Nth(0), indices...)
		}
		return c.Do(c.Nth(0))
	}
	places := c.UpTo(sizes[0])
	return stdlib.KeepLength(c.Collect(value.List, func(emit func(Value)) {
		c.Each(places, func(i Value) { emit(tabulate(c, sizes[1:], append(slices.Clip(indices), i), indexed)) })
	}), places)
}

func countFrom(c call) Value {
	start, startOK := stdlib.Integer(c.Nth(0))
	if step, ok := stdlib.Integer(c.Or(1, "step", Int(1))); ok && startOK {
		return stdlib.Endless(start, step)
	}
	return nil
}
