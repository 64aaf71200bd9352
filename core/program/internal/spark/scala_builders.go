package spark

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// made is the builder of an operator that gives one RDD.
func made(build func(c *call) *rdd.RDD) builder {
	return func(c *call) value.Value { return c.scala(build(c)) }
}

// ran is the builder of an action whose result depends on the data.
func ran(run func(c *call)) builder {
	return func(c *call) value.Value { run(c); return nil }
}

// Sources

// slices reads numSlices.
func (c *call) slices() (int, rdd.Count) {
	if c.has("numSlices") {
		return c.count("numSlices"), rdd.FromArgument
	}
	return c.sc.DefaultParallelism(), rdd.FromParallelism
}

func scalaParallelize(c *call) value.Value {
	d := c.scala(c.sc.Parallelize(c.slices()))
	d.rows = sliced(c.args["seq"].Value, d.jvm.NumPartitions, unbatched)
	return d
}

func scalaRange(c *call) value.Value {
	d := c.scala(c.sc.Parallelize(c.slices()).Map("mapPartitionsWithIndex"))
	d.rows = sliced(c.numberRange(), d.jvm.NumPartitions, unbatched)
	return d
}

// numberRange reads start, end and step. Given only one number, it is the end.
func (c *call) numberRange() value.Value {
	bounds := [3]value.Value{value.Int(0), c.args["start"].Value, value.Int(1)}
	if end, given := c.arg("end"); given {
		bounds[0], bounds[1] = bounds[1], end.Value
	}
	if step, given := c.arg("step"); given {
		bounds[2] = step.Value
	}
	var numbers [3]int64
	for i, bound := range bounds {
		n, known := bound.(value.Int)
		if !known {
			return &value.Unknown{}
		}
		numbers[i] = int64(n)
	}
	if numbers[2] == 0 {
		c.Fail(vocab.Say("operators.zeroStep"))
	}
	return value.NewRange(numbers[0], numbers[1], numbers[2])
}

// makeRDD is parallelize, unless each element comes with a list of hosts.
func makeRDD(c *call) value.Value {
	list, ok := value.Current(c.args["seq"].Value).(*value.Seq)
	if !ok || len(list.Items) == 0 || c.has("numSlices") {
		return scalaParallelize(c)
	}
	var preferred [][]rdd.Location
	for _, item := range list.Items {
		pair, ok := item.(*value.Seq)
		if !ok || pair.Kind != value.Tuple || len(pair.Items) != 2 {
			return scalaParallelize(c)
		}
		locations, ok := locationsOf(pair.Items[1])
		if !ok {
			return scalaParallelize(c)
		}
		preferred = append(preferred, locations)
	}
	d := c.scala(c.sc.MakeRDD(preferred))
	d.rows = sliced(list, len(preferred), unbatched)
	return d
}

// locationsOf reads a list of known strings.
func locationsOf(v value.Value) (locations []rdd.Location, ok bool) {
	list, ok := value.Current(v).(*value.Seq)
	if !ok || list.Kind == value.Tuple || list.Kind == value.Set {
		return nil, false
	}
	for _, item := range list.Items {
		text, ok := item.(value.Str)
		if !ok {
			return nil, false
		}
		locations = append(locations, rdd.ParseLocation(string(text)))
	}
	return locations, true
}

func emptyRDD(c *call) *rdd.RDD       { return c.sc.EmptyRDD() }
func textFile(c *call) *rdd.RDD       { return c.sc.TextFile(c.path(), c.splits(splitFiles)) }
func objectFile(c *call) *rdd.RDD     { return c.sc.ObjectFile(c.path(), c.splits(splitFiles)) }
func wholeTextFiles(c *call) *rdd.RDD { return c.sc.WholeTextFiles(c.path(), c.splits(wholeFiles)) }

// lastAs names the last of the variadic arguments, where Scala's overloads put a number or a flag.
func (c *call) lastAs(name string, fits func(value.Arg) bool) {
	if last := len(c.rest) - 1; last >= 0 && fits(c.rest[last]) {
		c.args[name], c.rest = c.rest[last], c.rest[:last]
	}
}

func notRDD(arg value.Arg) bool {
	_, isRDD := arg.Value.(*dataset)
	return !isRDD
}

func hadoopFile(c *call) *rdd.RDD {
	c.lastAs("minPartitions", func(arg value.Arg) bool { return !strings.HasPrefix(c.Source(arg.Span), "classOf") })
	return c.sc.File("HadoopRDD", c.Name, c.path(), c.splits(splitFiles))
}

// scalaSequenceFile converts Hadoop's Writables, unless the program names their classes.
func scalaSequenceFile(c *call) *rdd.RDD {
	writables := hadoopFile(c)
	if len(c.rest) > 0 {
		return writables
	}
	return writables.Map("map")
}

func newAPIHadoopFile(c *call) *rdd.RDD {
	return c.sc.File("NewHadoopRDD", c.Name, c.path(), c.assumeSplits(1, splitFiles))
}

func binaryRecords(c *call) *rdd.RDD { return newAPIHadoopFile(c).Map("map") }

func binaryFiles(c *call) *rdd.RDD {
	return c.sc.File("BinaryFileRDD", c.Name, c.path(), c.splits(wholeFiles))
}

// Transformations

func mapped(c *call) value.Value       { return c.scala(c.self.jvm.Map(c.Name)) }
func valuesMapped(c *call) value.Value { return c.scala(c.self.jvm.MapValues(c.Name)) }

func mapPartitions(c *call) *rdd.RDD {
	return c.self.jvm.MapPartitions(c.Name, c.flag("preservesPartitioning"))
}

func zipWithUniqueId(c *call) *rdd.RDD {
	c.self.jvm.Partitions() // the ids step by the number of partitions
	return c.self.jvm.Map(c.Name)
}

func sampleByKeyExact(c *call) *rdd.RDD {
	c.self.jvm.Map("mapPartitionsWithIndex").Run(rdd.ForCounting)
	return c.self.jvm.MapValues(c.Name)
}

func filterByRange(c *call) *rdd.RDD {
	r := c.self.jvm
	if r.Partitioner != nil && r.Partitioner.Kind == rdd.RangePartitioner {
		r = r.Prune(c.assumeCount("range", vocab.Say("operators.assume.pruned"), r.NumPartitions))
	}
	return r.MapValues("filter")
}

func union(c *call) *rdd.RDD { return c.sc.Union(c.self.jvm, c.other().jvm) }

// others reads the one to three further RDDs of cogroup and zipPartitions.
func (c *call) others() (others []*rdd.RDD) {
	if len(c.rest) == 0 {
		c.Fail(vocab.Say("operators.missingArgument", vocab.Code("other"), c.usage()))
	} else if len(c.rest) > 3 {
		c.reject(c.rest[3].Span, vocab.Say("operators.tooManyArguments", c.usage()))
	}
	for _, arg := range c.rest {
		others = append(others, c.dataset(arg).jvm)
	}
	return others
}

func zipPartitions(c *call) *rdd.RDD {
	if len(c.rest) > 1 {
		c.lastAs("preservesPartitioning", notRDD)
	}
	return c.self.jvm.Zip(c.Name, c.flag("preservesPartitioning"), c.others()...)
}

func cogroup(c *call) *rdd.RDD {
	if len(c.rest) > 1 {
		c.lastAs("numPartitions", notRDD)
	}
	return c.self.jvm.Cogroup(c.target(), c.others()...)
}

func coalesce(c *call) *rdd.RDD {
	if c.flag("shuffle") {
		return c.self.jvm.Repartition(c.count("numPartitions"))
	}
	return c.self.jvm.Coalesce(c.count("numPartitions"))
}

func sortWithinPartitions(c *call) *rdd.RDD {
	return c.self.jvm.CombineByKey(c.Name, c.partitioner(), false)
}

func combined(c *call) value.Value { return c.scala(c.self.jvm.CombineByKey(c.Name, c.target(), true)) }

func combineByKey(c *call) *rdd.RDD {
	return c.self.jvm.CombineByKey(c.Name, c.target(), !c.has("mapSideCombine") || c.flag("mapSideCombine"))
}

func countApproxDistinctByKey(c *call) *rdd.RDD {
	return c.self.jvm.CombineByKey("combineByKey", c.target(), true).MapValues("mapValues")
}

func sorted(sort func(*rdd.RDD, rdd.Sort) *rdd.RDD) builder {
	return made(func(c *call) *rdd.RDD { return sort(c.self.jvm, c.sortOf(c.self, "numPartitions")) })
}

func paired(combine func(left, right *rdd.RDD, p *rdd.Partitioner) *rdd.RDD) builder {
	return made(func(c *call) *rdd.RDD { return combine(c.self.jvm, c.other().jvm, c.target()) })
}

// Actions

// runAfter runs a job behind one new MapPartitionsRDD for each step.
func runAfter(r *rdd.RDD, purpose rdd.Purpose, steps ...string) {
	for _, step := range steps {
		r = r.Map(step)
	}
	r.Run(purpose)
}

func job(steps ...string) builder {
	return ran(func(c *call) { runAfter(c.self.jvm, rdd.ForAction, steps...) })
}

func numericJob(steps ...string) builder {
	return ran(func(c *call) { runAfter(c.doubles(), rdd.ForAction, steps...) })
}

func savedAfter(steps ...string) builder {
	return saving(func(c *call) { runAfter(c.self.jvm, rdd.ForAction, steps...) })
}

// doubles is Scala's implicit conversion for the numeric actions: a map, unless the rows are Double already.
func (c *call) doubles() *rdd.RDD {
	rowType := c.Rows(c.self).Name
	already := rowType == "Double"
	if rowType == "" {
		question := value.Question{Topic: "double", Message: vocab.Say("operators.assume.double", vocab.Code(c.Name)), Default: value.Bool(false)}
		already = c.Assume(c.NameSpan, question) == value.Bool(true)
	}
	if already {
		return c.self.jvm
	}
	return c.self.jvm.Map("toDouble")
}

// scalaCollect is an action, but with a partial function it is a transformation.
func scalaCollect(c *call) value.Value {
	if c.has("f") {
		return c.scala(c.self.jvm.MapValues("filter").Map("map"))
	}
	c.self.jvm.Run(rdd.ForAction)
	return c.allRows()
}

func scalaCount(c *call) value.Value {
	c.self.jvm.Run(rdd.ForAction)
	return c.rowCount()
}

func scalaTop(c *call) value.Value {
	num := c.wanted()
	if num != 0 && c.self.jvm.Partitions() > 0 {
		runAfter(c.self.jvm, rdd.ForAction, "mapPartitionsWithIndex")
	}
	return c.someRows(num)
}

func scalaTakeSample(c *call) value.Value {
	r, num := c.self.jvm, c.wanted()
	if num == 0 {
		return value.NewList()
	}
	if r.Run(rdd.ForCounting); r.NumPartitions == 0 {
		return value.NewList()
	}
	if !c.samplesEverything(num) {
		r = r.Sample()
	}
	r.Run(rdd.ForAction)
	return &value.Unknown{Length: num}
}

func scalaHistogram(c *call) {
	numbers := c.doubles()
	if c.bucketsAreCounted() {
		runAfter(numbers, rdd.ForCounting, "mapPartitions")
	}
	runAfter(numbers, rdd.ForAction, "mapPartitions")
}
