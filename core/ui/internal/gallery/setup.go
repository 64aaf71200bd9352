package gallery

import (
	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/trace"
)

// WithSetup adds the cluster and the faults that come with a scenario's program, if that is an example which has any.
func WithSetup(s engine.Scenario) engine.Scenario {
	killAfter := func(executor string, earlierResults int) engine.Fault {
		at := trace.Moment{Function: "handleTaskCompletion", Line: "result", Occurrence: earlierResults}
		return engine.Fault{Kind: cluster.KillExecutor, Executor: executor, At: at}
	}
	switch {
	case isExample(s.Program, "indeterminate"):
		s.Faults = []engine.Fault{killAfter("exec-2", 3+3), killAfter("exec-1", 3+3+8)}
	case isExample(s.Program, "straggler"):
		s.Cluster.Speculation.Enabled = true
		s.Faults = []engine.Fault{{Kind: cluster.SlowExecutor, Executor: "exec-2", At: trace.Moment{Function: "driver", Line: "context"}}}
	}
	return s
}
