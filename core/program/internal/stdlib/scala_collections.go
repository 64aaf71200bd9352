package stdlib

import (
	"slices"
	"sort"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// scalaLoops call a function for each item, so they also serve collections that are unknown.
var scalaLoops = table{
	"foreach": func(c call) Value {
		c.each(c.self, func(item Value) { c.apply(c.arg(0), item) })
		return None{}
	},
	"map": func(c call) Value { return c.Rebuild(c.self, c.mapped(c.self, c.arg(0))) },
	"flatMap": func(c call) Value {
		return c.Rebuild(c.self, c.Collect(value.List, func(emit func(Value)) {
			c.each(c.self, func(item Value) { c.each(c.apply(c.arg(0), item), emit) })
		}))
	},
	"filter": scalaFilter(true), "withFilter": scalaFilter(true), "filterNot": scalaFilter(false),
	"collect": func(c call) Value {
		if len(c.Args) != 1 {
			return nil
		}
		return c.Rebuild(c.self, c.Collect(value.List, func(emit func(Value)) {
			c.each(c.self, func(item Value) { c.machine.Catch(func() { emit(c.apply(c.arg(0), item)) }) })
		}))
	},
	"foldLeft": foldLeft, "fold": foldLeft, "reduce": reduceLeft, "reduceLeft": reduceLeft,
	"foldRight": func(first call) Value {
		return first.then(func(c call) Value { return c.foldRight(first.tupled()) })
	},
	"reduceRight": func(c call) Value { return c.foldRight(nil) },
	"scanLeft": func(first call) Value {
		return first.then(func(c call) Value {
			return c.Force(c.scanned(c.self, first.tupled(), func(total, item Value) Value { return c.apply(c.arg(0), total, item) }))
		})
	},
	"exists": func(c call) Value {
		if len(c.Args) == 0 || value.IsUnknown(c.self) && c.arg(0).TypeName() != "function" {
			return nil // a file's
		}
		return c.search(c.self, true, c.test)
	},
	"forall": func(c call) Value { return c.Unary("!", c.search(c.self, false, c.test)) },
}

func (c call) test(item Value) Value { return c.apply(c.arg(0), item) }

func scalaFilter(wanted Bool) function {
	return func(c call) Value {
		kept := c.filtered(c.self, func(item Value) Value { return c.Equal(c.test(item), wanted) })
		if _, isText := c.self.(Str); isText {
			return c.joinedText(kept, Str(""))
		}
		return c.Rebuild(c.self, kept)
	}
}

func foldLeft(first call) Value {
	if value.KindOf(first.self) == value.Option {
		return first.then(func(c call) Value {
			return c.fold(c.self, first.tupled(), func(_, item Value) Value { return c.test(item) })
		})
	}
	return first.then(func(c call) Value { return c.foldWith(c.self, first.tupled(), c.arg(0)) })
}

func reduceLeft(c call) Value { return c.foldWith(c.self, nil, c.arg(0)) }

func (c call) foldRight(start Value) Value {
	return c.fold(c.reversed(c.self), start, func(total, item Value) Value { return c.apply(c.arg(0), item, total) })
}

func to(kind value.Kind) function { return func(c call) Value { return c.Convert(kind, c.self) } }

// cut makes a method that takes a part of a collection, given its length and the method's arguments.
func cut(bounds func(length, a, b int64) (from, to int64)) function {
	return func(c call) Value {
		n, _ := value.Len(c.self)
		a, aOK := integer(c.or(0, "", Int(0)))
		b, bOK := integer(c.or(1, "", Int(0)))
		if !aOK || !bOK {
			return nil
		}
		from, to := bounds(n, a, b)
		return c.window(c.self, min(max(from, 0), n), min(max(to, 0), n), 1)
	}
}

// onItems makes a method of the receiver's items.
func onItems(f func(c call, items []Value) Value) function {
	return func(c call) Value {
		if items, known := c.Items(c.self); known {
			return f(c, items)
		}
		return nil
	}
}

func (c call) size() int64 {
	n, _ := value.Len(c.self)
	return n
}

func (c call) itemAt(i int64) Value {
	if i < 0 || i >= c.size() {
		c.machine.Throw(c.Span, "NoSuchElementException")
	}
	if seq, ok := c.self.(*Seq); ok {
		return seq.Items[i]
	}
	if dict, ok := c.self.(*Map); ok {
		return value.NewTuple(dict.Keys[i], dict.Values[i])
	}
	return c.Index(c.Span, c.self, Int(i))
}

func (c call) optionAt(i int64) Value {
	if i < 0 || i >= c.size() {
		return value.NewOption()
	}
	return value.NewOption(c.itemAt(i))
}

func operator(op string) function {
	return func(c call) Value { return c.Binary(c.Span, op, c.self, c.tupled()) }
}

// scalaSequences are the methods of any collection whose length is known.
var scalaSequences = table{
	"length": scalaLength, "size": scalaLength, "by": stepped,
	"isEmpty":    func(c call) Value { return Bool(c.size() == 0) },
	"nonEmpty":   func(c call) Value { return Bool(c.size() > 0) },
	"indices":    func(c call) Value { return c.upTo(Int(c.size())) },
	"apply":      func(c call) Value { return c.Index(c.Span, c.self, c.tupled()) },
	"charAt":     func(c call) Value { return c.Index(c.Span, c.self, c.arg(0)) },
	"head":       func(c call) Value { return c.itemAt(0) },
	"last":       func(c call) Value { return c.itemAt(c.size() - 1) },
	"headOption": func(c call) Value { return c.optionAt(0) },
	"lastOption": func(c call) Value { return c.optionAt(c.size() - 1) },
	"lift": func(c call) Value {
		if i, ok := integer(c.arg(0)); ok {
			return c.optionAt(i)
		}
		return nil
	},
	"contains": func(c call) Value { return c.contains(c.self, c.tupled()) },
	"indexOf":  func(c call) Value { return c.indexOf(c.self, c.arg(0)) },

	"toList": to(value.List), "toSeq": to(value.List), "toArray": to(value.List), "toVector": to(value.List),
	"toIndexedSeq": to(value.List), "toCharArray": to(value.List), "result": to(value.List), "toBuffer": to(value.Buffer),
	"iterator": to(value.Iterator), "toIterator": to(value.Iterator), "toSet": to(value.Set),
	"toStream": self, "par": self, "seq": self, "view": self, "asScala": self, "asJava": self,
	"clone": func(c call) Value { return c.Rebuild(c.self, c.self) },
	"toMap": func(c call) Value { return c.MapOf(c.self) },
	"mkString": func(c call) Value {
		if len(c.Args) == 3 {
			return c.Concat(c.arg(0), c.joinedText(c.self, c.arg(1)), c.arg(2))
		}
		return c.joinedText(c.self, c.or(0, "sep", Str("")))
	},

	"tail":      cut(func(n, _, _ int64) (int64, int64) { return 1, max(n, 1) }),
	"init":      cut(func(n, _, _ int64) (int64, int64) { return 0, n - 1 }),
	"take":      cut(func(_, a, _ int64) (int64, int64) { return 0, a }),
	"drop":      cut(func(n, a, _ int64) (int64, int64) { return a, n }),
	"takeRight": cut(func(n, a, _ int64) (int64, int64) { return n - a, n }),
	"dropRight": cut(func(n, a, _ int64) (int64, int64) { return 0, n - a }),
	"slice":     cut(func(_, a, b int64) (int64, int64) { return a, b }),
	"splitAt": func(c call) Value {
		return value.NewTuple(c.Invoke(c.Span, c.self, "take", c.arg(0)), c.Invoke(c.Span, c.self, "drop", c.arg(0)))
	},
	"grouped": func(c call) Value { return c.sliding(c.arg(0), c.arg(0)) },
	"sliding": func(c call) Value { return c.sliding(c.arg(0), c.or(1, "step", Int(1))) },

	"reverse":      func(c call) Value { return c.reversed(c.self) },
	"zip":          func(c call) Value { return c.zipped(c.self, c.arg(0)) },
	"zipWithIndex": func(c call) Value { return c.zipped(c.self, endless(0, 1)) },
	"unzip":        onItems(func(c call, rows []Value) Value { return c.Convert(value.Tuple, c.zipped(slices.Clone(rows)...)) }),
	"flatten":      func(c call) Value { return c.flattened(c.self) },
	"distinct":     func(c call) Value { return c.Convert(value.List, c.Convert(value.Set, c.self)) },
	"combinations": func(c call) Value { return c.combinations(c.self, c.arg(0), value.List) },
	"union":        operator("++"), "concat": operator("++"), "diff": operator("--"), "intersect": operator("&"), "appended": operator(":+"),
	"patch": func(c call) Value {
		after := c.Invoke(c.Span, c.self, "drop", c.Binary(c.Span, "+", c.arg(0), c.arg(2)))
		return c.Binary(c.Span, "++", c.Binary(c.Span, "++", c.Invoke(c.Span, c.self, "take", c.arg(0)), c.arg(1)), after)
	},
	"updated": func(c call) Value {
		changed := c.Rebuild(c.self, c.self)
		c.SetIndex(c.Span, changed, c.arg(0), c.arg(1))
		return changed
	},

	"sum":     func(c call) Value { return c.total("+", c.self, Int(0)) },
	"product": func(c call) Value { return c.total("*", c.self, Int(1)) },
	"max":     func(c call) Value { return c.extreme(c.self, nil, true) },
	"min":     func(c call) Value { return c.extreme(c.self, nil, false) },
	"maxBy":   func(c call) Value { return c.extreme(c.self, c.arg(0), true) },
	"minBy":   func(c call) Value { return c.extreme(c.self, c.arg(0), false) },
	"sortBy":  func(c call) Value { return c.sorted(c.self, c.arg(0), false) },
	"sorted": func(c call) Value {
		if len(c.Args) > 0 {
			return nil
		}
		return c.sorted(c.self, nil, false)
	},
	"count":     func(c call) Value { return length(c.filtered(c.self, c.test)) },
	"find":      func(c call) Value { return c.Invoke(c.Span, c.filtered(c.self, c.test), "headOption") },
	"partition": func(c call) Value { return value.NewTuple(scalaFilter(true)(c), scalaFilter(false)(c)) },
	"takeWhile": func(c call) Value { return c.Rebuild(c.self, c.takenWhile(c.self, c.test)) },
	"dropWhile": func(c call) Value { return c.Rebuild(c.self, c.droppedWhile(c.self, c.test)) },
	"span": func(c call) Value {
		return value.NewTuple(c.Force(c.takenWhile(c.self, c.test)), c.Force(c.droppedWhile(c.self, c.test)))
	},
	"indexWhere":   func(c call) Value { return c.indexOf(c.mapped(c.self, c.arg(0)), Bool(true)) },
	"collectFirst": func(c call) Value { return c.firstOf(orUnknown(scalaLoops["collect"](c))) },
	"tapEach":      func(c call) Value { c.mapped(c.self, c.arg(0)); return c.self },
	"reduceOption": optional("reduce"), "reduceLeftOption": optional("reduce"), "maxOption": optional("max"), "minOption": optional("min"),
	"maxByOption": optional("maxBy"), "minByOption": optional("minBy"),
	"transpose": onItems(func(c call, rows []Value) Value {
		return c.mapped(c.zipped(slices.Clone(rows)...), c.then(func(row call) Value { return c.Convert(value.List, row.arg(0)) }))
	}),
	"sortWith": onItems(func(c call, items []Value) Value {
		sorted, known := slices.Clone(items), true
		sort.SliceStable(sorted, func(i, j int) bool {
			before := c.apply(c.arg(0), sorted[i], sorted[j])
			known = known && !value.IsUnknown(before)
			return before == Bool(true)
		})
		if !known {
			return c.shuffled(items)
		}
		return value.NewList(sorted...)
	}),
	"groupBy": func(c call) Value {
		groups := c.newMap()
		c.each(c.self, func(item Value) {
			key := c.test(item)
			group := c.lookup(c.Span, groups, key, func() Value { return value.NewList() })
			c.put(groups, key, c.Binary(c.Span, ":+", group, item))
		})
		return value.Current(groups)
	},
}

// optional is a method that gives None for an empty collection, and otherwise Some of what another gives.
func optional(method string) function {
	return func(c call) Value {
		if c.size() == 0 {
			return value.NewOption()
		}
		return value.NewOption(c.Invoke(c.Span, c.self, method, c.Positional()...))
	}
}

func (c call) sliding(size, step Value) Value {
	width, widthOK := integer(size)
	stride, strideOK := integer(step)
	if !widthOK || !strideOK || min(width, stride) < 1 || max(width, stride, c.size()) > maxItems {
		return nil
	}
	windows := value.NewList()
	for from, to := int64(0), int64(0); from < c.size() && to < c.size(); from += stride {
		to = min(from+width, c.size())
		c.machine.Spend(1)
		windows.Items = append(windows.Items, c.window(c.self, from, to, 1))
	}
	return windows
}

var scalaOptions = table{
	"isDefined": func(c call) Value { return Bool(c.size() > 0) },
	"hasNext":   func(c call) Value { return Bool(c.size() > 0) },
	"get": func(c call) Value {
		if len(c.Args) == 1 {
			return c.Index(c.Span, c.self, c.arg(0))
		}
		return c.itemAt(0)
	},
	"getOrElse": func(c call) Value {
		if c.size() > 0 {
			return c.itemAt(0)
		}
		return c.apply(c.arg(0))
	},
	"orElse": func(c call) Value {
		if c.size() > 0 {
			return c.self
		}
		return c.apply(c.arg(0))
	},
	"swap": func(c call) Value { return c.reversed(c.self) },
}

func inPlace(op string) function {
	return func(c call) Value {
		if !c.Update(c.Span, op, c.self, c.tupled()) {
			return nil
		}
		return c.self
	}
}

func appendArguments(c call) Value {
	c.Update(c.Span, "++", c.self, value.NewList(c.Positional()...))
	return c.self
}

func prepend(c call) Value {
	c.become(c.self, c.Binary(c.Span, "+:", c.tupled(), c.self))
	return c.self
}

func takeFirst(c call) Value {
	first := c.itemAt(0)
	c.Delete(c.self, Int(0))
	return first
}

// forgetContents stands for a method that changes a collection in a way that is not modelled.
func forgetContents(c call) Value {
	c.become(c.self, &Unknown{})
	return &Unknown{}
}

func clearContents(c call) Value {
	c.become(c.self, c.Rebuild(c.self, value.NewList()))
	return None{}
}

func updateAt(c call) Value {
	c.SetIndex(c.Span, c.self, c.arg(0), c.arg(1))
	return None{}
}

var scalaBuffers = table{
	"append": appendArguments, "add": appendArguments, "addOne": appendArguments, "enqueue": appendArguments,
	"appendAll": inPlace("++"), "addAll": inPlace("++"), "next": takeFirst, "dequeue": takeFirst,
	"update": updateAt, "clear": clearContents,
	"set": func(c call) Value {
		if len(c.Args) == 2 {
			return updateAt(c)
		}
		c.SetIndex(c.Span, c.self, Int(0), c.arg(0)) // of a ThreadLocal, which is held as a buffer of one item
		return None{}
	},
	"remove": func(c call) Value {
		if len(c.Args) == 0 {
			return c.Invoke(c.Span, c.self, "set", None{})
		}
		if value.KindOf(c.self) == value.Set || len(c.Args) != 1 {
			return forgetContents(c)
		}
		return popItem(c, c.arg(0))
	},
	"pop": takeFirst, "removeHead": takeFirst, "top": func(c call) Value { return c.itemAt(0) }, "push": prepend, "prepend": prepend,
	"insert": forgetContents, "insertAll": forgetContents, "prependAll": forgetContents, "trimStart": forgetContents,
	"trimEnd": forgetContents, "filterInPlace": forgetContents, "mapInPlace": forgetContents, "sortInPlace": forgetContents,
	"sortInPlaceBy": forgetContents, "dropInPlace": forgetContents, "dropRightInPlace": forgetContents, "retain": forgetContents,
}

func popItem(c call, key Value) Value {
	item := c.Index(c.Span, c.self, key)
	c.Delete(c.self, key)
	return item
}

// onMap makes a method that needs its receiver to be a map still.
func onMap(f func(c call, dict *Map) Value) function {
	return func(c call) Value {
		if dict, ok := c.self.(*Map); ok {
			return f(c, dict)
		}
		return nil
	}
}

var (
	keysOf   = onMap(func(c call, dict *Map) Value { return c.Make(value.List, dict.Keys) })
	valuesOf = onMap(func(c call, dict *Map) Value { return c.Make(value.List, dict.Values) })
)

var javaMaps = table{
	"get": onMap(getOrDefault), "getOrDefault": onMap(getOrDefault), "getProperty": onMap(getOrDefault),
	"setProperty": updateAt, "load": forgetContents, "containsKey": scalaSequences["contains"],
	"asScala": onMap(func(c call, dict *Map) Value { return c.MapOf(dict) }),
}

var scalaMaps = table{
	"keys": keysOf, "keySet": keysOf, "keysIterator": keysOf, "values": valuesOf, "valuesIterator": valuesOf, "put": updateAt, "update": updateAt, "clear": clearContents,
	"remove": forgetContents, "filterInPlace": forgetContents, "retain": forgetContents, "updateWith": forgetContents,
	"addOne": appendArguments, "addAll": inPlace("++"),
	"get": onMap(func(c call, dict *Map) Value {
		switch c.contains(dict, c.tupled()) {
		case Bool(true):
			return value.NewOption(c.Index(c.Span, dict, c.tupled()))
		case Bool(false):
			return value.NewOption()
		}
		return nil
	}),
	"getOrElse": onMap(func(c call, dict *Map) Value {
		return c.lookup(c.Span, dict, c.apply(c.arg(0)), func() Value { return c.apply(c.arg(1)) })
	}),
	"getOrElseUpdate": onMap(func(c call, dict *Map) Value {
		key := c.apply(c.arg(0))
		v := c.lookup(c.Span, dict, key, func() Value { return c.apply(c.arg(1)) })
		c.put(dict, key, v)
		return v
	}),
	"filterKeys": func(c call) Value {
		return c.MapOf(c.filtered(c.self, func(entry Value) Value { return c.test(c.Index(c.Span, entry, Int(0))) }))
	},
	"mapValues": func(c call) Value {
		return c.MapOf(c.zipped(orUnknown(keysOf(c)), c.mapped(orUnknown(valuesOf(c)), c.arg(0))))
	},
	"withDefaultValue": onMap(func(c call, dict *Map) Value {
		withDefault := c.copyOf(dict)
		withDefault.Default = c.then(func(call) Value { return c.arg(0) })
		return withDefault
	}),
}
