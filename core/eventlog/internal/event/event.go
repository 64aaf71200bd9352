// Package event decodes one line of an event log, skipping all that Stagewalk has no use for.
package event

import (
	"bytes"
	"errors"
	"io"
	"strconv"
	"strings"
)

// Kind is the type of an event. It is Other for those that are ignored.
type Kind uint8

const (
	Other Kind = iota
	LogStart
	ApplicationStart
	ApplicationEnd
	ExecutorAdded
	ExecutorRemoved
	JobStart
	JobEnd
	StageSubmitted
	StageCompleted
	TaskStart
	TaskEnd
	Unpersist
	Environment
	ProfileAdded
	QueryStart
	QueryUpdate
	QueryEnd
	DriverUpdates
)

const sqlEvents = "org.apache.spark.sql.execution.ui.SparkListener"

var kinds = map[string]Kind{
	"SparkListenerLogStart":           LogStart,
	"DBCEventLoggingListenerMetadata": LogStart,
	"SparkListenerApplicationStart":   ApplicationStart,
	"SparkListenerApplicationEnd":     ApplicationEnd,
	"SparkListenerExecutorAdded":      ExecutorAdded,
	"SparkListenerExecutorRemoved":    ExecutorRemoved,
	"SparkListenerJobStart":           JobStart,
	"SparkListenerJobEnd":             JobEnd,
	"SparkListenerStageSubmitted":     StageSubmitted,
	"SparkListenerStageCompleted":     StageCompleted,
	"SparkListenerTaskStart":          TaskStart,
	"SparkListenerTaskEnd":            TaskEnd,
	"SparkListenerUnpersistRDD":       Unpersist,

	"SparkListenerEnvironmentUpdate":    Environment,
	"SparkListenerResourceProfileAdded": ProfileAdded,

	sqlEvents + "SQLExecutionStart":          QueryStart,
	sqlEvents + "SQLAdaptiveExecutionUpdate": QueryUpdate,
	sqlEvents + "SQLExecutionEnd":            QueryEnd,
	sqlEvents + "DriverAccumUpdates":         DriverUpdates,
}

// An Event has the fields of every kind. Times are Unix milliseconds.
type Event struct {
	Kind Kind
	Time int64
	// ID is that of the job, the query, the RDD or the resource profile.
	ID int
	// Name is the application's, or the query's description.
	Name           string
	AppID, Version string
	// Rollover is the number of the part of a Databricks log that begins here, or -1.
	Rollover int
	// TaskCPUs is how many cores one task takes, or 0 if that is not set.
	TaskCPUs int

	// Stack is where a query was run: Spark's method, and then its callers.
	Stack   string
	Plan    *Node
	Updates []Update

	Executor, Host string
	Cores          int
	// Reason is why an executor was removed or a job failed.
	Reason string
	Failed bool

	Properties Properties
	// Stages has all the stages of a job, or the one that was submitted or completed.
	Stages []Stage
	Task   Task
}

// Properties are what a job says of itself.
type Properties struct {
	// Query is the id of the outermost SQL execution that it is part of, and Execution that of the innermost. Both may be -1.
	Query, Execution int
	// Scope is the operator that ran it.
	Scope, CallSite, Description, Tags string
}

var (
	errNoKind   = errors.New(`there is no field "Event"`)
	errTrailing = errors.New("more text follows the event")
)

// Decode reads one line into e.
func (d *Decoder) Decode(line []byte, e *Event) error {
	if short, ok := d.abridge(line); ok && d.decode(short, e) == nil {
		return nil
	}
	return d.decode(line, e)
}

// abridge cuts the accumulators and the executor's metrics out of a task's end, if it is laid out as
// Spark writes it. They are much of a log, and searching past them is far quicker than parsing.
// Neither landmark can occur inside a string, where quotes are escaped.
func (d *Decoder) abridge(line []byte) (short []byte, ok bool) {
	if !bytes.HasPrefix(line, []byte(`{"Event":"SparkListenerTaskEnd","Stage ID":`)) {
		return nil, false
	}
	head, rest, _ := bytes.Cut(line, []byte(`Accumulables":[`))
	middle, tail, found := bytes.Cut(rest, []byte(`Task Metrics":{`))
	if !found || !bytes.HasSuffix(head, []byte(`"Killed":false,"`)) || !bytes.HasSuffix(middle, []byte(`},"`)) {
		return nil, false
	}
	d.short = append(append(append(d.short[:0], head...), `Accumulables":[]},"Task Metrics":{`...), tail...)
	return d.short, true
}

func (d *Decoder) decode(line []byte, e *Event) error {
	*e = Event{Kind: d.kind(line), Rollover: -1, Properties: Properties{Query: -1, Execution: -1}, Task: Task{ID: -1}}
	if d.err != nil {
		return d.err
	}
	if d.json.ResetBytes(line); e.Kind == Other {
		d.skip()
	} else {
		d.event(e)
	}
	if d.err == nil && d.json.Skip() != io.EOF {
		return errTrailing
	}
	return d.err
}

// kind finds the field that Spark writes first.
func (d *Decoder) kind(line []byte) Kind {
	d.err = nil
	d.json.ResetBytes(line)
	for key := range d.fields() {
		if string(key) == "Event" {
			return kinds[d.text()]
		}
		d.skip()
	}
	if d.err == nil {
		d.err = errNoKind
	}
	return Other
}

func (d *Decoder) event(e *Event) {
	for key := range d.fields() {
		switch string(key) {
		case "Timestamp", "Submission Time", "Completion Time", "time":
			e.Time = d.long()
		case "Job ID", "RDD ID", "executionId", "Resource Profile Id":
			e.ID = d.int()
		case "App Name", "description":
			e.Name = d.text()
		case "App ID":
			e.AppID = d.text()
		case "Spark Version":
			e.Version = d.text()
		case "Executor ID":
			e.Executor = d.text()
		case "Executor Info":
			d.executor(e)
		case "Removed Reason":
			e.Reason = d.failure()
		case "Rollover Number":
			e.Rollover = d.int()
		case "Spark Properties":
			d.only("spark.task.cpus", func() { e.TaskCPUs, _ = strconv.Atoi(strings.TrimSpace(d.text())) })
		case "Task Resource Requests":
			d.only("cpus", func() { d.only("Amount", func() { e.TaskCPUs = int(d.float()) }) })
		case "details":
			e.Stack = d.text()
		case "sparkPlanInfo":
			e.Plan = d.node()
		case "accumUpdates":
			e.Updates = list(d, d.driverUpdate)
		case "Job Result":
			d.jobResult(e)
		case "Properties":
			d.properties(&e.Properties)
		case "Stage Infos":
			e.Stages = list(d, d.stage)
		case "Stage Info":
			e.Stages = []Stage{d.stage()}
		default:
			d.taskField(key, &e.Task)
		}
	}
}

func (d *Decoder) executor(e *Event) {
	for key := range d.fields() {
		switch string(key) {
		case "Host":
			e.Host = d.text()
		case "Total Cores":
			e.Cores = d.int()
		default:
			d.skip()
		}
	}
}

func (d *Decoder) jobResult(e *Event) {
	for key := range d.fields() {
		switch string(key) {
		case "Result":
			e.Failed = d.text() != "JobSucceeded"
		case "Exception":
			d.only("Message", func() { e.Reason = d.failure() })
		default:
			d.skip()
		}
	}
}

func (d *Decoder) properties(p *Properties) {
	for key := range d.fields() {
		switch string(key) {
		case "spark.sql.execution.id", "spark.sql.execution.root.id":
			// A root begins before the executions inside it, so its id is the lower.
			if id, err := strconv.Atoi(d.text()); err == nil && p.Query < 0 {
				p.Query, p.Execution = id, id
			} else if err == nil {
				p.Query, p.Execution = min(p.Query, id), max(p.Execution, id)
			}
		case "spark.rdd.scope":
			p.Scope = d.scope()
		case "callSite.short":
			p.CallSite = d.text()
		case "spark.job.description":
			p.Description = d.text()
		case "spark.job.tags":
			p.Tags = d.text()
		default:
			d.skip()
		}
	}
}

// scope returns the name in an operator's scope, which is JSON inside a string.
func (d *Decoder) scope() (name string) {
	inner := Decoder{shared: d.shared}
	inner.json.ResetBytes([]byte(d.text()))
	inner.only("name", func() { name = inner.text() })
	return strings.TrimSpace(name)
}
