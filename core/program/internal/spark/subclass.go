package spark

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Extend gives an instance of the program's own Partitioner or RDD class its place in Spark.
func (h *Host) Extend(at *value.Call, instance *value.Instance) value.Object {
	var build func(*call, *value.Instance) value.Object
	switch at.Name {
	case "Partitioner", "HashPartitioner":
		build = ownPartitioner
	case "RDD":
		build = ownRDD
	}
	if build == nil || h.python {
		return nil
	}
	h.running()
	var base value.Object
	c := &call{Call: at, host: h, sc: h.sc, operator: &Operator{}}
	h.do(&rdd.Call{Operator: instance.Class, Span: at.Span}, func() { base = build(c, instance) })
	return base
}

func ownPartitioner(c *call, instance *value.Instance) value.Object {
	count := c.Invoke(c.Span, instance, "numPartitions")
	p := &rdd.Partitioner{Kind: rdd.CustomPartitioner}
	if c.Name == "HashPartitioner" && len(c.Args) > 0 {
		// Unless it has its own, it inherits an equals that accepts any HashPartitioner of the same count.
		p.Kind, count = rdd.HashPartitioner, c.Args[0].Value
	} else if count == nil {
		c.Fail(vocab.Say("operators.missingMember", vocab.Code(instance.Class), vocab.Code("numPartitions")))
	}
	count = c.Settle(c.Span, count, value.Question{
		Topic: "partitions", Subject: instance.Class, Min: 1, Default: value.Int(c.sc.DefaultParallelism()),
		Message: vocab.Say("operators.assume.partitions", vocab.Code(instance.Class)),
	})
	p.Count = c.Count(value.Arg{Value: count, Span: c.Span}, c.sc.DefaultParallelism())
	c.host.partitioners[p] = instance
	if c.Defines(instance, "getPartition") {
		p.Place = func(part data.Part, key data.Row) int {
			return int(part.Whole(c.Invoke(c.Span, instance, "getPartition", key)))
		}
	}
	if c.Defines(instance, "equals") || instance.Case {
		p.Equals = func(other *rdd.Partitioner) bool {
			theirs := cmp.Or[value.Value](c.host.partitioners[other], &partitioner{other, c.host})
			if c.Defines(instance, "equals") {
				return c.Invoke(c.Span, instance, "equals", theirs) == value.Bool(true)
			}
			return c.Language().Equal(instance, theirs) == value.Bool(true)
		}
	}
	return &partitioner{p, c.host}
}

func newOneToOneDependency(c *call) value.Value {
	parent := c.dataset(c.args["rdd"])
	return &dependency{rdd.OneToOneOn(parent.jvm), parent}
}

// ownRDD calls the class's getPartitions and getPreferredLocations, as far as constants decide them.
func ownRDD(c *call, instance *value.Instance) value.Object {
	spec := rdd.Spec{Class: instance.Class, Operator: instance.Class, Count: rdd.FromOperator}
	inherited := unfinished{host: c.host}
	for _, dep := range c.ownDependencies() {
		spec.Deps = append(spec.Deps, dep.Dependency)
		inherited.firstParent = cmp.Or(inherited.firstParent, dep.parent)
	}
	if len(spec.Deps) == 0 {
		spec.Source = &rdd.Source{}
	}
	instance.Base = inherited

	listed := c.Invoke(c.Span, instance, "getPartitions")
	if listed == nil {
		c.Fail(vocab.Say("operators.missingMember", vocab.Code(instance.Class), vocab.Code("getPartitions")))
	}
	splits := c.items(value.Arg{Value: listed, Span: c.Span})
	spec.Partitions, spec.Preferred = len(splits), c.ownLocations(instance, splits)
	for _, dep := range spec.Deps {
		if dep.Kind != rdd.OneToOne || dep.Parent.NumPartitions < spec.Partitions {
			c.Fail(vocab.Say("operators.ownDependencies", vocab.Code(instance.Class)))
		}
	}
	if option, ok := c.Invoke(c.Span, instance, "partitioner").(*value.Seq); ok && len(option.Items) == 1 {
		if p, ok := baseOf(option.Items[0]).(*partitioner); ok && p.Count == spec.Partitions {
			spec.Partitioner = p.Partitioner
		}
	}
	own := c.scala(c.sc.New(spec).Holds(func(p data.Part) data.Rows {
		for _, dep := range spec.Deps {
			c.host.task.parents = append(c.host.task.parents, rdd.Block{RDD: dep.Parent, Index: p.Index})
		}
		return p.Items(cmp.Or[value.Value](c.Invoke(c.Span, instance, "compute", p.Copy(splits[p.Index]), c.host.taskContext()), &value.Unknown{}))
	}))
	own.firstParent, own.partitions = inherited.firstParent, &value.Seq{Class: "Array", Items: splits}
	return own
}

// iterator is how the compute of the program's own class reads a partition of its parent.
func (d *dataset) iterator(c *value.Call) value.Value {
	index, known := indexOf(c, cmp.Or[value.Value](c.Value(0, "split"), &value.Unknown{}))
	if known && slices.Contains(d.host.task.parents, rdd.Block{RDD: d.jvm, Index: index}) {
		return d.host.rows.Iterator(d.host.sc.RunningTask().Read(d.jvm, index))
	}
	return &value.Unknown{}
}

// unfinished is what the methods of an RDD class inherit while they are deciding what the RDD is.
type unfinished struct {
	host        *Host
	firstParent *dataset
}

func (unfinished) TypeName() string { return "RDD" }

func (u unfinished) Member(c *value.Call) value.Value {
	switch {
	case c.Name == "firstParent" && u.firstParent != nil:
		return u.firstParent
	case c.Name == "context" || c.Name == "sparkContext":
		return u.host.context
	}
	return nil
}

// ownDependencies reads the arguments of `extends RDD(parent)` or `extends RDD(sc, dependencies)`.
func (c *call) ownDependencies() (deps []*dependency) {
	if parent, ok := baseOf(c.Value(0, "")).(*dataset); ok {
		return []*dependency{{rdd.OneToOneOn(parent.jvm), parent}}
	}
	listed, given := c.Arg(1, "deps")
	if !given {
		return nil
	}
	for _, item := range c.items(listed) {
		dep, ok := item.(*dependency)
		if !ok {
			c.Fail(vocab.Say("operators.ownDependencies", vocab.Code(c.Name)))
		}
		deps = append(deps, dep)
	}
	return deps
}

func (c *call) ownLocations(instance *value.Instance, splits []value.Value) func(int) []rdd.Location {
	preferred := make([][]rdd.Location, len(splits))
	for i, split := range splits {
		answer := c.Invoke(c.Span, instance, "getPreferredLocations", split)
		if answer == nil {
			return nil
		}
		locations, known := locationsOf(answer)
		if !known {
			c.Warn(c.Span, vocab.Say("operators.ownLocations", vocab.Code(instance.Class)))
			return nil
		}
		preferred[i] = locations
	}
	return func(partition int) []rdd.Location { return preferred[partition] }
}

// baseOf returns Spark's side of an instance of the program's own class, and any other value as it is.
func baseOf(v value.Value) value.Value {
	if instance, ok := v.(*value.Instance); ok && instance.Base != nil {
		return instance.Base
	}
	return v
}
