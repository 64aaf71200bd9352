package engine

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (r *run) Broadcast(b *rdd.Broadcast) {
	record := &history.Broadcast{ID: b.ID, Site: b.Site, Bytes: b.Bytes, Period: trace.Since(r.recorder.Now())}
	r.history.Broadcasts = append(r.history.Broadcasts, record)
	r.narrate(&rdd.Call{Span: b.Site}, "broadcast")
}

func (r *run) Withdrawn(b *rdd.Broadcast, at vocab.Span, destroyed bool) {
	r.cluster.DropBroadcast(b.ID)
	mark := "broadcast.unpersist"
	if record := r.history.Broadcasts[b.ID]; destroyed {
		record.Until, mark = min(record.Until, r.recorder.Now()), "broadcast.destroy"
	}
	r.narrate(&rdd.Call{Span: at}, mark)
}

// completeBroadcasts adds what is known only at the program's end: their names, and who uses them.
func (r *run) completeBroadcasts(sc *rdd.Context) {
	records := r.history.Broadcasts
	for _, b := range sc.Broadcasts() {
		records[b.ID].Name = b.Name
	}
	for _, made := range sc.RDDs() {
		for _, b := range made.Broadcasts() {
			if r.history.RDD(made.ID) != nil {
				records[b.ID].RDDs = slices.Compact(append(records[b.ID].RDDs, made.ID))
			}
		}
	}
	for job, call := range r.jobCalls {
		for _, b := range call.Broadcasts {
			records[b.ID].Jobs = append(records[b.ID].Jobs, job)
		}
	}
}
