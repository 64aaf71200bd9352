package spark

import (
	"cmp"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// taskContext tells a function about the task that is running it.
func (h *Host) taskContext() value.Value {
	running := h.sc.RunningTask()
	if running == nil {
		return h.rows.Null()
	}
	is := running.Identity
	return &object{typeName: "TaskContext", members: members{
		"partitionId": returns(value.Int(is.Partition)), "numPartitions": returns(value.Int(is.Partitions)),
		"stageId": returns(value.Int(is.Stage)), "stageAttemptNumber": returns(value.Int(is.StageAttempt)),
		"attemptNumber": returns(value.Int(is.Attempt)), "taskAttemptId": returns(h.rows.Long(int64(is.ID))),
		"cpus": returns(value.Int(is.CPUs)),
	}}
}

// taskContextClass is the class, through which a function finds it. PySpark's constructor gives it too.
func (h *Host) taskContextClass() *object {
	get := value.Method(func(*value.Call) value.Value { return h.taskContext() })
	return &object{typeName: "TaskContext", members: members{
		"get": get, "apply": get,
		"getPartitionId": value.Method(func(c *value.Call) value.Value {
			if h.sc.RunningTask() == nil {
				return value.Int(0)
			}
			return cmp.Or[value.Value](c.Invoke(c.Span, h.taskContext(), "partitionId"), &value.Unknown{})
		}),
	}}
}
