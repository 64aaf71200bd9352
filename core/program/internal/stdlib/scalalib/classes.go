package scalalib

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A class is a kind of collection. A Seq, a Map or a Stream holds its name.
type class struct {
	shown string // what toString starts with
	kind  value.Kind
	order order
	// filtered is the class of a part of it, and mapped that of a map over it, if they are not its own.
	filtered, mapped string
	// is lists the types that it has, beside its own.
	is string

	isMap    bool
	mutable  bool
	growable bool
	indexed  bool // it knows its size without counting
	java     bool
}

// These are the classes of collections whose items are known, and whose real class is not.
const (
	unsure    = "unsure"
	unsureMap = "unsure map"
)

const (
	isSeq     = "Seq Iterable"
	isIndexed = "IndexedSeq Seq Iterable"
	isBuffer  = "Buffer collection.Seq Iterable"
	isSet     = "Set Iterable"
	isMap     = "Map Iterable"
)

var classes = map[string]class{
	"List":          {shown: "List", is: isSeq},
	"Vector":        {shown: "Vector", is: isIndexed, indexed: true},
	"ArraySeq":      {shown: "ArraySeq", is: isIndexed, indexed: true},
	"Array":         {mutable: true, indexed: true},
	"Range":         {filtered: "Vector", is: isIndexed, indexed: true},
	"String":        {mapped: "ArraySeq", is: "CharSequence Comparable", indexed: true},
	"WrappedString": {shown: "WrappedString", mapped: "Vector", is: isIndexed, indexed: true},
	"CompactBuffer": {shown: "Seq", filtered: "List", is: isSeq},
	"Iterable":      {shown: "Iterable", filtered: "List"}, // the values of a map
	"Option":        {shown: "Some", kind: value.Option, filtered: "List"},
	"Tuple":         {kind: value.Tuple},
	unsure:          {},
	unsureMap:       {isMap: true, mapped: unsure},

	"ArrayBuffer":   buffer("ArrayBuffer"),
	"ListBuffer":    buffer("ListBuffer"),
	"Queue":         buffer("Queue"),
	"Stack":         buffer("Stack"),
	"ArrayDeque":    buffer("ArrayDeque"),
	"PriorityQueue": {shown: "PriorityQueue", kind: value.Buffer, mapped: "ArrayBuffer", is: "Iterable", mutable: true, growable: true},
	"Builder":       {kind: value.Buffer, mutable: true, growable: true},

	"Set":             {shown: "Set", kind: value.Set, is: isSet, indexed: true},
	"HashSet":         {shown: "HashSet", kind: value.Set, order: byTrie, is: isSet, indexed: true},
	"ListSet":         {shown: "ListSet", kind: value.Set, is: isSet},
	"TreeSet":         {shown: "TreeSet", kind: value.Set, order: byOrdering, is: "SortedSet " + isSet, indexed: true},
	"KeySet":          {shown: "Set", kind: value.Set, filtered: "Set", is: isSet, indexed: true},
	"HashKeySet":      {shown: "Set", kind: value.Set, order: byTrie, mapped: "Set", is: isSet, indexed: true},
	"ValueSet":        {kind: value.Set, mapped: "TreeSet", is: isSet}, // of an Enumeration
	"SortedKeySet":    {shown: "SortedSet", kind: value.Set, order: byOrdering, filtered: "TreeSet", is: isSet, indexed: true},
	"LinkedKeySet":    {shown: "Set", kind: value.Set, filtered: "LinkedHashSet", is: isSet, indexed: true},
	"mutable.HashSet": mutableSet("HashSet", byTable),
	"LinkedHashSet":   mutableSet("LinkedHashSet", asAdded),
	"mutable.TreeSet": mutableSet("TreeSet", byOrdering),

	"Map":             {shown: "Map", isMap: true, is: isMap, indexed: true},
	"HashMap":         {shown: "HashMap", isMap: true, order: byTrie, is: isMap, indexed: true},
	"ListMap":         {shown: "ListMap", isMap: true, is: isMap},
	"VectorMap":       {shown: "VectorMap", isMap: true, is: isMap},
	"TreeMap":         {shown: "TreeMap", isMap: true, order: byOrdering, is: "SortedMap " + isMap, indexed: true},
	"mutable.HashMap": mutableMap("HashMap", byTable),
	"LinkedHashMap":   mutableMap("LinkedHashMap", asAdded),
	"JavaMapWrapper":  {shown: "Map", isMap: true, mapped: unsure, is: isMap, indexed: true}, // of a map that the JVM has put in order
	"mutable.TreeMap": mutableMap("TreeMap", byOrdering),

	"java.ArrayList":     inJava(buffer("ArrayList")),
	"java.HashSet":       inJava(mutableSet("HashSet", byJavaTable)),
	"java.HashMap":       inJava(mutableMap("HashMap", byJavaTable)),
	"java.LinkedHashMap": inJava(mutableMap("LinkedHashMap", asAdded)),
	"java.TreeMap":       inJava(mutableMap("TreeMap", byOrdering)),
	"java.Properties":    inJava(mutableMap("", unknownOrder)),
}

func buffer(shown string) class {
	return class{shown: shown, kind: value.Buffer, is: isBuffer, mutable: true, growable: true, indexed: true}
}

func mutableSet(shown string, order order) class {
	return class{shown: shown, kind: value.Set, order: order, is: "mutable.Set Iterable", mutable: true, growable: true, indexed: true}
}

func mutableMap(shown string, order order) class {
	return class{shown: shown, isMap: true, order: order, is: "mutable.Map Iterable", mutable: true, growable: true, indexed: true}
}

func inJava(c class) class {
	c.java, c.is = true, ""
	return c
}

// mostSmall is the size up to which an immutable Set or Map keeps its items as they were added.
const mostSmall = 4

// classOf names the class of a collection, and is empty for anything else.
func classOf(v Value) string {
	switch v := v.(type) {
	case *Seq:
		if (v.Class == "" || v.Class == "Set") && v.Kind == value.Set && len(v.Items) > mostSmall {
			return "HashSet"
		}
		return cmp.Or(v.Class, [...]string{"List", "ArrayBuffer", "Tuple", "Set", "Option", "List"}[v.Kind])
	case *Map:
		if (v.Class == "" || v.Class == "Map") && len(v.Keys) > mostSmall {
			return "HashMap"
		}
		return cmp.Or(v.Class, "Map")
	case Str:
		return "String"
	case Range:
		return "Range"
	case *Stream:
		if v.Cursor != nil {
			return "Iterator"
		}
		return cmp.Or(v.Class, "View")
	case *Unknown:
		return unsure
	}
	return ""
}

// IsMutable reports whether v is a collection that can change.
func IsMutable(v Value) bool { return !value.IsUnknown(v) && classes[classOf(v)].mutable }

var noTraits = &value.Traits{}

// traitsOf is never nil. The caller must not change them.
func traitsOf(v Value) *value.Traits {
	switch v := v.(type) {
	case *Seq:
		return cmp.Or(v.Traits, noTraits)
	case *Map:
		return cmp.Or(v.Traits, noTraits)
	case *Stream:
		return cmp.Or(v.Traits, noTraits)
	}
	return noTraits
}

func changeTraits(collection Value, change func(*value.Traits)) {
	traits := *traitsOf(collection)
	change(&traits)
	switch c := collection.(type) {
	case *Seq:
		c.Traits = &traits
	case *Map:
		c.Traits = &traits
	}
}

// sizeOf is the length of a collection or string, if it is known.
func sizeOf(v Value) (int64, bool) {
	if text, ok := v.(Str); ok {
		return int64(length(string(text))), true
	}
	return value.Len(v)
}

func (c call) size() int64 {
	n, _ := sizeOf(c.Self)
	return n
}

// knownSize is the size of a collection that can tell it without counting, or else zero.
func knownSize(v Value) int {
	if n, known := sizeOf(v); known && classes[classOf(v)].indexed {
		return int(n)
	}
	return 0
}

// itemsCopiedPerStep is the price of copying items as they are, which is quick.
const itemsCopiedPerStep = 32

// build makes a collection of a class. It may keep items, so the caller must not change them afterwards.
func (d *Dialect) build(name string, items []Value, traits *value.Traits) Value {
	if int64(len(items)) > d.shared.MaxItems() {
		return d.machine.TooLarge(here)
	}
	d.machine.Spend(len(items) / itemsCopiedPerStep)
	switch class := classes[name]; {
	case name == "String":
		return d.joined(items...)
	case name == "Iterator":
		return d.iteratorOver(&Seq{Class: "ArraySeq", Items: items})
	case name == "View" || name == "MapView" || name == "LazyList":
		return d.lazily(name, func(emit func(Value)) { d.machine.Each(here, value.NewList(items...), emit) })
	case class.isMap:
		dict := &Map{Class: name, Traits: traits, Born: d.machine.Now()}
		for _, entry := range items {
			d.add(dict, entry)
		}
		return value.Current(dict)
	case class.kind == value.Set || name == "PriorityQueue":
		seq := &Seq{Kind: class.kind, Class: name, Traits: traits, Born: d.machine.Now()}
		if d.addEach(seq, items); seq.Lost != nil {
			return &Unknown{Length: len(items)}
		}
		return seq
	case class.mutable:
		return &Seq{Kind: class.kind, Class: name, Items: slices.Clone(items), Traits: traits, Born: d.machine.Now()}
	default:
		return &Seq{Kind: class.kind, Class: name, Items: items, Traits: traits, Born: d.machine.Now()}
	}
}

// itemsOf lists a collection for one that is about to be built, or reports false.
func (d *Dialect) itemsOf(v Value) ([]Value, bool) {
	v = d.Iterable(v)
	seq, isSeq := v.(*Seq)
	if isSeq && seq.Kind == value.List && !IsMutable(v) {
		return seq.Items, true
	}
	items, known := d.shared.Items(v)
	if isSeq {
		items = slices.Clone(items)
	}
	return items, known
}

// like makes a collection of some of source's items, or of others of their type.
func (d *Dialect) like(source Value, items []Value) Value {
	name, traits := classOf(source), traitsOf(source)
	if len(items) == 0 && traits.Item.Name == "" || traits.Slots != 0 || traits.Source != nil {
		traits = &value.Traits{Ordering: traits.Ordering, Item: ItemType(source)}
	}
	result := d.build(cmp.Or(classes[name].filtered, name), items, traits)
	if dict, ok := result.(*Map); ok {
		dict.Default = source.(*Map).Default
	}
	return result
}

// mapped makes the collection that a function's results form, one or more for each item of source.
func (d *Dialect) mapped(source Value, items []Value, resultType func() Type) Value {
	name := classOf(source)
	class := classes[name]
	all := func(test func(Value) bool, typeName string) bool {
		if len(items) == 0 {
			inferred := resultType().Name
			return inferred == typeName || inferred == ""
		}
		return !slices.ContainsFunc(items, func(item Value) bool { return !test(item) })
	}
	switch {
	case (class.isMap || name == "String") && slices.ContainsFunc(items, value.IsUnknown):
		name = unsure
	case name == "String" && all(func(item Value) bool { return rankOf(item) == charRank }, "Char"):
	case class.isMap && !all(isPair, "Tuple"):
		name = []string{"List", "ArrayBuffer"}[bit(Bool(class.mutable))]
	default:
		name = cmp.Or(class.mapped, class.filtered, name)
	}
	if classes[name].order == byOrdering {
		return d.build(name, items, &value.Traits{Ordering: d.ImplicitOrdering(here)})
	}
	return d.build(name, items, nil)
}

// Rebuild gives items, which a function made from those of source, their class.
func (d *Dialect) Rebuild(source, items Value) Value {
	list, known := value.Current(items).(*Seq)
	if !known || classOf(source) == "" {
		return stdlib.SameLength(items)
	}
	return d.mapped(source, list.Items, func() Type { return Type{} })
}

// into makes a method that converts a collection to a class.
func into(name string) function {
	return func(c call) Value { return c.convertTo(name, c.Self) }
}

func (c call) convertTo(name string, source Value) Value {
	class := classes[name]
	if classOf(source) == name && !class.mutable && class.order != byOrdering {
		return source
	}
	size, item := knownSize(source), traitsOf(source).Item
	source = c.Force(c.Iterable(source))
	items, known := c.itemsOf(source)
	switch {
	case !known && (class.isMap || class.kind == value.Set):
		return nil
	case value.IsUnknown(source):
		return source
	case !known:
		return stdlib.SameLength(source)
	case len(items) == 0 && item.Name == "":
		item = ItemType(source)
	}
	return c.build(name, items, c.newTraits(name, size, item))
}

// newTraits are those of a collection that is made from so many items, if that is known, of a type.
func (c call) newTraits(name string, size int, item Type) *value.Traits {
	traits := value.Traits{Item: item}
	switch order := classes[name].order; {
	case order == byTable && size > 0:
		traits.Slots = slotsFor(size)
	case (order == byOrdering || name == "PriorityQueue") && len(c.Implicits) > 0:
		traits.Ordering = c.Implicits[0].Value
	case order == byOrdering || name == "PriorityQueue":
		traits.Ordering = c.ImplicitOrdering(c.Span)
	case item.Name == "":
		return nil
	}
	return &traits
}
