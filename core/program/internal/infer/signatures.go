package infer

// This file gives the result types of operators, of built-in functions, and of the methods of
// collections and RDDs, which share their names.

func (r *Reader) operator(op string, a, b Type) Type {
	switch {
	case op == "->":
		return tuple(a, b)
	case op == "+" && (a.Name == "String" || b.Name == "String"):
		return stringType
	case op == "++", op == "+" && r.Python && among(a.Name, "RDD Seq"):
		return r.united(a, b)
	case r.Python && (a.Name == "Tuple" || b.Name == "Tuple") && among(op, "+ *"):
		return Type{}
	case op == "/" && r.Python:
		return doubleType
	case among(op, "+ - * / // %"):
		return Widest(a, b)
	case among(op, ":+ & | ^ << >>"):
		return a
	case among(op, ":: +:"):
		return b
	case among(op, "== != < <= > >="), among(op, "&& ||") && !r.Python:
		return booleanType
	}
	return Type{}
}

// united is the type of two collections end to end. Only Python lets their items differ.
func (r *Reader) united(a, b Type) Type {
	if len(a.Args) != 1 || !r.Python && Item(a).Name != "" {
		return a
	}
	return Of(a.Name, Merge(Item(a), Item(b)))
}

const collections = "Seq List Vector Iterator Some Option Set"

// Builtin returns the type that a function of the language gives.
func (r *Reader) Builtin(name string, args []Type) Type {
	switch {
	case name == "Array":
		return Of(name, common(args))
	case among(name, collections):
		return Of("Seq", common(args))
	case name == "range":
		return Of("Seq", intType)
	case name == "identity" && len(args) == 1:
		return args[0]
	case among(name, "max min") && len(args) == 1:
		return r.item(args[0])
	case among(name, "abs max min signum"):
		return Widest(args...)
	case r.Python && (among(name, "len int floor ceil") || name == "round" && len(args) == 1):
		return intType
	case r.Python && name == "str":
		return stringType
	case !r.Python && name == "round":
		return longType
	case among(name, "sqrt pow log log10 log1p exp sin cos tan atan atan2 hypot ceil floor random Pi PI E toRadians float"):
		return doubleType
	}
	return Type{}
}

// fixedTypes are the methods whose result does not depend on their receiver.
var fixedTypes = []struct {
	names  string
	result Type
}{
	{"toDouble doubleValue getDouble parseDouble nextDouble nextGaussian mean stdev variance sampleStdev sampleVariance", doubleType},
	{"toInt length size count getInt parseInt nextInt indexOf hashCode round getNumPartitions", intType},
	{"toLong getLong parseLong nextLong", longType},
	{"toFloat getFloat nextFloat", Type{Name: "Float"}},
	{"toString mkString trim toLowerCase toUpperCase substring replace replaceAll getString format stripPrefix stripSuffix upper lower strip", stringType},
	{"split", Of("Array", stringType)},
	{"textFile pipe", Of("RDD", stringType)},
	{"wholeTextFiles", Of("RDD", tuple(stringType, stringType))},
	{"indices", Of("Seq", intType)},
}

// keepsType are the methods whose result has the type of their receiver.
const keepsType = "rdd filter filterNot distinct cache persist unpersist setName localCheckpoint repartition coalesce sample sortBy sortByKey " +
	"sorted sortWith reverse subtract subtractByKey intersection partitionBy reduceByKey foldByKey sampleByKey " +
	"repartitionAndSortWithinPartitions takeRight drop dropRight tail init slice abs " +
	"toList toSeq toArray toVector toSet iterator toIterator headOption by"

// Method returns the type that a call on a collection, an RDD, a context or a number gives.
func (r *Reader) Method(receiver Type, c Call) Type {
	for _, fixed := range fixedTypes {
		if among(c.Name, fixed.names) {
			return fixed.result
		}
	}
	m := method{Reader: r, receiver: receiver, item: r.item(receiver)}
	if len(c.Args) > 0 {
		m.first = c.Args[0]
	}
	switch name, item, first := c.Name, m.item, m.first.Type; {
	case len(c.TypeArgs) == 1 && among(name, "parallelize makeRDD emptyRDD objectFile"):
		return Of("RDD", Parse(c.TypeArgs[0]))
	case len(c.TypeArgs) == 1 && among(name, "map flatMap"):
		return m.holding(Parse(c.TypeArgs[0]))
	case len(name) == 2 && name[0] == '_' && name[1] > '0':
		return Argument(receiver, int(name[1]-'1'))
	case among(name, "take takeOrdered takeSample top toLocalIterator") && receiver.Name != "String", name == "collect" && len(c.Args) == 0:
		return Of("Seq", item)
	case among(name, keepsType), name == "take", name == "find" && !r.Python:
		return receiver
	case name == "union" && Item(first).Name == "RDD":
		return Item(first)
	case name == "union" && receiver.Name != "SparkContext" && len(c.Args) == 1:
		return r.united(receiver, first)
	case among(name, "parallelize makeRDD"):
		return Of("RDD", r.item(first))
	case name == "range":
		return Of("RDD", m.index("RDD"))
	case among(name, "to until") && receiver.Name == "Long":
		return Of("Seq", longType)
	case among(name, "to until"):
		return Of("Seq", intType)
	case among(name, "union fold foldLeft aggregate treeAggregate"):
		return first
	case name == "sum" && receiver.Name == "RDD" && !r.Python:
		return doubleType
	case among(name, "max min") && isNumber(receiver):
		return Widest(receiver, first)
	case name == "getOrElse" && len(c.Args) > 0:
		return Widest(Argument(receiver, len(c.Args)-1), c.Args[len(c.Args)-1].Type)
	case name == "get" && receiver.Name == "Map":
		return Of("Option", Argument(receiver, 1))
	case among(name, "sum product max min maxBy minBy head last first reduce reduceLeft treeReduce get value next apply flatten"):
		return item
	case name == "broadcast":
		return Of("Broadcast", first)
	case name == "swap":
		return tuple(Argument(receiver, 1), Argument(receiver, 0))
	}
	return m.transformed(c.Name)
}

// A method is a call on a collection or an RDD.
type method struct {
	*Reader
	receiver, item Type
	first          Term // its first argument
}

// apply is what the first argument gives, if that is a function.
func (m method) apply(args ...Type) Type {
	if m.first.Result == nil {
		return Type{}
	}
	return m.first.Result(args...)
}

// holding is an RDD or a collection, as the receiver is, with other items.
func (m method) holding(item Type) Type {
	if m.receiver.Name == "RDD" {
		return Of("RDD", item)
	}
	return Of("Seq", item)
}

// index is the type in which a kind of collection counts.
func (m method) index(collection string) Type {
	if collection == "RDD" && !m.Python {
		return longType
	}
	return intType
}

// transformed types the methods that give a collection of other items.
func (m method) transformed(name string) Type {
	item, flat := m.item, m.Reader.item
	key, value, other := m.part(item, 0), m.part(item, 1), m.part(Item(m.first.Type), 1)
	pairs := func(key, value Type) Type { return m.holding(tuple(key, value)) }
	switch name {
	case "map", "collect":
		return m.holding(m.apply(item))
	case "flatMap":
		return m.holding(flat(m.apply(item)))
	case "mapPartitions":
		return m.holding(flat(m.apply(Of("Iterator", item))))
	case "mapPartitionsWithIndex":
		return m.holding(flat(m.apply(intType, Of("Iterator", item))))
	case "glom":
		return m.holding(Of("Array", item))
	case "randomSplit", "sliding", "grouped":
		return Of("Seq", m.holding(item))
	case "keys":
		return m.holding(key)
	case "values":
		return m.holding(value)
	case "lookup":
		return Of("Seq", value)
	case "toMap", "collectAsMap":
		return Of("Map", key, value)
	case "keyBy":
		return pairs(m.apply(item), item)
	case "groupBy":
		return pairs(m.apply(item), Of("Iterable", item))
	case "zip", "cartesian":
		return pairs(item, Item(m.first.Type))
	case "zipWithIndex", "zipWithUniqueId":
		return pairs(item, m.index(m.receiver.Name))
	case "mapValues", "combineByKey":
		return pairs(key, m.apply(value))
	case "flatMapValues":
		return pairs(key, flat(m.apply(value)))
	case "groupByKey":
		return pairs(key, Of("Iterable", value))
	case "aggregateByKey":
		return pairs(key, m.first.Type)
	case "join":
		return pairs(key, tuple(value, other))
	case "leftOuterJoin":
		return pairs(key, tuple(value, Of("Option", other)))
	case "rightOuterJoin":
		return pairs(key, tuple(Of("Option", value), other))
	case "fullOuterJoin":
		return pairs(key, tuple(Of("Option", value), Of("Option", other)))
	case "cogroup", "groupWith":
		return pairs(key, tuple(Of("Iterable", value), Of("Iterable", other)))
	}
	return Type{}
}
