package spark

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is jobs that run at the same time: asynchronous actions, local properties and cancelling.

// async is the builder of an action that submits its job and returns a future.
func async(how piping, finish func(c *call, sent data.Partition) value.Value) builder {
	return func(c *call) value.Value {
		r := c.self.jvm
		started := r.Start(rdd.Upto(r.Partitions()), rdd.ForAction, how(c))
		id, await := started.ID(), started.Results
		action := &value.Action{Jobs: []int{id}}
		return c.future(action, func() value.Value { return finish(c, data.Gather(await())) })
	}
}

// takeAsync submits each of its jobs when the one before has ended.
func takeAsync(c *call) value.Value {
	r, num, properties := c.self.jvm, c.wanted(), c.sc.Threads.Current.Properties
	action := &value.Action{}
	return c.future(action, func() value.Value {
		c.sc.Threads.Current.Properties = properties
		return asRows(c, r.TakeWith(num, c.rowsToTake(c.self.rows.in, r.NumPartitions), func(partitions []int, purpose rdd.Purpose, first data.Pipe) []data.Partition {
			started := r.Start(partitions, purpose, first)
			id, await := started.ID(), started.Results
			action.Jobs = append(action.Jobs, id)
			return await()
		}))
	})
}

// future completes an action with the rest of the running call, which another thread goes on with.
func (c *call) future(action *value.Action, rest func() value.Value) value.Value {
	record := *c.sc.Call()
	action.Await = func() (result value.Value) {
		c.host.do(&record, func() { result = rest() })
		return result
	}
	action.Cancel = func(by *value.Call) {
		if n := len(action.Jobs); n > 0 {
			c.host.cancel(by, rdd.Cancellation{Kind: rdd.CancelJob, ID: action.Jobs[n-1]})
		}
	}
	return c.Async(c.Span, action)
}

func (h *Host) cancel(c *value.Call, request rdd.Cancellation) {
	h.do(&rdd.Call{Operator: c.Name, Span: c.Span}, func() { h.sc.Cancel(request) })
}

// stopJobs ends the jobs that still run when the context is stopped.
func (h *Host) stopJobs(c *value.Call) {
	if h.sc.Threads.World.Busy() {
		c.Touch()
		h.cancel(c, rdd.Cancellation{Kind: rdd.StopContext})
	}
}

// cancelling is the context's method that makes a kind of request. Its first argument says which jobs.
func cancelling(kind rdd.CancelKind) func(*Host, *value.Call) value.Value {
	return func(h *Host, c *value.Call) value.Value {
		c.Touch()
		request := rdd.Cancellation{Kind: kind}
		if reason, given := c.Value(1, "reason").(value.Str); given {
			request.Reason = string(reason)
		}
		switch {
		case kind == rdd.CancelAll:
		case len(c.Args) == 0:
			c.Fail(vocab.Say("threads.cancelWhat", vocab.Code(c.Name)))
		case kind == rdd.CancelJob || kind == rdd.CancelStage:
			request.ID = c.Count(c.Args[0], 0)
		default:
			request.Name = c.Label(c.Args[0])
		}
		h.cancel(c, request)
		return value.None{}
	}
}

const interruptKey = "spark.job.interruptOnCancel"

// setProperty sets or removes a local property of the current thread. An unknown value is named by its source.
func (h *Host) setProperty(c *value.Call, key string, arg value.Arg) {
	c.Touch()
	switch current := h.sc.Threads.Current; arg.Value {
	case nil, value.None{}, value.Null{}:
		current.Properties = current.Properties.Without(key)
	case value.Bool(true), value.Bool(false):
		current.Properties = current.Properties.With(key, strconv.FormatBool(arg.Value == value.Bool(true)))
	default:
		current.Properties = current.Properties.With(key, c.Label(arg))
		if value.IsUnknown(arg.Value) {
			h.unknownProperties = append(h.unknownProperties, c.Label(arg))
		}
	}
}

func argument(c *value.Call, position int, name string) value.Arg {
	arg, _ := c.Arg(position, name)
	return arg
}

func setJobGroup(h *Host, c *value.Call) value.Value {
	h.setProperty(c, threads.GroupKey, argument(c, 0, "groupId"))
	h.setProperty(c, threads.DescriptionKey, argument(c, 1, "description"))
	h.setProperty(c, interruptKey, value.Arg{Value: value.Bool(c.Value(2, "interruptOnCancel") == value.Bool(true))})
	return value.None{}
}

func settingProperty(key string) func(*Host, *value.Call) value.Value {
	return func(h *Host, c *value.Call) value.Value {
		h.setProperty(c, key, append(c.Args, value.Arg{})[0])
		return value.None{}
	}
}

func clearing(keys ...string) func(*Host, *value.Call) value.Value {
	return func(h *Host, c *value.Call) value.Value {
		for _, key := range keys {
			h.setProperty(c, key, value.Arg{})
		}
		return value.None{}
	}
}

func setLocalProperty(h *Host, c *value.Call) value.Value {
	key := c.Label(argument(c, 0, "key"))
	if key == "spark.checkpoint.checkpointAllMarkedAncestors" { // Spark reads it here, and not from the conf
		h.remark(settings.Remark{At: c.Span, Message: vocab.Say("settings.notModelled", vocab.Code(key), vocab.Say("settings.family.scheduler"))})
	}
	h.setProperty(c, key, argument(c, 1, "value"))
	return value.None{}
}

func getLocalProperty(h *Host, c *value.Call) value.Value {
	key, known := c.Value(0, "key").(value.Str)
	switch text, set := h.sc.Threads.Current.Properties[string(key)]; {
	case !known || slices.Contains(h.unknownProperties, text):
		return &value.Unknown{}
	case set:
		return value.Str(text)
	case h.python:
		return value.None{}
	}
	return value.Null{}
}

// tagging is addJobTag or removeJobTag.
func tagging(add bool) func(*Host, *value.Call) value.Value {
	return func(h *Host, c *value.Call) value.Value {
		tag := c.Label(argument(c, 0, "tag"))
		if tag == "" {
			c.Throw(c.Span, "IllegalArgumentException", "Spark job tag cannot be an empty string.")
		} else if strings.Contains(tag, ",") {
			c.Throw(c.Span, "IllegalArgumentException", "Spark job tag cannot contain ','.")
		}
		tags := slices.DeleteFunc(h.sc.Threads.Current.Properties.Tags(), func(other string) bool { return other == tag })
		if add {
			tags = append(tags, tag)
		}
		var joined value.Arg
		if len(tags) > 0 {
			joined.Value = value.Str(strings.Join(tags, ","))
		}
		h.setProperty(c, threads.TagsKey, joined)
		return value.None{}
	}
}

func getJobTags(h *Host, c *value.Call) value.Value {
	tags := value.NewList()
	for _, tag := range h.sc.Threads.Current.Properties.Tags() {
		tags.Items = append(tags.Items, value.Str(tag))
	}
	if h.python {
		return c.Apply(c.Span, c.Language().Global("set"), tags)
	}
	return c.Invoke(c.Span, tags, "toSet")
}

// jobControls are the context's methods that label the current thread's jobs, or cancel jobs.
var jobControls = map[string]func(*Host, *value.Call) value.Value{
	"setLocalProperty": setLocalProperty, "getLocalProperty": getLocalProperty,
	"setJobGroup": setJobGroup, "clearJobGroup": clearing(threads.GroupKey, threads.DescriptionKey, interruptKey),
	"setJobDescription": settingProperty(threads.DescriptionKey), "setInterruptOnCancel": settingProperty(interruptKey),
	"addJobTag": tagging(true), "removeJobTag": tagging(false), "getJobTags": getJobTags, "clearJobTags": clearing(threads.TagsKey),

	"cancelJob": cancelling(rdd.CancelJob), "cancelStage": cancelling(rdd.CancelStage), "cancelAllJobs": cancelling(rdd.CancelAll),
	"cancelJobGroup": cancelling(rdd.CancelGroup), "cancelJobGroupAndFutureJobs": cancelling(rdd.CancelGroupAndFuture),
	"cancelJobsWithTag": cancelling(rdd.CancelTag),
}

// jobControl finds one of jobControls, or returns nil.
func (h *Host) jobControl(name string) value.Value {
	if control := jobControls[name]; control != nil {
		return value.Method(func(c *value.Call) value.Value { return control(h, c) })
	}
	return nil
}
