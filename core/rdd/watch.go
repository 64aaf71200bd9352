package rdd

import "github.com/stagewalk/stagewalk/core/data"

// A task's rows are watched as they enter and leave each RDD. A PythonRDD watches its own, between its fused steps.

func (t *Task) part(index int) data.Part {
	return data.Part{Language: t.language, Index: index, Watch: t.storage.Watch()}
}

func (r *RDD) watchInput(p data.Part, rows data.Rows) data.Rows {
	if len(r.Fused) > 0 {
		return rows
	}
	return p.Reading(r.ID, 0, rows)
}

func (r *RDD) watchOutput(p data.Part, rows data.Rows) data.Rows {
	if len(r.Fused) > 0 {
		return rows
	}
	return p.Giving(r.ID, 0, rows)
}

// watchStored is for rows from a cache or a checkpoint, which are those of the RDD's last step.
func (t *Task) watchStored(b Block, rows data.Rows) data.Rows {
	return t.part(b.Index).Giving(b.RDD.ID, max(0, len(b.RDD.Fused)-1), rows)
}
