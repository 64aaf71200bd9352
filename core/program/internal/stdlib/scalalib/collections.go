package scalalib

import (
	"slices"
	"sort"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// scalaLoops call a function for each item, so they also serve collections that are unknown.
var scalaLoops = table{
	"foreach": func(c call) Value {
		c.Each(c.Self, func(item Value) { c.Do(c.Nth(0), item) })
		return None{}
	},
	"map": func(c call) Value { return c.Rebuild(c.Self, c.Mapped(c.Self, c.Nth(0))) },
	"flatMap": func(c call) Value {
		return c.Rebuild(c.Self, c.Collect(value.List, func(emit func(Value)) {
			c.Each(c.Self, func(item Value) { c.Each(c.Do(c.Nth(0), item), emit) })
		}))
	},
	"filter": scalaFilter(true), "withFilter": scalaFilter(true), "filterNot": scalaFilter(false),
	"collect": func(c call) Value {
		if len(c.Args) != 1 {
			return nil
		}
		return c.Rebuild(c.Self, c.Collect(value.List, func(emit func(Value)) {
			c.Each(c.Self, func(item Value) { c.Machine.Catch(func() { emit(c.Do(c.Nth(0), item)) }) })
		}))
	},
	"foldLeft": foldLeft, "fold": foldLeft, "reduce": reduceLeft, "reduceLeft": reduceLeft,
	"foldRight": func(first call) Value {
		return first.Then(func(c call) Value { return foldRight(c, first.Tupled()) })
	},
	"reduceRight": func(c call) Value { return foldRight(c, nil) },
	"scanLeft": func(first call) Value {
		return first.Then(func(c call) Value {
			return c.Force(c.Scanned(c.Self, first.Tupled(), func(total, item Value) Value { return c.Do(c.Nth(0), total, item) }))
		})
	},
	"exists": func(c call) Value {
		if len(c.Args) == 0 || value.IsUnknown(c.Self) && c.Nth(0).TypeName() != "function" {
			return nil // a file's
		}
		return c.Search(c.Self, true, c.Test)
	},
	"forall": func(c call) Value { return c.Unary("!", c.Search(c.Self, false, c.Test)) },
}

func scalaFilter(wanted Bool) function {
	return func(c call) Value {
		kept := c.Filtered(c.Self, func(item Value) Value { return c.Equal(c.Test(item), wanted) })
		if _, isText := c.Self.(Str); isText {
			return joinedText(c, kept, Str(""))
		}
		return c.Rebuild(c.Self, kept)
	}
}

func foldLeft(first call) Value {
	if value.KindOf(first.Self) == value.Option {
		return first.Then(func(c call) Value {
			return c.Fold(c.Self, first.Tupled(), func(_, item Value) Value { return c.Test(item) })
		})
	}
	return first.Then(func(c call) Value { return c.FoldWith(c.Self, first.Tupled(), c.Nth(0)) })
}

func reduceLeft(c call) Value { return c.FoldWith(c.Self, nil, c.Nth(0)) }

func foldRight(c call, start Value) Value {
	return c.Fold(c.Reversed(c.Self), start, func(total, item Value) Value { return c.Do(c.Nth(0), item, total) })
}

func to(kind value.Kind) function { return func(c call) Value { return c.Convert(kind, c.Self) } }

// cut makes a method that takes a part of a collection, given its length and the method's arguments.
func cut(bounds func(length, a, b int64) (from, to int64)) function {
	return func(c call) Value {
		n, _ := value.Len(c.Self)
		a, aOK := stdlib.Integer(c.Or(0, "", Int(0)))
		b, bOK := stdlib.Integer(c.Or(1, "", Int(0)))
		if !aOK || !bOK {
			return nil
		}
		from, to := bounds(n, a, b)
		return c.Window(c.Self, min(max(from, 0), n), min(max(to, 0), n), 1)
	}
}

// onItems makes a method of the receiver's items.
func onItems(f func(c call, items []Value) Value) function {
	return func(c call) Value {
		if items, known := c.Items(c.Self); known {
			return f(c, items)
		}
		return nil
	}
}

func itemAt(c call, i int64) Value {
	if i < 0 || i >= c.Size() {
		c.Machine.Throw(c.Span, "NoSuchElementException", "")
	}
	if seq, ok := c.Self.(*Seq); ok {
		return seq.Items[i]
	}
	if dict, ok := c.Self.(*Map); ok {
		return value.NewTuple(dict.Keys[i], dict.Values[i])
	}
	return c.Index(c.Span, c.Self, Int(i))
}

func optionAt(c call, i int64) Value {
	if i < 0 || i >= c.Size() {
		return value.NewOption()
	}
	return value.NewOption(itemAt(c, i))
}

// scalaSequences are the methods of any collection whose length is known.
var scalaSequences = table{
	"length": scalaLength, "size": scalaLength, "by": stepped,
	"isEmpty":    func(c call) Value { return Bool(c.Size() == 0) },
	"nonEmpty":   func(c call) Value { return Bool(c.Size() > 0) },
	"indices":    func(c call) Value { return c.UpTo(Int(c.Size())) },
	"apply":      func(c call) Value { return c.Index(c.Span, c.Self, c.Tupled()) },
	"charAt":     func(c call) Value { return c.Index(c.Span, c.Self, c.Nth(0)) },
	"head":       func(c call) Value { return itemAt(c, 0) },
	"last":       func(c call) Value { return itemAt(c, c.Size()-1) },
	"headOption": func(c call) Value { return optionAt(c, 0) },
	"lastOption": func(c call) Value { return optionAt(c, c.Size()-1) },
	"lift": func(c call) Value {
		if i, ok := stdlib.Integer(c.Nth(0)); ok {
			return optionAt(c, i)
		}
		return nil
	},
	"contains": func(c call) Value { return c.Contains(c.Self, c.Tupled()) },
	"indexOf":  func(c call) Value { return c.IndexOf(c.Self, c.Nth(0)) },

	"toList": to(value.List), "toSeq": to(value.List), "toArray": to(value.List), "toVector": to(value.List),
	"toIndexedSeq": to(value.List), "toCharArray": to(value.List), "result": to(value.List), "toBuffer": to(value.Buffer),
	"iterator": to(value.Iterator), "toIterator": to(value.Iterator), "toSet": to(value.Set),
	"toStream": stdlib.Receiver, "par": stdlib.Receiver, "seq": stdlib.Receiver, "view": stdlib.Receiver, "asScala": stdlib.Receiver, "asJava": stdlib.Receiver,
	"clone": func(c call) Value { return c.Rebuild(c.Self, c.Self) },
	"toMap": func(c call) Value { return c.MapOf(c.Self) },
	"mkString": func(c call) Value {
		if len(c.Args) == 3 {
			return c.Concat(c.Nth(0), joinedText(c, c.Self, c.Nth(1)), c.Nth(2))
		}
		return joinedText(c, c.Self, c.Or(0, "sep", Str("")))
	},

	"tail":      cut(func(n, _, _ int64) (int64, int64) { return 1, max(n, 1) }),
	"init":      cut(func(n, _, _ int64) (int64, int64) { return 0, n - 1 }),
	"take":      cut(func(_, a, _ int64) (int64, int64) { return 0, a }),
	"drop":      cut(func(n, a, _ int64) (int64, int64) { return a, n }),
	"takeRight": cut(func(n, a, _ int64) (int64, int64) { return n - a, n }),
	"dropRight": cut(func(n, a, _ int64) (int64, int64) { return 0, n - a }),
	"slice":     cut(func(_, a, b int64) (int64, int64) { return a, b }),
	"splitAt": func(c call) Value {
		return value.NewTuple(c.Invoke(c.Span, c.Self, "take", c.Nth(0)), c.Invoke(c.Span, c.Self, "drop", c.Nth(0)))
	},
	"grouped": func(c call) Value { return sliding(c, c.Nth(0), c.Nth(0)) },
	"sliding": func(c call) Value { return sliding(c, c.Nth(0), c.Or(1, "step", Int(1))) },

	"reverse":      func(c call) Value { return c.Reversed(c.Self) },
	"zip":          func(c call) Value { return c.Zipped(c.Self, c.Nth(0)) },
	"zipWithIndex": func(c call) Value { return c.Zipped(c.Self, stdlib.Endless(0, 1)) },
	"unzip":        onItems(func(c call, rows []Value) Value { return c.Convert(value.Tuple, c.Zipped(slices.Clone(rows)...)) }),
	"flatten":      func(c call) Value { return c.Flattened(c.Self) },
	"distinct":     func(c call) Value { return c.Convert(value.List, c.Convert(value.Set, c.Self)) },
	"combinations": func(c call) Value { return c.Combinations(c.Self, c.Nth(0), value.List) },
	"union":        stdlib.Operator("++"), "concat": stdlib.Operator("++"), "diff": stdlib.Operator("--"), "intersect": stdlib.Operator("&"), "appended": stdlib.Operator(":+"),
	"patch": func(c call) Value {
		after := c.Invoke(c.Span, c.Self, "drop", c.Binary(c.Span, "+", c.Nth(0), c.Nth(2)))
		return c.Binary(c.Span, "++", c.Binary(c.Span, "++", c.Invoke(c.Span, c.Self, "take", c.Nth(0)), c.Nth(1)), after)
	},
	"updated": func(c call) Value {
		changed := c.Rebuild(c.Self, c.Self)
		c.SetIndex(c.Span, changed, c.Nth(0), c.Nth(1))
		return changed
	},

	"sum":     func(c call) Value { return c.Total("+", c.Self, Int(0)) },
	"product": func(c call) Value { return c.Total("*", c.Self, Int(1)) },
	"max":     func(c call) Value { return c.Extreme(c.Self, nil, true) },
	"min":     func(c call) Value { return c.Extreme(c.Self, nil, false) },
	"maxBy":   func(c call) Value { return c.Extreme(c.Self, c.Nth(0), true) },
	"minBy":   func(c call) Value { return c.Extreme(c.Self, c.Nth(0), false) },
	"sortBy":  func(c call) Value { return c.Sorted(c.Self, c.Nth(0), false) },
	"sorted": func(c call) Value {
		if len(c.Args) > 0 {
			return nil
		}
		return c.Sorted(c.Self, nil, false)
	},
	"count":     func(c call) Value { return stdlib.Length(c.Filtered(c.Self, c.Test)) },
	"find":      func(c call) Value { return c.Invoke(c.Span, c.Filtered(c.Self, c.Test), "headOption") },
	"partition": func(c call) Value { return value.NewTuple(scalaFilter(true)(c), scalaFilter(false)(c)) },
	"takeWhile": func(c call) Value { return c.Rebuild(c.Self, c.TakenWhile(c.Self, c.Test)) },
	"dropWhile": func(c call) Value { return c.Rebuild(c.Self, c.DroppedWhile(c.Self, c.Test)) },
	"span": func(c call) Value {
		return value.NewTuple(c.Force(c.TakenWhile(c.Self, c.Test)), c.Force(c.DroppedWhile(c.Self, c.Test)))
	},
	"indexWhere":   func(c call) Value { return c.IndexOf(c.Mapped(c.Self, c.Nth(0)), Bool(true)) },
	"collectFirst": func(c call) Value { return c.FirstOf(stdlib.OrUnknown(scalaLoops["collect"](c))) },
	"tapEach":      func(c call) Value { c.Mapped(c.Self, c.Nth(0)); return c.Self },
	"reduceOption": optional("reduce"), "reduceLeftOption": optional("reduce"), "maxOption": optional("max"), "minOption": optional("min"),
	"maxByOption": optional("maxBy"), "minByOption": optional("minBy"),
	"transpose": onItems(func(c call, rows []Value) Value {
		return c.Mapped(c.Zipped(slices.Clone(rows)...), c.Then(func(row call) Value { return c.Convert(value.List, row.Nth(0)) }))
	}),
	"sortWith": onItems(func(c call, items []Value) Value {
		sorted, known := slices.Clone(items), true
		sort.SliceStable(sorted, func(i, j int) bool {
			before := c.Do(c.Nth(0), sorted[i], sorted[j])
			known = known && !value.IsUnknown(before)
			return before == Bool(true)
		})
		if !known {
			return c.Shuffled(items)
		}
		return value.NewList(sorted...)
	}),
	"groupBy": func(c call) Value {
		groups := c.NewMap()
		c.Each(c.Self, func(item Value) {
			key := c.Test(item)
			group := c.Lookup(c.Span, groups, key, func() Value { return value.NewList() })
			c.Put(groups, key, c.Binary(c.Span, ":+", group, item))
		})
		return value.Current(groups)
	},
}

// optional is a method that gives None for an empty collection, and otherwise Some of what another gives.
func optional(method string) function {
	return func(c call) Value {
		if c.Size() == 0 {
			return value.NewOption()
		}
		return value.NewOption(c.Invoke(c.Span, c.Self, method, c.Positional()...))
	}
}

func sliding(c call, size, step Value) Value {
	width, widthOK := stdlib.Integer(size)
	stride, strideOK := stdlib.Integer(step)
	if !widthOK || !strideOK || min(width, stride) < 1 || max(width, stride, c.Size()) > c.MaxItems() {
		return nil
	}
	windows := value.NewList()
	for from, to := int64(0), int64(0); from < c.Size() && to < c.Size(); from += stride {
		to = min(from+width, c.Size())
		c.Machine.Spend(1)
		windows.Items = append(windows.Items, c.Window(c.Self, from, to, 1))
	}
	return windows
}

var scalaOptions = table{
	"isDefined": func(c call) Value { return Bool(c.Size() > 0) },
	"hasNext":   func(c call) Value { return Bool(c.Size() > 0) },
	"get": func(c call) Value {
		if len(c.Args) == 1 {
			return c.Index(c.Span, c.Self, c.Nth(0))
		}
		return itemAt(c, 0)
	},
	"getOrElse": func(c call) Value {
		if c.Size() > 0 {
			return itemAt(c, 0)
		}
		return c.Do(c.Nth(0))
	},
	"orElse": func(c call) Value {
		if c.Size() > 0 {
			return c.Self
		}
		return c.Do(c.Nth(0))
	},
	"swap": func(c call) Value { return c.Reversed(c.Self) },
}

func inPlace(op string) function {
	return func(c call) Value {
		if !c.Update(c.Span, op, c.Self, c.Tupled()) {
			return nil
		}
		return c.Self
	}
}

func appendArguments(c call) Value {
	c.Update(c.Span, "++", c.Self, value.NewList(c.Positional()...))
	return c.Self
}

func prepend(c call) Value {
	c.Become(c.Self, c.Binary(c.Span, "+:", c.Tupled(), c.Self))
	return c.Self
}

func updateAt(c call) Value {
	c.SetIndex(c.Span, c.Self, c.Nth(0), c.Nth(1))
	return None{}
}

var scalaBuffers = table{
	"append": appendArguments, "add": appendArguments, "addOne": appendArguments, "enqueue": appendArguments,
	"appendAll": inPlace("++"), "addAll": inPlace("++"), "next": takeFirst, "dequeue": takeFirst,
	"update": updateAt, "clear": stdlib.ClearContents,
	"set": func(c call) Value {
		if len(c.Args) == 2 {
			return updateAt(c)
		}
		c.SetIndex(c.Span, c.Self, Int(0), c.Nth(0)) // of a ThreadLocal, which is held as a buffer of one item
		return None{}
	},
	"remove": func(c call) Value {
		if len(c.Args) == 0 {
			return c.Invoke(c.Span, c.Self, "set", None{})
		}
		if value.KindOf(c.Self) == value.Set || len(c.Args) != 1 {
			return stdlib.ForgetContents(c)
		}
		return stdlib.PopItem(c, c.Nth(0))
	},
	"pop": takeFirst, "removeHead": takeFirst, "top": func(c call) Value { return itemAt(c, 0) }, "push": prepend, "prepend": prepend,
	"insert": stdlib.ForgetContents, "insertAll": stdlib.ForgetContents, "prependAll": stdlib.ForgetContents, "trimStart": stdlib.ForgetContents,
	"trimEnd": stdlib.ForgetContents, "filterInPlace": stdlib.ForgetContents, "mapInPlace": stdlib.ForgetContents, "sortInPlace": stdlib.ForgetContents,
	"sortInPlaceBy": stdlib.ForgetContents, "dropInPlace": stdlib.ForgetContents, "dropRightInPlace": stdlib.ForgetContents, "retain": stdlib.ForgetContents,
}

var javaMaps = table{
	"get": stdlib.OnMap(stdlib.GetOrDefault), "getOrDefault": stdlib.OnMap(stdlib.GetOrDefault), "getProperty": stdlib.OnMap(stdlib.GetOrDefault),
	"setProperty": updateAt, "load": stdlib.ForgetContents, "containsKey": scalaSequences["contains"],
	"asScala": stdlib.OnMap(func(c call, dict *Map) Value { return c.MapOf(dict) }),
}

var scalaMaps = table{
	"keys": stdlib.KeysOf, "keySet": stdlib.KeysOf, "keysIterator": stdlib.KeysOf, "values": stdlib.ValuesOf, "valuesIterator": stdlib.ValuesOf, "put": updateAt, "update": updateAt, "clear": stdlib.ClearContents,
	"remove": stdlib.ForgetContents, "filterInPlace": stdlib.ForgetContents, "retain": stdlib.ForgetContents, "updateWith": stdlib.ForgetContents,
	"addOne": appendArguments, "addAll": inPlace("++"),
	"get": stdlib.OnMap(func(c call, dict *Map) Value {
		switch c.Contains(dict, c.Tupled()) {
		case Bool(true):
			return value.NewOption(c.Index(c.Span, dict, c.Tupled()))
		case Bool(false):
			return value.NewOption()
		}
		return nil
	}),
	"getOrElse": stdlib.OnMap(func(c call, dict *Map) Value {
		return c.Lookup(c.Span, dict, c.Do(c.Nth(0)), func() Value { return c.Do(c.Nth(1)) })
	}),
	"getOrElseUpdate": stdlib.OnMap(func(c call, dict *Map) Value {
		key := c.Do(c.Nth(0))
		v := c.Lookup(c.Span, dict, key, func() Value { return c.Do(c.Nth(1)) })
		c.Put(dict, key, v)
		return v
	}),
	"filterKeys": func(c call) Value {
		return c.MapOf(c.Filtered(c.Self, func(entry Value) Value { return c.Test(c.Index(c.Span, entry, Int(0))) }))
	},
	"mapValues": func(c call) Value {
		return c.MapOf(c.Zipped(stdlib.OrUnknown(stdlib.KeysOf(c)), c.Mapped(stdlib.OrUnknown(stdlib.ValuesOf(c)), c.Nth(0))))
	},
	"withDefaultValue": stdlib.OnMap(func(c call, dict *Map) Value {
		withDefault := c.CopyOf(dict)
		withDefault.Default = c.Then(func(call) Value { return c.Nth(0) })
		return withDefault
	}),
}

func takeFirst(c call) Value {
	first := itemAt(c, 0)
	c.Delete(c.Self, Int(0))
	return first
}

func nth(c call, position Value) Value {
	return c.Index(c.Span, c.FirstOf(c.Between(c.Self, position, None{})), Int(0))
}

// scalaStreams are the methods that need not run a stream to its end.
var scalaStreams = table{
	"take":      func(c call) Value { return c.Between(c.Self, Int(0), c.Nth(0)) },
	"drop":      func(c call) Value { return c.Between(c.Self, c.Nth(0), None{}) },
	"tail":      func(c call) Value { return c.Between(c.Self, Int(1), None{}) },
	"takeWhile": func(c call) Value { return c.TakenWhile(c.Self, c.Test) },
	"dropWhile": func(c call) Value { return c.DroppedWhile(c.Self, c.Test) },
	"filter":    func(c call) Value { return c.LazilyFiltered(c.Self, c.Test) },
	"map":       func(c call) Value { return c.LazilyMapped(c.Self, c.Test) },
	"find":      func(c call) Value { return c.FirstOf(c.LazilyFiltered(c.Self, c.Test)) },
	"head":      func(c call) Value { return nth(c, Int(0)) },
	"apply":     func(c call) Value { return nth(c, c.Nth(0)) },
	"next":      nextOfStream,
	"iterator":  stdlib.Receiver,
	"foreach":   scalaLoops["foreach"],
	"zipWithIndex": func(c call) Value {
		return c.Numbered(c.Self, Int(0), func(position, item Value) Value { return value.NewTuple(item, position) })
	},
}

func nextOfStream(c call) Value {
	return stdlib.NextOfStream(c, func() Value {
		c.Throw(c.Span, "NoSuchElementException", "next on empty iterator")
		return nil
	})
}
