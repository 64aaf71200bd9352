// Package spark gives programs their Spark: the context, the session and the operators.
// Each operator is one row of a table, in scala.go or python.go. The same rows feed
// the graph builder's menu, the editor's completion and the reference page.
package spark

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/frames"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/sql"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Host is the Spark of one run of a program.
type Host struct {
	sc     *rdd.Context
	python bool

	// rows is the evaluator as the operators see it, and language the part of that which both languages share.
	rows     data.Language
	language *language
	task     *task // nil on the driver
	disk     *disk

	broadcasts   []*broadcast
	accumulators []*accumulator
	updates      []update // not yet merged
	// unknownProperties are the labels that stand for local properties whose values are not known.
	unknownProperties []string
	// results names the action that returned each collection.
	results map[value.Value]string
	// partitioners holds the instance behind each partitioner of the program's own class.
	partitioners map[*rdd.Partitioner]value.Value
	// labels holds the names from setName, and splits the parts of the files that a source has read.
	labels map[*rdd.RDD]string
	splits map[*rdd.RDD][]*fileSplit
	hadoop hadoopConf

	methods map[string]*Operator // of RDDs
	names   members              // what a program can name or import
	context *sparkContext
	session session
	frames  *frames.Front
	sql     *sql.Session // nil until the first query
	// program is its whole text, and acted is set once it has run an action on an RDD.
	program string
	acted   bool

	launch   Launch
	settings settings.Outcome
	// properties are the JVM's system properties, and submitArguments what PYSPARK_SUBMIT_ARGS holds.
	properties, submitArguments *conf

	functions map[value.Value]int // Python's partition functions, numbered
	chains    []chain             // Python's RDDs that the JVM did not have when they were made
}

// A chain is a Python RDD with the call that made it.
type chain struct {
	dataset *dataset
	last    *rdd.Call
}

// NewHost returns a host that builds its RDDs in sc, and reads the given files.
func NewHost(sc *rdd.Context, program string, python bool, files data.Files, savesOverFiles bool, launch Launch) *Host {
	h := &Host{sc: sc, program: program, python: python, methods: map[string]*Operator{}, results: map[value.Value]string{}, functions: map[value.Value]int{}}
	h.partitioners, h.labels, h.splits = map[*rdd.Partitioner]value.Value{}, map[*rdd.RDD]string{}, map[*rdd.RDD][]*fileSplit{}
	h.disk = &disk{given: files, savesOverGiven: savesOverFiles, saved: data.Folder{}, folders: map[string]savedFolder{}}
	h.launch, h.properties, h.submitArguments = launch, launch.conf(), &conf{}
	h.context = newSparkContext(h)
	for _, operator := range Operators(python) {
		if operator.Kind == Source {
			h.context.members[operator.Name] = h.method(&operator, nil)
		} else {
			h.methods[operator.Name] = &operator
		}
	}
	h.session = session{h}
	h.names = members{
		"sc": h.context, "SparkContext": h.contextClass(), "SparkConf": class("SparkConf", value.Method(h.newConf)),
		"spark": h.session, "SparkSession": sessionClass{h},
		"sqlContext": h.session, "SQLContext": class("SQLContext", returns(h.session)), "HiveContext": class("HiveContext", returns(h.session)),
		"StorageLevel": storageLevels{python}, "TaskContext": h.taskContextClass(),
	}
	h.names["sparkContext"], h.names["sparkSession"] = h.context, h.session // as a snippet cut out of a class names them
	h.nameSettingFunctions()
	if python {
		h.methods["+"] = h.methods["union"]
		h.names[pyspark.PortableHash] = &value.Builtin{Name: pyspark.PortableHash, Inert: true, Run: h.portableHash}
		return h
	}
	for _, name := range levelNames[false] { // as an import of StorageLevel._ finds them
		h.names[name] = storageLevels{}.named(name)
	}
	h.names["org.apache.hadoop.conf.Configuration"] = class("Configuration", value.Method(newHadoopConf))
	h.names["HashPartitioner"] = class("HashPartitioner", h.function("HashPartitioner", "partitions", newHashPartitioner))
	h.names["OneToOneDependency"] = class("OneToOneDependency", h.function("OneToOneDependency", "rdd", newOneToOneDependency))
	ranges := class("RangePartitioner", h.function("RangePartitioner", "partitions, rdd, ascending=true, samplePointsPerPartitionHint=20", newRangePartitioner))
	ranges.active = []string{"apply"}
	h.names["RangePartitioner"] = ranges
	return h
}

// Start lets the RDDs compute with the evaluator.
func (h *Host) Start(runtime value.Runtime) {
	h.language = &language{Runtime: runtime, host: h, dialect: runtime.Language()}
	if h.rows = (scalaRows{h.language}); h.python {
		h.rows = pythonRows{h.language}
	}
	h.sc.Language, h.frames = h.rows, frames.New(queries{h, h.disk}, runtime, h.python, h.program)
}

func (h *Host) portableHash(c *value.Call) (hash value.Value) {
	if gap := c.Certainly(func() { hash = value.Int(h.rows.Hash(cmp.Or[value.Value](c.Value(0, "x"), &value.Unknown{}))) }); gap != nil {
		return &value.Unknown{Why: gap}
	}
	return hash
}

// Lookup finds a predefined or imported name.
func (h *Host) Lookup(name string) (value.Value, bool) {
	found, ok := h.names[name]
	if !ok {
		found = h.frames.Lookup(name)
	}
	return found, found != nil
}

// IsOperator reports whether RDDs have a method of this name.
func (h *Host) IsOperator(name string) bool { return h.methods[name] != nil && name != "+" }

// StandIn makes a source for an RDD that a snippet uses and never defines.
func (h *Host) StandIn(at *value.Call) value.Value {
	h.running()
	question := value.Question{
		Topic: "undefined", Subject: at.Name, Min: 1, Default: value.Int(h.sc.DefaultParallelism()),
		Message: vocab.Say("operators.assume.standIn", vocab.Code(at.Name)),
	}
	slices := int(min(at.Assume(at.NameSpan, question).(value.Int), rdd.MaxPartitions+1))
	d, gap := &dataset{host: h}, &data.Gap{At: at.NameSpan, Message: vocab.Say("rows.standIn", vocab.Code(at.Name))}
	h.do(&rdd.Call{Operator: "parallelize", Span: at.NameSpan}, func() {
		if d.jvm = h.sc.Parallelize(slices, rdd.FromArgument).Lacks(gap); h.python {
			d.jvm, d.py = nil, pyspark.OfPickles(d.jvm)
		}
		d.Named(at.Name)
	})
	return d
}

// Finish builds the PythonRDDs that nothing has needed, so that the graph shows all that the
// program wrote. They take the last ids, and so change none of Spark's. Call it after the program.
func (h *Host) Finish() {
	h.sc.Language = nil // the evaluator has ended, and they will never compute
	for _, chain := range h.chains {
		d, last := chain.dataset, *chain.last
		if d.used || d.py.Built() {
			continue
		}
		if err := h.sc.Do(&last, func() { d.py.JVM().Pending = true }); err != nil {
			return // past the limit on RDDs, the rest are not shown
		}
	}
}
