package engine

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
)

// aboutRowsAndTasks reports whether a step is a stop at the depth trace.Tasks: the driver's calls, a stage
// that starts or is skipped, a task that starts or ends, what breaks, and a job's end.
func aboutRowsAndTasks(function, mark string) bool {
	line, _, _ := strings.Cut(mark, ".")
	switch function {
	case "driver":
		return line != "context"
	case "executedPlan", "getFinalPhysicalPlan", "markMapStageJobAsFinished":
		return line != "cleanup"
	case "injectFault", "executorLost", "resourceOffer", "checkSpeculatableTasks", "filterAndAbortUnrollbackableStages":
		return true
	case "runTask":
		return line == "map" || line == "result" || line == "fetch" || line == "throw" || line == "killed"
	case "submitMissingTasks":
		return line == "submit" || mark == "discard"
	case "getMissingParentStages":
		return mark == "available.skipped"
	case "handleTaskCompletion":
		return line == "finish"
	case "removeExecutorAndUnregisterOutputs":
		return mark == "outputs"
	case "failJobAndIndependentStages":
		return line == "fail"
	}
	return false
}

// watcher returns what takes down the tasks' rows, which only a recorded run does.
func (r *run) watcher() *data.Watcher {
	if !r.options.Record {
		return nil
	}
	watcher := data.NewWatcher()
	r.result.Rows = watcher.Rows
	return watcher
}
