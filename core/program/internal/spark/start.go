package spark

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is how a context starts and stops, and where its settings come from. The later of these wins:
// PYSPARK_SUBMIT_ARGS, the flags that launched the program, its system properties, and its SparkConf.

// A Launch is what is settled before the program's first line.
type Launch struct {
	// Cluster is the learner's, and Flags are those of spark-submit.
	Cluster cluster.Spec
	Flags   map[string]settings.Given
	// Started, if set, is told the cluster that each context asks for, until the first RDD is made.
	Started func(cluster.Spec)
}

func (l Launch) conf() *conf {
	flags := &conf{}
	for name, given := range l.Flags {
		flags.set(name, value.Arg{Value: value.Str(given.Text), Span: given.At})
	}
	return flags
}

// Settings is what the settings of the program's context came to.
func (h *Host) Settings() settings.Outcome { return h.settings }

// running returns the context. If the program has made none, it is a shell's, which has only the flags.
func (h *Host) running() *sparkContext {
	if s := h.context; s.state == unstarted {
		h.start(vocab.Span{}, h.launch.conf())
		s.state = inShell
	}
	return h.context
}

// A contextState says whether a new context can be made.
type contextState int

const (
	unstarted contextState = iota
	inShell                // it has been used, but the program did not make it
	started
	stopped
	perhapsStopped
)

// create is new SparkContext, or with reuse getOrCreate, which ignores its settings if a context is running.
func (h *Host) create(c *value.Call, own *conf, reuse bool) {
	s := h.context
	isRunning := s.state == started || s.state == perhapsStopped && reuse || s.state == inShell && len(h.sc.RDDs()) > 0
	switch {
	case isRunning && reuse:
		h.remarkOnIgnored(own)
		h.setForQueries(c, own)
		return
	case isRunning:
		h.throw(c.NameSpan, "SparkException", "ValueError", vocab.Say("settings.secondContext"))
	case len(h.sc.RDDs()) > 0:
		c.Warn(c.NameSpan, vocab.Say("operators.secondContext"))
	}
	all := &conf{}
	if h.python {
		all.merge(h.submitArguments)
		all.merge(h.properties)
	}
	all.merge(own)
	h.start(c.NameSpan, all)
}

func (h *Host) remarkOnIgnored(own *conf) {
	for _, key := range slices.Sorted(maps.Keys(own.settings)) {
		setting := own.settings[key]
		if _, modelled := settings.Find(key); modelled && !isForQueries(key) && setting.Value != h.context.conf.settings[key].Value {
			h.remark(settings.Remark{At: setting.Span, Message: vocab.Say("settings.tooLate", vocab.Code(key))})
		}
	}
}

func (h *Host) remark(remark settings.Remark) {
	said := func(r settings.Remark) bool { return reflect.DeepEqual(r, remark) }
	if !slices.ContainsFunc(h.settings.Remarks, said) {
		h.settings.Remarks = append(h.settings.Remarks, remark)
	}
}

func (h *Host) start(at vocab.Span, all *conf) {
	outcome, refusal := settings.Resolve(h.launch.Cluster, h.given(all), h.disk)
	if refusal != nil {
		h.throw(cmp.Or(refusal.At, at), "SparkException", "Py4JJavaError", refusal.Message)
	}
	all.fixed, h.sql = true, nil
	h.context.conf, h.context.state, h.sc.Settings = all, started, outcome.Context
	if len(h.sc.RDDs()) > 0 {
		if !reflect.DeepEqual(outcome.Cluster, h.settings.Cluster) {
			h.remark(settings.Remark{At: at, Message: vocab.Say("settings.laterCluster")})
		}
		return
	}
	if h.settings = outcome; outcome.Cluster.Hosts != nil && h.launch.Cluster.Hosts == nil {
		h.sc.Cores = outcome.Cluster.Cores()
	}
	if h.launch.Started != nil {
		h.launch.Started(outcome.Cluster)
	}
}

// given turns settings into text. Of those that are not known, only the ones that matter are assumed.
func (h *Host) given(all *conf) map[string]settings.Given {
	given := map[string]settings.Given{}
	for _, key := range slices.Sorted(maps.Keys(all.settings)) {
		arg := all.settings[key]
		setting, modelled := settings.Find(key)
		guess := cmp.Or(setting.Default, map[string]string{settings.Master: "yarn", settings.Parallelism: strconv.Itoa(h.sc.DefaultParallelism())}[key])
		text := ""
		if isKnown := !value.IsUnknown(value.Current(arg.Value)); isKnown || guess != "" {
			text = all.text(h.language.Runtime, key, guess)
		} else if modelled {
			h.remark(settings.Remark{At: arg.Span, Message: vocab.Say("settings.notKnown", vocab.Code(key))})
			continue
		}
		given[key] = settings.Given{Text: text, At: arg.Span, Late: !h.python && arg.Span != h.launch.Flags[key].At}
	}
	return given
}

// throw raises one of Spark's exceptions, whose text is not known, by its class in Scala and in Python.
func (h *Host) throw(at vocab.Span, inScala, inPython string, explained vocab.Message) {
	text := &value.Unknown{Why: &value.Gap{At: at, Message: vocab.Say("rows.stackTrace")}}
	thrown := &value.Exception{Class: inScala, Args: []value.Value{text}, Explained: explained}
	if h.python {
		thrown.Class = inPython
	}
	h.language.Raise(at, thrown)
}

// requireRunning refuses to make a source or run a job once the context has been stopped.
func (c *call) requireRunning() {
	if c.host.running().state == stopped && (c.operator.Kind == Source || c.operator.RunsJob && c.operator.Kind == Action) {
		c.host.throw(c.NameSpan, "IllegalStateException", "AttributeError", vocab.Say("settings.stoppedContext", vocab.Code(c.Name)))
	}
}

func (s *sparkContext) stop(c *value.Call) value.Value {
	s.host.stopJobs(c)
	s.state = stopped
	return value.None{}
}

// getOrCreate is a method of the class, and in Python of its instances too.
func (h *Host) getOrCreate(c *value.Call) value.Value {
	own, given := c.Value(0, "conf").(*conf)
	if !given {
		own = h.properties
	}
	h.create(c, own, true)
	return h.context
}

func (h *Host) newContext(c *value.Call) value.Value {
	own := h.properties.clone()
	for _, arg := range c.Args {
		if given, isConf := arg.Value.(*conf); isConf {
			own = given.clone()
		}
	}
	for position, key := range []string{settings.Master, appName} {
		arg, given := c.Arg(position, []string{"master", "appName"}[position])
		// A lone argument that is not known is more likely a conf.
		if _, isConf := arg.Value.(*conf); given && !isConf && arg.Value != (value.None{}) && (len(c.Args) > 1 || !value.IsUnknown(arg.Value)) {
			own.set(key, arg)
		}
	}
	h.create(c, own, false)
	return h.context
}

func (h *Host) contextClass() *object {
	return &object{typeName: "SparkContext", active: []string{"apply", "getOrCreate"}, members: members{
		"apply": value.Method(h.newContext), "getOrCreate": value.Method(h.getOrCreate), "setSystemProperty": h.propertySetter(),
	}}
}

// A sessionClass is SparkSession. Each mention of its builder makes a new one.
type sessionClass struct{ host *Host }

func (sessionClass) TypeName() string  { return "SparkSession" }
func (sessionClass) Inert(string) bool { return true }

func (s sessionClass) Member(c *value.Call) value.Value {
	switch c.Name {
	case "builder", "Builder":
		return s.host.newBuilder()
	case "apply", "active":
		return returns(s.host.session)
	case "getActiveSession":
		return returns(pick[value.Value](s.host.python, s.host.session, value.NewOption(s.host.session)))
	}
	return &value.Unknown{}
}

func (h *Host) newBuilder() *object {
	options := &conf{}
	builder := &object{typeName: "Builder", active: []string{"master", "config", "getOrCreate"}}
	builder.members = members{
		"apply": returns(builder), "enableHiveSupport": returns(builder), "config": chained(builder, options.setFrom),
		"appName": chained(builder, options.setter(appName)), "master": chained(builder, options.setter(settings.Master)),
		"getOrCreate": chained(h.session, func(c *value.Call) {
			own := h.properties.clone()
			own.merge(options)
			h.create(c, own, true)
		}),
	}
	return builder
}

// propertySetter is System.setProperty and its like. Only Spark's own properties are kept.
func (h *Host) propertySetter() value.Value {
	return h.settingFunction(func(c *value.Call, given *conf) {
		for _, key := range slices.Sorted(maps.Keys(given.settings)) {
			if strings.HasPrefix(key, "spark.") {
				c.Touch()
				h.properties.set(key, given.settings[key])
			}
		}
	})
}

// settingFunction is a function of the language's library that takes keys and values.
func (h *Host) settingFunction(use func(c *value.Call, given *conf)) value.Value {
	return &value.Builtin{Inert: true, NeedsArguments: true, Run: func(c *value.Call) value.Value {
		if given := (&conf{}); h.task == nil {
			given.setFrom(c)
			use(c, given)
		}
		return &value.Unknown{}
	}}
}

// setEnvironment follows PYSPARK_SUBMIT_ARGS, which counts only if it is Python that launches the JVM.
func (h *Host) setEnvironment(c *value.Call, given *conf) {
	arg, found := given.settings["PYSPARK_SUBMIT_ARGS"]
	if !found || h.context.state != unstarted {
		return
	}
	c.Touch()
	line, known := value.Current(arg.Value).(value.Str)
	if !known {
		c.Warn(arg.Span, vocab.Say("settings.notKnown", vocab.Code("PYSPARK_SUBMIT_ARGS")))
	}
	h.submitArguments = &conf{}
	for name, flag := range settings.ReadFlags(string(line)) {
		h.submitArguments.set(name, value.Arg{Value: value.Str(flag.Text), Span: arg.Span})
	}
}

// nameSettingFunctions offers the functions of the standard libraries that set what Spark reads, by their whole paths.
func (h *Host) nameSettingFunctions() {
	if h.python {
		for _, path := range []string{"os.environ.update", "os.environ.setdefault"} {
			h.names[path] = h.settingFunction(h.setEnvironment)
		}
		return
	}
	for _, path := range []string{"System.setProperty", "java.lang.System.setProperty", "sys.props.update", "sys.props.put", "sys.props.addOne"} {
		h.names[path] = h.propertySetter()
	}
	h.names["System.clearProperty"] = &value.Builtin{Inert: true, NeedsArguments: true, Run: func(c *value.Call) value.Value {
		if _, found := h.properties.settings[keyOf(c)]; found {
			c.Touch()
			h.properties.remove(c)
		}
		return &value.Unknown{}
	}}
}
