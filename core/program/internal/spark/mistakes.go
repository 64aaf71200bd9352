package spark

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The checks here find slips that Scala's compiler or Spark would refuse. Each lets pass what it cannot be sure of.

// checkArgument rejects a value that cannot suit its parameter.
func (c *call) checkArgument(param string, arg value.Arg) {
	kind := arg.Value.TypeName()
	isNumber := kind == "Int" || kind == "Long" || kind == "Double" || kind == "Boolean"
	switch {
	case c.operator.Kind == Source && kind == "RDD":
		c.reject(arg.Span, vocab.Say("operators.alreadyRDD", vocab.Code(c.Name), vocab.Code(c.Source(arg.Span))))
	case (param == "seq" || param == "c") && isNumber:
		c.reject(arg.Span, vocab.Say("operators.notCollection", vocab.Code(c.Name), vocab.Code(kind)))
	case (param == "newLevel" || param == "storageLevel") && (isNumber || kind == "String"):
		c.reject(arg.Span, vocab.Say("operators.notStorageLevel"))
	case param == "ascending" && kind == "function" && !c.host.python:
		c.reject(arg.Span, vocab.Say("operators.notFlag", vocab.Code(param), c.usage()))
	case slices.Contains(functionParams, param):
		// Scala's strings and collections are functions of an index or a key, and its a.b may be a method that is passed on.
		mayBeMethod := !c.host.python && strings.Contains(c.Source(arg.Span), ".")
		if isNumber && !mayBeMethod || kind == "RDD" || c.host.python && (kind == "String" || kind == "List") {
			c.reject(arg.Span, vocab.Say("operators.notFunction", vocab.Code(c.Name), vocab.Code(kind), c.example()))
		}
		if n := c.parametersOf(param); !c.Takes(arg.Value, n) {
			c.reject(arg.Span, vocab.Say("operators.wrongParameters", vocab.Code(c.Name), vocab.Number(n), c.example()))
		}
	}
}

func (c *call) example() vocab.Code { return vocab.Code(c.operator.Name + c.operator.Example) }

// parametersOf is how many values Spark passes to the function that is given for param.
func (c *call) parametersOf(param string) int {
	switch c.operator.Name {
	case "reduce", "treeReduce", "mapPartitionsWithIndex", "mapPartitionsWithSplit", "mapPartitionsWithInputSplit":
		return 2
	case "zipPartitions":
		return len(c.inputs())
	}
	if param == "f" || param == "keyfunc" || param == "createCombiner" {
		return 1
	}
	return 2
}

var pairOperators = strings.Fields(`join leftOuterJoin rightOuterJoin fullOuterJoin cogroup groupWith partitionBy
	keys values mapValues flatMapValues lookup collectAsMap`)

// checkPairs warns of a pair operator on an RDD whose Scala type shows that its rows are no pairs.
// It is no error, so that a graph stays in view while it is being rewired.
func (c *call) checkPairs() {
	if c.self == nil || c.host.python || !strings.Contains(c.Name, "ByKey") && !slices.Contains(pairOperators, c.Name) {
		return
	}
	if rows := c.Rows(c.self).Name; rows == "Int" || rows == "Long" || rows == "Double" || rows == "String" {
		c.Warn(c.NameSpan, vocab.Say("operators.notPairs", vocab.Code(c.Name)))
	}
}

var (
	// hashingKeys are the operators that refuse arrays as keys, and hashingRows those that do as whole rows.
	hashingKeys = strings.Fields(`reduceByKey foldByKey aggregateByKey combineByKey combineByKeyWithClassTag groupByKey countByKey reduceByKeyLocally
		countApproxDistinctByKey partitionBy join leftOuterJoin rightOuterJoin fullOuterJoin cogroup groupWith`)
	hashingRows = strings.Fields(`distinct intersection countByValue countByValueApprox`)
)

// checkKeys throws for keys whose Scala type is an array, unless the program's own partitioner places them.
func (c *call) checkKeys() {
	byKey := slices.Contains(hashingKeys, c.Name)
	if c.self == nil || c.host.python || !byKey && !slices.Contains(hashingRows, c.Name) {
		return
	}
	key := c.Rows(c.self)
	if byKey && len(key.Args) == 2 {
		key = key.Args[0]
	} else if byKey {
		return
	}
	placedByOwn := func(arg value.Arg) bool {
		p, ok := baseOf(arg.Value).(*partitioner)
		return ok && p.Kind != rdd.HashPartitioner
	}
	if key.Name == "Array" && c.self.partitioner() == nil && !slices.ContainsFunc(c.written, placedByOwn) {
		c.host.throw(c.NameSpan, "SparkException", "", vocab.Say("operators.arrayKey", vocab.Code(c.Name)))
	}
}

// safeChain lies between the 200 RDDs without a shuffle that Spark gets through and the 250 on which it has overflowed.
const safeChain = 220

// checkLineage warns of a job whose tasks may be too deep for the JVM's stack.
func (c *call) checkLineage() {
	if c.self != nil && c.operator.RunsJob {
		if chain := c.self.nearest().LongestChain(); chain > safeChain {
			c.Warn(c.NameSpan, vocab.Say("operators.deepLineage", vocab.Number(chain)))
		}
	}
}

var (
	// givesAnything are the actions whose result is of the program's own type, which may have any method.
	givesAnything = strings.Fields(`first reduce fold aggregate treeReduce treeAggregate max min sum mean variance stdev stats
		countAsync takeAsync collectAsync foreachAsync foreachPartitionAsync countApprox sumApprox meanApprox countByKeyApprox countByValueApprox`)
	// onCollectionsToo lists the operators whose names the collections of Python and of Scala share.
	onCollectionsToo = map[bool][]string{
		true: strings.Fields(`count keys values`),
		false: strings.Fields(`count keys values collect map flatMap filter mapValues zip zipWithIndex union ++ groupBy distinct sortBy
			take isEmpty reduce fold aggregate max min sum foreach pipe`),
	}
)

// noteResult remembers which action a value came from.
func (h *Host) noteResult(action string, result value.Value) {
	switch result := result.(type) {
	case *value.Unknown:
		result.NotNone, result.Action = true, action
	case *value.Seq, *value.Map:
		h.results[result] = action
	}
}

// actionOf names the action that returned a value, which may be nil, or gives "".
func (h *Host) actionOf(v value.Value) string {
	switch v := v.(type) {
	case *value.Unknown:
		return v.Action
	case *value.Seq, *value.Map:
		return h.results[v]
	}
	return ""
}

// CheckResult rejects an operator that is called on the result of an action, as in rdd.collect().reduceByKey(f).
func (h *Host) CheckResult(c *value.Call) {
	action, operator := h.actionOf(c.Receiver), h.methods[c.Name]
	if action == "" || operator == nil || operator.Kind == Inspection {
		return
	}
	mayHaveIt := slices.Contains(givesAnything, action) || slices.Contains(onCollectionsToo[h.python], c.Name)
	if !mayHaveIt || len(c.Args) == 0 && (c.Name == "collect" || c.Name == "count" && !slices.Contains(givesAnything, action)) {
		c.Fail(vocab.Say("operators.resultAsRDD", vocab.Code(action), vocab.Code(c.Name)))
	}
}
