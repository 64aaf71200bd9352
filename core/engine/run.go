package engine

import (
	"errors"
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/scheduler"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A run is one scenario being played. It is the rdd.Engine of the program's context.
type run struct {
	scenario Scenario // with the cluster that it is played on
	options  Options
	most     limits
	result   *Result

	recorder  *trace.Recorder
	history   *history.History
	scheduler *scheduler.DAGScheduler
	cluster   *cluster.Cluster
	sc        *rdd.Context
	threads   *threads.Set
	// driver and story are those of the thread that is running.
	driver *trace.Frame
	story  story

	due      []int       // the faults whose moment has come
	jobCalls []*rdd.Call // by job id
	jobs     []*job      // those that are running, and some that have ended
	// wanted is the cluster that the program asks for, if that is not the one that it is played on.
	wanted    *cluster.Spec
	stoppedBy *rdd.Error // what ended the program, if the run did
}

// Run plays a scenario from start to end. Whatever goes wrong is part of the result.
func Run(scenario Scenario, options Options) *Result {
	if options.Record {
		return runWithin(limits{MaxSteps, maxTasks}, scenario, options)
	}
	return runWithin(limits{maxUnrecordedSteps, maxTasks}, scenario, options)
}

type limits struct{ steps, tasks int }

// runWithin starts on the cluster that the scenario has without its program's settings. If those
// turn out to ask for another, it starts again on that one, before any job has run.
func runWithin(most limits, scenario Scenario, options Options) *Result {
	outcome, refusal := settings.Resolve(scenario.Cluster, nil, nil)
	if refusal != nil {
		outcome.Cluster = scenario.Cluster
	}
	r := play(most, scenario, outcome.Cluster, options)
	if r.wanted != nil && !r.result.Cancelled {
		r = play(most, scenario, *r.wanted, options)
	}
	return r.result
}

func play(most limits, scenario Scenario, on cluster.Spec, options Options) *run {
	r := &run{scenario: scenario, options: options, most: most, history: &history.History{}}
	r.scenario.Cluster = on
	r.recorder = trace.NewRecorder(trace.Options{Record: options.Record, MaxSteps: most.steps, Progress: options.Progress})
	r.result = &Result{Scenario: scenario, Cluster: on, History: r.history, Trace: r.recorder.Trace(), Program: &program.Report{}}
	r.watchFaults()

	r.recorder.Chapter("chapter.start", -1)
	r.driver = r.recorder.Call(driverCode)
	defer r.driver.Return()
	if problem, impossible := settings.Problem(scenario.Cluster); impossible {
		r.stop(problem, vocab.Span{})
	} else {
		r.runProgram(r.startContext())
	}
	r.finish()
	r.result.Trace.ChooseTaskStops(aboutRowsAndTasks)
	return r
}

var sparkContextCode = trace.NewListing("SparkContext()", `
	taskScheduler | taskScheduler = createTaskScheduler()
	dagScheduler  | dagScheduler = new DAGScheduler()
	start         | taskScheduler.start()`)

func (r *run) startContext() *rdd.Context {
	spec := r.scenario.Cluster
	r.driver.Event("context")
	call := r.recorder.Call(sparkContextCode)

	r.scheduler = scheduler.New(r.recorder, r.history)
	r.cluster = cluster.New(cluster.Config{Spec: spec, Recorder: r.recorder, History: r.history, Events: r.scheduler, Watcher: r.watcher()})
	r.cluster.UseTracker(r.scheduler.Tracker)
	call.Step("taskScheduler")
	r.scheduler.Start(scheduler.Environment{Tasks: r.cluster, Blocks: r.cluster, Timer: r.cluster, ShuffleService: spec.ShuffleService, MaxStageAttempts: spec.MaxStageAttempts})
	call.Step("dagScheduler")
	r.tellStarted(call, spec)

	call.Return()
	r.sc = rdd.NewContext(r, spec.Cores())
	r.settle()
	return r.sc
}

func (r *run) runProgram(sc *rdd.Context) {
	r.hostThreads(sc.Threads)
	in := program.Input{
		Text: r.scenario.Program, Language: program.Language(r.scenario.Language), Files: r.options.Files,
		Arguments: r.scenario.Args, Assumptions: r.scenario.Assumptions, Progress: r.checkProgress, Now: r.recorder.Now,
		Cluster: r.result.Scenario.Cluster, Conf: r.scenario.Conf, Started: r.askFor,
	}
	// A run that only explains must not fail because real Spark has been there, and left its output.
	in.SavesOverFiles = in.Files != nil && !r.options.ForOutput
	if in.Files == nil {
		in.Files = data.FolderOf(r.scenario.Files)
	}
	if r.options.Parquet != nil {
		in.Files = data.WithParquet(in.Files, r.options.Parquet)
	}
	if r.options.ForOutput {
		in.Limits, in.NoArguments = program.InCommand(), true
	}
	report, _ := program.Run(sc, in) // the only error is that of checkProgress, which has kept it
	if report != nil {
		r.result.Program = report
	}
	if r.stoppedBy == nil {
		r.exit()
	}
	if r.stoppedBy != nil {
		// The reader takes any error for a mistake in the text. This one is among the notices.
		r.result.Program.Diagnostics = slices.DeleteFunc(r.result.Program.Diagnostics, func(d program.Diagnostic) bool {
			return d.Severity == program.Error && d.Message.Key == r.stoppedBy.Message.Key
		})
	}
	for _, remark := range r.result.Program.Remarks {
		r.result.Notices = append(r.result.Notices, Notice{Message: remark.Message, Span: remark.At})
	}
	r.completeHistory(sc)
}

// exit ends the jobs that the program has left running. A failed job that it did not catch is no mistake in its text.
func (r *run) exit() {
	r.Cancel(&rdd.Call{}, rdd.Cancellation{Kind: rdd.StopContext})
	for _, d := range r.result.Program.Diagnostics {
		if d.Severity == program.Error && d.Message.Key == jobFailed {
			r.stop(d.Message, d.Span)
		}
	}
}

// checkProgress lets a program that computes for long, without any step, be cancelled too.
func (r *run) checkProgress() error {
	if progress := r.options.Progress; progress != nil && !r.result.Cancelled && !progress(r.recorder.Now()) {
		r.result.Cancelled = true
	}
	return r.interruption()
}

// interruption returns the error that ends the program, once there is one.
func (r *run) interruption() error {
	span := r.history.Source.Last()
	switch err := r.recorder.Err(); {
	case r.stoppedBy != nil:
	case r.wanted != nil && len(r.history.RDDs) > 0:
		r.stop(vocab.Say("engine.cancelled"), span) // nobody sees this run
	case r.result.Cancelled || errors.Is(err, trace.ErrCancelled):
		r.result.Cancelled = true
		r.stop(vocab.Say("engine.cancelled"), span)
	case err != nil:
		r.stop(vocab.Say("engine.tooManySteps", vocab.Number(r.most.steps), vocab.Line(span.Line)), span)
	case len(r.history.Tasks) > r.most.tasks:
		r.stop(vocab.Say("engine.tooManyTasks", vocab.Number(r.most.tasks), vocab.Line(span.Line)), span)
	default:
		return nil
	}
	return r.stoppedBy
}

// stop ends the program for a reason that is no mistake in its text.
func (r *run) stop(reason vocab.Message, span vocab.Span) {
	r.stoppedBy = &rdd.Error{Message: reason, Span: span}
	r.result.Notices = append(r.result.Notices, Notice{Message: reason, Span: span, Stopped: true})
}

// settle deals with faults and events, while no time passes.
func (r *run) settle() {
	for r.applyFaults() || r.scheduler.HandleNextEvent() {
	}
}

func (r *run) watchFaults() {
	for i, fault := range r.scenario.Faults {
		r.result.Faults = append(r.result.Faults, FaultOutcome{Step: -1, Problem: vocab.Say("engine.noMoment")})
		if i >= MaxFaults {
			r.result.Faults[i].Problem = vocab.Say("engine.tooManyFaults", vocab.Number(MaxFaults))
			continue
		}
		if problem, unknown := fault.Kind.Problem(); unknown {
			r.result.Faults[i].Problem = problem
			continue
		}
		r.recorder.Watch(fault.At, func() {
			r.result.Faults[i].Problem = vocab.Say("engine.tooLate")
			r.due = append(r.due, i)
		})
	}
}

// applyFaults breaks what is due, and reports whether anything was.
func (r *run) applyFaults() bool {
	due := r.due
	r.due = nil
	for _, i := range due {
		step := r.recorder.Now()
		problem, applied := r.cluster.Break(r.scenario.Faults[i], r.runningJob(r.scenario.Faults[i].Job))
		if !applied {
			step = -1
		}
		r.result.Faults[i] = FaultOutcome{Step: step, Problem: problem}
		r.sc.Cores = r.cluster.LiveCores()
	}
	return len(due) > 0
}
