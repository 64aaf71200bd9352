package spark

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// A sparkContext is sc. However a program makes its context, it gets this one.
type sparkContext struct {
	host    *Host
	members members // those that bear on RDDs
	conf    *conf
	state   contextState
}

// inertContextMembers are the members of SparkContext whose effects are outside the model.
const inertContextMembers = `accumulator accumulable longAccumulator doubleAccumulator collectionAccumulator register
	addFile addJar addPyFile addArchive addSparkListener appName applicationId master deployMode isLocal isStopped
	hadoopConfiguration setLogLevel
	setSystemProperty getPersistentRDDs getRDDStorageInfo getExecutorMemoryStatus getCheckpointDir statusTracker
	uiWebUrl sparkUser sparkHome startTime pythonVer pythonExec environment listFiles listJars _jsc _jvm _gateway`

func newSparkContext(h *Host) *sparkContext {
	return &sparkContext{host: h, conf: &conf{}, members: members{
		"union":            h.function("union", "*rdds", unionAll),
		"runJob":           h.function("runJob", "rdd, partitionFunc, partitions=all, *options", runJob),
		"setCheckpointDir": h.function("setCheckpointDir", "dirName", setCheckpointDir),
	}}
}

func (*sparkContext) TypeName() string { return "SparkContext" }

func (s *sparkContext) Member(c *value.Call) value.Value {
	if member, ok := s.members[c.Name]; ok {
		return member
	}
	if c.Name == "stop" || c.Name == "close" || c.Name == "__exit__" {
		return value.Method(s.stop)
	}
	if described := s.host.running().describe(c.Name); described != nil {
		return described
	}
	if control := s.host.jobControl(c.Name); control != nil {
		return control
	}
	if maker := s.host.accumulatorMaker(c.Name); maker != nil {
		return maker
	}
	switch c.Name {
	case "defaultParallelism":
		return value.Int(s.host.sc.DefaultParallelism())
	case "defaultMinPartitions":
		return value.Int(s.host.sc.DefaultMinPartitions())
	case "version":
		return sparkVersion
	case "getConf":
		return returns(s.conf.clone())
	case "hadoopConfiguration":
		return &s.host.hadoop
	case "_jsc":
		return &object{typeName: "JavaSparkContext", members: members{"hadoopConfiguration": returns(&s.host.hadoop)}}
	case "_conf":
		return s.conf
	case "broadcast":
		return value.Method(s.host.newBroadcast)
	case "getOrCreate":
		return value.Method(s.host.getOrCreate)
	case "setSystemProperty":
		return s.host.propertySetter()
	}
	// A near miss is a slip, and so is a method of RDDs or of Scala's context alone. Anything else may be a part of the API.
	misplaced := s.host.IsOperator(c.Name) || c.Name == "makeRDD"
	if names := s.MemberNames(); !slices.Contains(names, c.Name) && (misplaced || spelling.Nearest(c.Name, names) != "") {
		return nil
	}
	if !slices.Contains(strings.Fields(inertContextMembers), c.Name) {
		c.Warn(c.NameSpan, vocab.Say("operators.notModelled", vocab.Code(c.Name)))
	}
	return &value.Unknown{}
}

const sparkVersion = value.Str("4.1.2")

func (s *sparkContext) MemberNames() []string {
	own := []string{"defaultParallelism", "defaultMinPartitions", "version", "getConf", "broadcast", "stop"}
	return slices.Concat(slices.Sorted(maps.Keys(s.members)), slices.Sorted(maps.Keys(jobControls)), own, strings.Fields(inertContextMembers))
}

func (s *sparkContext) Inert(member string) bool {
	return s.members[member] == nil && !slices.Contains([]string{"getOrCreate", "stop", "close", "__exit__"}, member)
}

func (s *sparkContext) Print(c *value.Call) string {
	if !s.host.python {
		return "org.apache.spark.SparkContext@" + value.Mark
	}
	text := func(member string) string {
		return stdlib.Sketch(cmp.Or[value.Value](s.describe(member), &value.Unknown{}))
	}
	return "<SparkContext master=" + text("master") + " appName=" + text("appName") + ">"
}

// describe is what the context says of its own settings. It returns nil for any other member.
func (s *sparkContext) describe(member string) value.Value {
	master := s.conf.settings[settings.Master]
	switch url, known := value.Current(master.Value).(value.Str); {
	case member == "master" && known:
		return url
	case member == "isLocal" && known && !s.host.python:
		return value.Bool(url == "local" || strings.HasPrefix(string(url), "local["))
	case member == "appName":
		return s.conf.settings[appName].Value
	case member == "isStopped" && s.state != perhapsStopped && !s.host.python:
		return value.Bool(s.state == stopped)
	case member == "getCheckpointDir" && s.host.sc.CheckpointDir == "":
		return returns(s.host.rows.Maybe(nil))
	}
	return nil
}

func setCheckpointDir(c *call) value.Value {
	c.sc.CheckpointDir = c.Source(c.args["dirName"].Span)
	return value.None{}
}

// unionAll takes RDDs, or collections of them.
func unionAll(c *call) value.Value {
	var jvms []*rdd.RDD
	var pys []*pyspark.RDD
	if c.host.python && len(c.written) > 1 {
		c.reject(c.written[1].Span, vocab.Say("operators.tooManyArguments", vocab.Code("union([rdd1, rdd2, …])")))
	}
	for _, arg := range c.written {
		items := []value.Value{value.Current(arg.Value)}
		if list, ok := items[0].(*value.Seq); ok {
			items = list.Items
		}
		for _, item := range items {
			d := c.dataset(value.Arg{Value: item, Span: arg.Span})
			jvms, pys = append(jvms, d.jvm), append(pys, d.py)
		}
	}
	if !c.host.python {
		return c.scala(c.sc.Union(jvms...))
	}
	if len(pys) == 0 {
		c.Fail(vocab.Say("operators.emptyUnion"))
	}
	return c.python(pyspark.UnionAll(pys...))
}

func runJob(c *call) value.Value {
	d := c.dataset(c.args["rdd"])
	wanted := rdd.Upto(d.nearest().Partitions())
	arg, given := c.arg("partitions")
	if _, isHandler := arg.Value.(*value.Function); given && !isHandler {
		wanted = nil
		for i, item := range c.items(arg) {
			wanted = append(wanted, c.Count(value.Arg{Value: item, Span: arg.Span}, i))
		}
	}
	f := c.function("partitionFunc")
	if d.py != nil {
		return c.result(data.Gather(d.py.RunOn(wanted, rdd.ForAction, data.MapPartitions(f))), asArray)
	}
	whole := func(p data.Part, rows data.Rows) data.Rows {
		if !c.Takes(f.Code, 1) {
			return data.Of(p.Copy(p.Use(f)(c.host.taskContext(), p.Iterator(rows))))
		}
		return data.Of(p.Copy(p.Use(f)(p.Iterator(rows))))
	}
	return c.result(data.Gather(d.jvm.RunOn(wanted, rdd.ForAction, whole)), func(p data.Part, results []data.Row) value.Value {
		handler, handled := c.written[len(c.written)-1].Value.(*value.Function)
		if !handled || len(c.written) == 2 {
			return p.Array(results)
		}
		for i, result := range results {
			c.Apply(c.Span, handler, value.Int(i), result)
		}
		return value.None{}
	})
}
