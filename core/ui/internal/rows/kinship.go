package rows

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
)

// An operator that works a row at a time is seen to make each row from the one that it holds. For those that
// gather their rows first, this file says how to tell which rows a row was made from. Any other is not followed.

// A likeness is what a row has in common with those that it was made from.
type likeness struct {
	alike func(made, from history.Row) bool
	// oneToOne is set if each row makes exactly one, and alike rows keep their order.
	oneToOne bool
}

// A kinship is an operator's likenesses: of a bucket's row to its input, and of its output
// to what it fetched and to an input that needs no shuffle.
type kinship struct{ written, fetched, inPlace likeness }

func keyOf(r history.Row) string   { return r.Key }
func valueOf(r history.Row) string { return r.Value }
func wholeOf(r history.Row) string { return r.Text() }

func same(ofMade, ofSource func(history.Row) string) likeness {
	return likeness{alike: func(made, from history.Row) bool {
		text := ofMade(made)
		return text == ofSource(from) && history.Exact(text)
	}}
}

func (l likeness) once() likeness {
	l.oneToOne = true
	return l
}

// inGroup is for groupBy, whose buckets hold single rows in Scala and lists of them in PySpark.
func inGroup(made, from history.Row) bool {
	list := ", " + strings.TrimSuffix(strings.TrimPrefix(made.Value, "["), "]") + ", "
	return history.Exact(made.Value) && (made.Value == from.Text() || strings.Contains(list, ", "+from.Text()+", "))
}

func kinshipOf(operator string) (k kinship, known bool) {
	byKey, moved := same(keyOf, keyOf), same(wholeOf, wholeOf).once()
	switch operator {
	case "reduceByKey", "foldByKey", "aggregateByKey", "combineByKey", "combineByKeyWithClassTag", "groupByKey", "countByKey",
		"cogroup", "groupWith", "join", "leftOuterJoin", "rightOuterJoin", "fullOuterJoin", "subtractByKey":
		return kinship{byKey, byKey, byKey}, true
	case "partitionBy", "sortByKey", "repartitionAndSortWithinPartitions", "repartition", "coalesce", "union", "++", "+", "filterByRange",
		"collect", "collectAsync", "collectAsMap", "take", "first", "top", "takeOrdered", "toLocalIterator", "max", "min":
		return kinship{moved, moved, moved}, true
	case "distinct", "intersection", "subtract":
		return kinship{same(keyOf, wholeOf), same(wholeOf, keyOf), same(wholeOf, wholeOf)}, true
	case "countByValue":
		return kinship{same(keyOf, wholeOf), byKey, same(keyOf, wholeOf)}, true
	case "sortBy":
		return kinship{same(valueOf, wholeOf).once(), same(wholeOf, valueOf).once(), moved}, true
	case "Exchange", "BroadcastExchange", "Sort", "Union", "Coalesce", "WindowGroupLimit", "InMemoryRelation", "show", "head", "tail", "toPandas":
		unchanged := same(valueOf, valueOf).once()
		return kinship{unchanged, unchanged, unchanged}, true
	case "groupBy":
		return kinship{written: likeness{alike: inGroup}, fetched: byKey}, true
	}
	return kinship{}, false
}

// worksRowByRow reports whether an operator makes each row from just the row that it is holding.
func worksRowByRow(operator string) bool {
	switch operator {
	case "map", "flatMap", "filter", "mapValues", "flatMapValues", "keyBy", "keys", "values",
		"sample", "sampleByKey", "randomSplit", "zipWithIndex", "zipWithUniqueId",
		"Project", "Filter", "Generate", "Expand", "Sample", "LocalLimit", "BroadcastHashJoin", "BatchEvalPython", "ArrowEvalPython", "Scan", "InMemoryTableScan":
		return true
	}
	return false
}

// dealsOut reports whether the shuffle of a column of files pays no heed to keys.
func (c *column) dealsOut() bool {
	return c.call.Operator == "repartition" || c.call.Operator == "coalesce" || c.partitioning() == "round robin"
}

// partitioning is that of the exchange that a column of files belongs to, or "" if it is no query's.
func (c *column) partitioning() string {
	if exchange := c.stage.run.history.Shuffle(c.stage.Shuffle).Exchange; exchange != nil {
		return exchange.Partitioning
	}
	return ""
}

// likenessTo returns what the rows of a column have in common with those of the input at some place among its routes.
func (c *column) likenessTo(input int) likeness {
	k, _ := kinshipOf(c.call.Operator)
	switch operator := c.call.Operator; {
	case (operator == "cartesian" || operator == "zip") && len(c.routes) == 2:
		return []likeness{same(keyOf, wholeOf), same(valueOf, wholeOf)}[input]
	case c.kind == resultKind && c.routes[input].from.call.Number == c.call.Number:
		return same(wholeOf, wholeOf).once() // the action has a column of its own
	case c.kind == filesKind:
		return k.written
	case c.routes[input].from.kind == fetchedKind:
		return k.fetched
	}
	return k.inPlace
}
