package engine

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/sql/execute"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var driverCode = trace.NewListing("driver()", `
	context    | sc = new SparkContext()
	           | for each call in the program:
	rdd        |   a transformation: only note its RDDs
	persist    |   cache(): only mark the RDD
	unpersist  |   unpersist(): drop its cached blocks
	broadcast  |   broadcast(): offer executors a value
	action     |   an action: dagScheduler.runJob(rdd)
	checkpoint |     then cut lineage at checkpoints
	end        | the program ends`)

// Listings returns the pseudocode of the driver, of the planner and of the DAGScheduler.
func Listings() []*trace.Listing {
	return slices.Concat([]*trace.Listing{driverCode, sparkContextCode, threadCode, cancelCode}, execute.Listings(), scheduler.Listings())
}

// narrate takes a step of the driver, at a call in the program.
func (r *run) narrate(call *rdd.Call, mark string, args ...vocab.Value) {
	r.introduceThread()
	r.recorder.Chapter("chapter.program", -1)
	r.history.Source.Set(r.recorder.Now(), call.Span)
	r.driver.Event(mark, args...)
	r.settle()
}

func (r *run) Journal(call *rdd.Call) (*trace.Recorder, *history.History) {
	r.introduceThread()
	r.history.Source.Set(r.recorder.Now(), call.Span)
	return r.recorder, r.history
}

func (r *run) Created(call *rdd.Call, rdds []*rdd.RDD) {
	r.noteRDDs(rdds)
	made := survey(rdds)
	last := rdds[len(rdds)-1]
	r.narrate(call, made.mark(), idOf(last), vocab.Code(call.Operator),
		vocab.Number(last.NumPartitions), vocab.ListOf(rdds, idOf), made.fused, made.partitioned)
}

// A creation is what is worth saying about the RDDs of one call.
type creation struct {
	rdds        []*rdd.RDD
	shuffles    bool
	partitioned vocab.List // the inputs whose partitioner spares them a shuffle
	fused       vocab.List // the most operators that one PythonRDD runs
}

func survey(rdds []*rdd.RDD) creation {
	c := creation{rdds: rdds}
	for _, made := range rdds {
		for _, dep := range made.Lineage() {
			c.shuffles = c.shuffles || dep.Kind == rdd.Shuffle
			if dep.Reason == rdd.EqualPartitioner {
				c.partitioned = append(c.partitioned, idOf(dep.Parent))
			}
		}
		if len(made.Fused) > len(c.fused) {
			c.fused = vocab.ListOf(made.Fused, func(step rdd.Step) vocab.Code { return vocab.Code(step.Call.Operator) })
		}
	}
	return c
}

func (c creation) mark() string {
	switch first := c.rdds[0]; {
	case strings.HasSuffix(first.Class, "CheckpointRDD"):
		return "rdd.checkpoint"
	case slices.ContainsFunc(c.rdds, func(r *rdd.RDD) bool { return r.Planned != nil }):
		return "rdd.planned"
	case c.shuffles && len(c.partitioned) > 0:
		return "rdd.partlyWide"
	case c.shuffles && len(c.fused) > 1:
		return "rdd.fusedWide"
	case c.shuffles && len(c.rdds) > 1:
		return "rdd.severalWide"
	case c.shuffles:
		return "rdd.wide"
	case len(c.partitioned) > 0 && len(c.fused) == 0:
		return "rdd.partitioned"
	case len(first.Lineage()) == 0:
		return "rdd.source"
	case len(c.fused) > 0:
		return "rdd.fused"
	case len(c.rdds) > 1:
		return "rdd.several"
	}
	return "rdd"
}

func (r *run) Persisted(marked *rdd.RDD) {
	record, call := r.history.RDD(marked.ID), marked.Context().Call()
	record.Persisted.Set(r.recorder.Now(), true)
	record.PersistedBy = describeCall(call)
	r.narrate(call, "persist", idOf(marked), vocab.Code(call.Operator))
}

func (r *run) Unpersisted(marked *rdd.RDD) {
	r.history.RDD(marked.ID).Persisted.Set(r.recorder.Now(), false)
	r.cluster.Unpersist(marked.ID)
	r.narrate(marked.Context().Call(), "unpersist", idOf(marked))
}

func (r *run) Checkpointed(saved *rdd.RDD) {
	r.history.RDD(saved.ID).Checkpoint.Set(r.recorder.Now(), saved.Checkpoint.ID)
	r.narrate(saved.Context().Call(), "checkpoint", idOf(saved), idOf(saved.Checkpoint))
}

// finish takes the driver's last step, which says how the program ended.
func (r *run) finish() {
	diagnostics := r.result.Program.Diagnostics
	mistake := slices.IndexFunc(diagnostics, func(d program.Diagnostic) bool { return d.Severity == program.Error })
	at := func(span vocab.Span) { r.history.Source.Set(r.recorder.Now(), span) }
	switch jobs := len(r.history.Jobs); {
	case r.interruption() != nil:
		r.driver.Event("end.stopped", r.stoppedBy.Message)
	case mistake >= 0:
		at(diagnostics[mistake].Span)
		r.driver.Event("end.error", diagnostics[mistake].Message)
	case jobs == 0:
		notice := vocab.Say("engine.noAction")
		idle := r.result.Program.Idle
		if idle.Message.Key != "" {
			notice = idle.Message
		} else if len(r.history.RDDs) == 0 {
			notice = vocab.Say("engine.noRDD")
		}
		r.result.Notices = append(r.result.Notices, Notice{Message: notice, Span: idle.At})
		at(vocab.Span{})
		r.driver.Event("end.idle", notice)
	default:
		at(vocab.Span{})
		r.driver.Event("end", vocab.Number(jobs), vocab.Number(r.stagesThatRan()), vocab.Number(len(r.history.Tasks)))
	}
}

func (r *run) stagesThatRan() (count int) {
	for _, stage := range r.history.Stages {
		if len(stage.Attempts) > 0 {
			count++
		}
	}
	return count
}

func (r *run) IsCached(cached *rdd.RDD, partition int) bool {
	return r.cluster.IsCached(cached, partition)
}

func (r *run) PreferredLocs(of *rdd.RDD, partition int) []rdd.Location {
	return r.scheduler.GetPreferredLocs(of, partition)
}

func (r *run) ShuffleLocations(dep *rdd.Dependency, reducer int) []rdd.Location {
	if !r.scenario.Cluster.PlacesReducers() {
		return nil
	}
	return r.scheduler.Tracker.PreferredLocationsForShuffle(dep, reducer)
}

func (r *run) MapLocations(dep *rdd.Dependency, from, to int) []rdd.Location {
	return r.scheduler.Tracker.MapLocations(dep, from, to)
}

func (r *run) SourceLocations(source *rdd.RDD, partition int) ([]rdd.Location, bool) {
	return r.cluster.SourceLocations(source, partition)
}

func idOf(r *rdd.RDD) vocab.RDD { return vocab.RDD(r.ID) }
