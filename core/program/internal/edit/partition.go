package edit

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The partitioners that a call can be given. Ranged is Scala's, and Custom a function in PySpark.
const (
	hashed = "hash"
	Ranged = "range"
	Custom = "custom"
)

var countParams = []string{"numPartitions", "numSlices", "minPartitions", "partitioner"}

// A parameter is one of an operator's, with its position and the index of its argument, or -1.
type parameter struct {
	name            string
	position, given int
}

// param finds the first parameter that has one of the names.
func (l link) param(names ...string) (parameter, bool) {
	for position, param := range l.Params()[0] {
		if !slices.Contains(names, param.Name) {
			continue
		}
		found := parameter{param.Name, position, -1}
		if l.Name == "cogroup" { // Scala's takes up to three RDDs first
			found.position = len(l.args)
			if _, isRDD := l.args[len(l.args)-1].Value.(*syntax.Name); !isRDD && len(l.args) > 1 {
				found.position--
			}
		}
		for i, arg := range l.args {
			if _, isNew := arg.Value.(*syntax.New); arg.Name == nil && (i == found.position || isNew && i == 0 && l.Name == "reduceByKey") {
				found.given = i
				break
			} else if arg.Name != nil && arg.Name.Name == param.Name {
				found.given = i
			}
		}
		return found, true
	}
	return parameter{}, false
}

func (p *Program) partitioners(l link) []string {
	_, takesFunction := l.param("partitionFunc")
	_, counted := l.param(countParams...)
	switch {
	case takesFunction:
		return []string{hashed, Custom}
	case !p.python && counted && l.Partitioner == spark.Sets && l.Name != "sortByKey" && l.Name != "groupBy":
		return []string{hashed, Ranged}
	}
	return nil
}

func (p *Program) partitionerOf(l link) string {
	if function, ok := l.param("partitionFunc"); ok && function.given >= 0 {
		return Custom
	}
	if count, ok := l.param(countParams...); ok && count.given >= 0 && strings.Contains(p.of(l.args[count.given].Value).bytes, "RangePartitioner") {
		return Ranged
	}
	return hashed
}

func (p *Program) partition(site int, partitioner string, count int) *Program {
	l := p.rddAt(site)
	param, counted := l.param(countParams...)
	current := p.partitionerOf(l)
	if partitioner = cmp.Or(partitioner, current); !counted || partitioner != current && !slices.Contains(p.partitioners(l), partitioner) {
		refuse("builder.notCounted", vocab.Code(p.of(l.name).bytes))
	}
	value := strconv.Itoa(count)
	if size := sizeIn(l, param); size != nil && partitioner == current {
		return p.apply(replace(size, value))
	}
	switch {
	case partitioner == Ranged:
		if parent, unnamed := p.inlineMaker(l.receiver); unnamed {
			p, _ = p.named(parent)
		}
		value = "new RangePartitioner(" + value + ", " + p.of(p.at(site).receiver).bytes + ")"
	case param.name == "partitioner":
		value = "new HashPartitioner(" + value + ")"
	}
	p = p.setArgument(site, value, countParams...)
	if p.python && partitioner == Custom && current != Custom {
		return p.setArgument(site, "lambda key: len(str(key))", "partitionFunc")
	} else if p.python && partitioner != current {
		l = p.at(site)
		function, _ := l.param("partitionFunc")
		return p.apply(p.dropArgument(l, function.given))
	}
	return p.imported()
}

// sizeIn returns the first argument of the `new Partitioner(...)` that a call is given, or nil.
func sizeIn(l link, param parameter) syntax.Node {
	if param.given < 0 {
		return nil
	}
	if made, ok := l.args[param.given].Value.(*syntax.New); ok && len(made.Parents) > 0 {
		if call, ok := made.Parents[0].(*syntax.Call); ok && len(call.Args) > 0 {
			return call.Args[0].Value
		}
	}
	return nil
}

// setArgument gives the call at a site a value for the first parameter that has one of the names.
func (p *Program) setArgument(site int, value string, names ...string) *Program {
	l := p.at(site)
	param, _ := l.param(names...)
	// Scala's reduceByKey alone takes a partitioner before its function.
	leads := !p.python && l.Name == "reduceByKey" && strings.HasPrefix(value, "new ")
	switch {
	case l.call == nil:
		return p.apply(insert(l.name.End, literal("("+value+")")))
	case p.bytes[l.call.ArgList.Start] != '(' || len(l.args) == 1 && l.args[0].Value.Where() == l.call.ArgList:
		start, end := l.call.ArgList.Start, l.call.ArgList.End
		return p.apply(splice{l.name.End, start, literal("(")}, insert(end, literal(")"))).setArgument(site, value, names...)
	case param.given >= 0 && !p.python && l.Name == "reduceByKey" && leads != (param.given == 0):
		return p.apply(p.dropArgument(l, param.given)).setArgument(site, value, names...)
	case param.given >= 0:
		return p.apply(replace(l.args[param.given].Value, value))
	case leads:
		return p.apply(insert(l.call.ArgList.Start+1, literal(value+", ")))
	}
	if param.position != len(l.args) || len(l.args) > 0 && l.args[len(l.args)-1].Name != nil || param.name == "partitionFunc" {
		value = param.name + p.either(" = ", "=") + value
	}
	if len(l.args) == 0 {
		return p.apply(insert(l.call.ArgList.Start+1, literal(value)))
	}
	return p.apply(insert(l.args[len(l.args)-1].Value.Where().End, literal(", "+value)))
}

// dropArgument takes out one of several arguments.
func (p *Program) dropArgument(l link, i int) splice {
	if i > 0 {
		return splice{start: l.args[i-1].Value.Where().End, end: l.args[i].Value.Where().End}
	}
	next := l.args[1].Value
	if l.args[1].Name != nil {
		next = l.args[1].Name
	}
	return splice{start: l.call.ArgList.Start + 1, end: next.Where().Start}
}
