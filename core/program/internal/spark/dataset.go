package spark

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A dataset is an RDD as a program holds it. It has jvm in Scala and py in Python.
type dataset struct {
	host *Host
	jvm  *rdd.RDD
	py   *pyspark.RDD
	rows rows

	used        bool       // some operator has taken it as an input
	partitions  *value.Seq // the value of .partitions, once asked for
	firstParent *dataset   // of an instance of the program's own class
}

func (*dataset) TypeName() string { return "RDD" }

// unmodelled lists the members that real RDDs have and the tables lack, for PySpark and for Scala.
var unmodelled = map[bool][]string{
	true:  strings.Fields("barrier withResources getResourceProfile cleanShuffleDependencies collectWithJobGroup _jrdd"),
	false: strings.Fields("barrier withResources getResourceProfile cleanShuffleDependencies toJavaRDD iterator compute mapPartitionsWithEvaluator zipPartitionsWithEvaluator"),
}

func (d *dataset) Member(c *value.Call) value.Value {
	operator := d.host.methods[c.Name]
	switch {
	case operator == nil && c.Name == "apply" && !d.host.python:
		return value.Method(d.withImplicits)
	case c.Name == "firstParent" && d.firstParent != nil:
		return d.firstParent
	case c.Name == "iterator" && d.jvm != nil && d.host.task != nil:
		return value.Method(d.iterator)
	case c.Name == "mapPartitionsWithInputSplit" && d.jvm != nil && strings.HasSuffix(d.jvm.Class, "HadoopRDD"):
		return d.host.method(&Operator{Name: c.Name, Signature: "f, preservesPartitioning=false", Effect: keepsIfTold, build: made(withInputSplit)}, d)
	case operator == nil && slices.Contains(unmodelled[d.host.python], c.Name):
		c.Fail(vocab.Say("operators.unsupported", vocab.Code(c.Name)))
	case operator == nil:
		return nil
	case operator.Kind == Inspection && operator.Example == "":
		attribute := &call{Call: c, host: d.host, sc: d.host.sc, operator: operator, self: d}
		return attribute.run(c.NameSpan.End)
	}
	return d.host.method(operator, d)
}

// withImplicits takes a list of implicit arguments, such as an Ordering. A number there is meant as an index.
func (d *dataset) withImplicits(c *value.Call) value.Value {
	if _, isIndex := c.Value(0, "").(value.Int); isIndex {
		c.Fail(vocab.Say("program.rddNotIterable"))
	}
	return d
}

func (d *dataset) MemberNames() []string { return slices.Sorted(maps.Keys(d.host.methods)) }

func (d *dataset) Inert(member string) bool {
	operator := d.host.methods[member]
	return operator != nil && operator.Kind == Inspection || member == "firstParent" || member == "iterator"
}

func (d *dataset) Named(variable string) {
	if d.py != nil {
		d.py.SetName(variable)
	} else if d.jvm.Name == "" {
		d.jvm.Name = variable
	}
}

// Print gives toString, for which PySpark must build the RDD.
func (d *dataset) Print(c *value.Call) (text string) {
	d.host.do(&rdd.Call{Operator: "toString", Span: c.Span}, func() { text = d.host.describe(d.built()) })
	c.Note(&value.Gap{At: c.Span, Message: vocab.Say("rows.callSites")})
	return text
}

// built returns the JVM's RDD, building it if need be.
func (d *dataset) built() *rdd.RDD {
	if d.py != nil {
		return d.py.JVM()
	}
	return d.jvm
}

// nearest returns a JVM RDD with the same partitions, without building anything.
func (d *dataset) nearest() *rdd.RDD {
	if d.py != nil {
		return d.py.Nearest()
	}
	return d.jvm
}

func (d *dataset) partitioner() *rdd.Partitioner {
	if d.py != nil {
		return d.py.Partitioner
	}
	return d.jvm.Partitioner
}

// scala wraps the result of a Scala operator.
func (c *call) scala(r *rdd.RDD) *dataset {
	if c.self != nil && r == c.self.jvm {
		return c.self
	}
	return &dataset{host: c.host, jvm: r, rows: c.rowsAfter()}
}

// python wraps the result of a PySpark operator.
func (c *call) python(r *pyspark.RDD) *dataset {
	if c.self != nil && r == c.self.py {
		c.self.used = false
		return c.self
	}
	d := &dataset{host: c.host, py: r, rows: c.rowsAfter()}
	if !r.Built() {
		c.host.chains = append(c.host.chains, chain{d, c.sc.Call()})
	}
	return d
}
