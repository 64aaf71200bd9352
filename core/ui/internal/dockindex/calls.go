package dockindex

import "github.com/stagewalk/stagewalk/core/vocab"

// A Party is one lifeline of the sequence diagram. They are in order from left to right.
type Party int

const (
	Program Party = iota
	SparkContext
	DAGScheduler
	EventLoop
	TaskScheduler
	Executors
)

// A Manner is how one party addresses another.
type Manner string

const (
	Direct  Manner = "call"
	Posted  Manner = "post" // a message, for which the sender does not wait
	Returns Manner = "return"
)

// A Call is one arrow of the sequence diagram.
type Call struct {
	From, To Party
	Manner   Manner
	Name     string
	Subject  vocab.Value // may be nil
}

// Calls returns the calls of the last steps up to the cursor, and whether earlier ones made more.
func (j *Index) Calls(cursor, most int) (entries []Entry[Call], earlier bool) {
	return tail(j, j.callSteps(), callWriters(), cursor, most)
}

// arrows gives the calls the step's subject.
func arrows(calls ...Call) func(moment) []Call {
	return func(m moment) []Call {
		about := make([]Call, len(calls))
		for i, call := range calls {
			if about[i] = call; len(m.Args) > 0 && vocab.SubjectOf(m.Args[0]) != "" {
				about[i].Subject = m.Args[0]
			}
		}
		return about
	}
}

func calls(from, to Party, name string) Call { return Call{from, to, Direct, name, nil} }

func posts(from, to Party, name string) Call { return Call{from, to, Posted, name, nil} }

func handled(event, handler string) func(moment) []Call {
	return arrows(posts(TaskScheduler, EventLoop, event), calls(EventLoop, DAGScheduler, handler))
}

func callWriters() writers[Call] {
	launch := arrows(posts(TaskScheduler, Executors, "LaunchTask"))
	report := arrows(posts(Executors, TaskScheduler, "StatusUpdate"))
	return writers[Call]{
		{"driver", "context"}:             arrows(calls(Program, SparkContext, "new SparkContext")),
		{"SparkContext", "taskScheduler"}: arrows(calls(SparkContext, TaskScheduler, "createTaskScheduler")),
		{"SparkContext", "dagScheduler"}:  arrows(calls(SparkContext, DAGScheduler, "new DAGScheduler"), calls(DAGScheduler, EventLoop, "start")),
		{"SparkContext", "start"}:         arrows(calls(SparkContext, TaskScheduler, "start")),

		{"driver", "action"}:  callAction,
		{"runJob", "submit"}:  arrows(calls(SparkContext, DAGScheduler, "runJob")),
		{"submitJob", "id"}:   arrows(calls(DAGScheduler, DAGScheduler, "submitJob")),
		{"submitJob", "post"}: arrows(posts(DAGScheduler, EventLoop, "JobSubmitted")),
		{"runJob", "return"}:  callReturn("return"),
		{"runJob", "throw"}:   callReturn("throw"),

		{"onReceive", "job"}:       arrows(calls(EventLoop, DAGScheduler, "handleJobSubmitted")),
		{"onReceive", "task"}:      handled("CompletionEvent", "handleTaskCompletion"),
		{"onReceive", "lost"}:      handled("ExecutorLost", "handleExecutorLost"),
		{"onReceive", "failed"}:    handled("TaskSetFailed", "handleTaskSetFailed"),
		{"onReceive", "resubmit"}:  arrows(posts(DAGScheduler, EventLoop, "ResubmitFailedStages"), calls(EventLoop, DAGScheduler, "resubmitFailedStages")),
		{"onReceive", "cancelled"}: arrows(calls(EventLoop, DAGScheduler, "handleJobCancellation")),
		{"injectFault", "cancel"}:  arrows(calls(SparkContext, DAGScheduler, "cancelJob"), posts(DAGScheduler, EventLoop, "JobCancelled")),

		{"handleJobSubmitted", "create"}:        arrows(calls(DAGScheduler, DAGScheduler, "createResultStage")),
		{"submitStage", "walk"}:                 arrows(calls(DAGScheduler, DAGScheduler, "submitStage")),
		{"submitMissingTasks", "submit"}:        arrows(calls(DAGScheduler, TaskScheduler, "submitTasks")),
		{"failJobAndIndependentStages", "kill"}: arrows(calls(DAGScheduler, TaskScheduler, "killAllTaskAttempts")),

		{"resourceOffer", "process"}:     launch,
		{"resourceOffer", "node"}:        launch,
		{"resourceOffer", "noPref"}:      launch,
		{"resourceOffer", "rack"}:        launch,
		{"resourceOffer", "any"}:         launch,
		{"resourceOffer", "copy"}:        launch,
		{"handleSuccessfulTask", "kill"}: arrows(posts(TaskScheduler, Executors, "KillTask")),
		{"runTask", "killed"}:            report,
		{"runTask", "map"}:               report,
		{"runTask", "result"}:            report,
		{"runTask", "fetch"}:             report,
		{"runTask", "throw"}:             report,
	}
}

func callAction(m moment) []Call {
	return arrows(calls(Program, SparkContext, string(arg[vocab.Code](m))))(m)
}

func callReturn(how string) func(moment) []Call {
	return arrows(Call{DAGScheduler, SparkContext, Returns, how, nil}, Call{SparkContext, Program, Returns, how, nil})
}
