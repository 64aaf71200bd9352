package spark

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A conf is a SparkConf, the JVM's system properties, or the options of a builder or a reader.
type conf struct {
	settings map[string]value.Arg
	// fixed is set for a running context's own, on which a change has no effect.
	fixed bool
}

const appName = "spark.app.name"

// newConf is SparkConf(). PySpark's meets the properties only when the context starts.
func (h *Host) newConf(c *value.Call) value.Value {
	if h.python || c.Value(0, "loadDefaults") == value.Bool(false) {
		return &conf{}
	}
	return h.properties.clone()
}

func (f *conf) clone() *conf { return &conf{settings: maps.Clone(f.settings)} }

func (*conf) TypeName() string  { return "SparkConf" }
func (*conf) Inert(string) bool { return false }

func (f *conf) Member(c *value.Call) value.Value {
	switch c.Name {
	case "setMaster":
		return chained(f, f.setter(settings.Master))
	case "setAppName":
		return chained(f, f.setter(appName))
	case "set", "setAll":
		return chained(f, f.setFrom)
	case "setIfMissing":
		return chained(f, func(c *value.Call) {
			before := maps.Clone(f.settings)
			f.setFrom(c)
			maps.Copy(f.settings, before)
		})
	case "remove":
		return chained(f, f.remove)
	case "clone":
		return returns(f.clone())
	case "setJars", "setSparkHome", "setExecutorEnv", "registerKryoClasses", "registerAvroSchemas":
		return returns(f)
	case "get", "getInt", "getLong", "getDouble", "getBoolean", "getOption":
		return value.Method(f.get)
	case "contains":
		return value.Method(func(c *value.Call) value.Value {
			_, found := f.settings[keyOf(c)]
			return value.Bool(found)
		})
	}
	return &value.Unknown{}
}

func keyOf(c *value.Call) string {
	key, _ := value.Current(c.Value(0, "key")).(value.Str)
	return string(key)
}

// get reads a setting back. One that the program did not make may still come from Spark's own files.
func (f *conf) get(c *value.Call) value.Value {
	setting, found := f.settings[keyOf(c)]
	if !found {
		return &value.Unknown{Guess: c.Value(1, "defaultValue")}
	}
	text := c.Language().Text(c.Span, setting.Value)
	switch kind := strings.TrimPrefix(c.Name, "get"); kind {
	case "", "Property":
		return text
	case "Option":
		return value.NewOption(text)
	default:
		return cmp.Or[value.Value](c.Invoke(c.Span, text, "to"+kind), &value.Unknown{})
	}
}

// chained is a method that makes a change and returns its receiver.
func chained(receiver value.Value, change func(c *value.Call)) value.Value {
	return value.Method(func(c *value.Call) value.Value {
		change(c)
		return receiver
	})
}

func (f *conf) set(key string, setting value.Arg) {
	if f.settings == nil {
		f.settings = map[string]value.Arg{}
	}
	f.settings[key] = setting
}

func (f *conf) remove(c *value.Call) { delete(f.settings, keyOf(c)) }

// setter is the method that sets one key.
func (f *conf) setter(key string) func(c *value.Call) {
	return func(c *value.Call) {
		if len(c.Args) > 0 {
			f.set(key, c.Args[0])
		}
	}
}

// merge takes over the settings of v, if it is a conf.
func (f *conf) merge(v value.Value) {
	if other, ok := v.(*conf); ok {
		for key, setting := range other.settings {
			f.set(key, setting)
		}
	}
}

// setFrom reads a key and a value, or another conf, a map or a list of pairs.
func (f *conf) setFrom(c *value.Call) {
	put := func(key, setting value.Value, at vocab.Span) {
		if text, ok := value.Current(key).(value.Str); ok {
			if _, modelled := settings.Find(string(text)); modelled && f.fixed && !strings.HasPrefix(string(text), "spark.sql.") {
				c.Warn(at, vocab.Say("settings.tooLate", vocab.Code(text)))
			}
			f.set(string(text), value.Arg{Value: setting, Span: at})
		}
	}
	if setting, given := c.Arg(1, "value"); given {
		put(c.Value(0, "key"), setting.Value, setting.Span)
		return
	}
	for _, arg := range c.Args {
		f.merge(arg.Value)
		switch all := value.Current(arg.Value).(type) {
		case *value.Map:
			for i, key := range all.Keys {
				put(key, all.Values[i], arg.Span)
			}
		case *value.Seq:
			for _, item := range append(slices.Clip(all.Items), all) {
				if pair, ok := item.(*value.Seq); ok && len(pair.Items) == 2 {
					put(pair.Items[0], pair.Items[1], arg.Span)
				}
			}
		}
	}
}

// text returns a setting, or "" if it is absent. One that is unknown is assumed, by default to be guess.
func (f *conf) text(r value.Runtime, key, guess string) string {
	setting, found := f.settings[key]
	if !found {
		return ""
	}
	question := value.Question{Topic: "setting", Subject: key, Message: vocab.Say("operators.assume.setting", vocab.Code(key)), Default: value.Str(guess)}
	text, _ := r.Language().Text(setting.Span, r.Settle(setting.Span, setting.Value, question)).(value.Str)
	return string(text)
}
