package rdd

import "github.com/stagewalk/stagewalk/core/vocab"

// A Broadcast is a value of the driver's that tasks share.
type Broadcast struct {
	ID    int
	Name  string // the variable that holds it, if any
	Site  vocab.Span
	Bytes int64 // 0 if the value is not known
	// Eager is set in PySpark, where a task fetches every broadcast that its functions mention.
	// A JVM's task fetches only those that it reads.
	Eager bool
}

// Broadcast gives a broadcast its id, and tells the engine of it.
func (sc *Context) Broadcast(b *Broadcast) {
	b.ID = len(sc.broadcasts)
	sc.broadcasts = append(sc.broadcasts, b)
	sc.engine.Broadcast(b)
}

// Broadcasts returns every broadcast so far, in id order.
func (sc *Context) Broadcasts() []*Broadcast { return sc.broadcasts }

// Withdraw has the executors drop their copies of a broadcast. To destroy it drops the driver's too.
func (sc *Context) Withdraw(b *Broadcast, at vocab.Span, destroy bool) {
	sc.engine.Withdrawn(b, at, destroy)
}

// Broadcasts returns those that r's own functions mention.
func (r *RDD) Broadcasts() (mentioned []*Broadcast) {
	for _, step := range r.Fused {
		mentioned = append(mentioned, step.Call.Broadcasts...)
	}
	// In PySpark only a PythonRDD runs functions. In Scala they are taken to be with a call's first RDD.
	if all := r.Call.Broadcasts; len(all) > 0 && !all[0].Eager && r.isFirstOfCall() {
		return all
	}
	return mentioned
}

func (r *RDD) isFirstOfCall() bool {
	for _, dep := range r.deps {
		if dep.Parent.Call == r.Call {
			return false
		}
	}
	return true
}
