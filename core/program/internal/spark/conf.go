package spark

import (
	"maps"
	"strconv"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A conf is a SparkConf, or the options of a builder or a reader.
type conf struct{ settings map[string]value.Arg }

func newConf(*value.Call) value.Value { return &conf{} }

func (*conf) TypeName() string  { return "SparkConf" }
func (*conf) Inert(string) bool { return false }

func (f *conf) Member(c *value.Call) value.Value {
	switch c.Name {
	case "setMaster":
		return chained(f, f.setMaster)
	case "set", "setAll":
		return chained(f, f.setFrom)
	case "setIfMissing":
		return chained(f, func(c *value.Call) {
			before := maps.Clone(f.settings)
			f.setFrom(c)
			maps.Copy(f.settings, before)
		})
	case "setAppName", "setJars", "setSparkHome", "setExecutorEnv", "registerKryoClasses", "clone":
		return returns(f)
	case "get", "getInt":
		return value.Method(f.get)
	case "contains":
		return value.Method(func(c *value.Call) value.Value {
			key, _ := c.Value(0, "key").(value.Str)
			_, found := f.settings[string(key)]
			return value.Bool(found)
		})
	}
	return &value.Unknown{}
}

// get reads a setting back. One that the program did not make may still come from spark-submit.
func (f *conf) get(c *value.Call) value.Value {
	key, _ := c.Value(0, "key").(value.Str)
	setting, found := f.settings[string(key)]
	if !found {
		return &value.Unknown{Guess: c.Value(1, "defaultValue")}
	}
	if c.Name == "getInt" {
		return c.Invoke(c.Span, setting.Value, "toInt")
	}
	return setting.Value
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

func (f *conf) setMaster(c *value.Call) {
	if len(c.Args) > 0 {
		f.set("spark.master", c.Args[0])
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
		if text, ok := key.(value.Str); ok {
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
			for _, item := range all.Items {
				if pair, ok := item.(*value.Seq); ok && len(pair.Items) == 2 {
					put(pair.Items[0], pair.Items[1], arg.Span)
				}
			}
		}
	}
}

// text returns a setting, or "" if it is absent. One that is unknown is assumed, by default to be guess.
func (f *conf) text(c *value.Call, key, guess string) string {
	setting, found := f.settings[key]
	if !found {
		return ""
	}
	question := value.Question{Topic: "setting", Subject: key, Message: vocab.Say("operators.assume.setting", vocab.Code(key)), Default: value.Str(guess)}
	switch settled := c.Settle(setting.Span, setting.Value, question).(type) {
	case value.Str:
		return string(settled)
	case value.Int:
		return strconv.FormatInt(int64(settled), 10)
	case value.Bool:
		return strconv.FormatBool(bool(settled))
	}
	return ""
}
