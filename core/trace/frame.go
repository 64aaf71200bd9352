package trace

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Frame is one call of a stepped function. The one from Recorder.Call takes steps until
// its Return. The one in a Step tells of them, and only that has the Args.
type Frame struct {
	Listing *Listing
	Parent  *Frame
	Args    []vocab.Value // one for each of the listing's Params
	// Thread is set on the outermost frame of a thread other than its parent's.
	Thread string
	// Period is the steps of this call and of those that it made.
	Period

	recorder *Recorder
	store    *store // nil if the call was not recorded
	index    int32  // in the store
	callSite int32  // the parent's last step before this call
	lastStep int32
	thread   *thread // of an outermost frame, once it has been paused
}

// A showing lists a variable in a frame, after the one before it.
type showing struct{ variable, before int32 }

// Step records that the line named by mark has just run. Its message has the key
// "function.mark". The first argument is the step's subject.
func (f *Frame) Step(mark string, args ...vocab.Value) { f.recorder.record(f, mark, args, false) }

// Event is a Step that also shows when only events are followed.
func (f *Frame) Event(mark string, args ...vocab.Value) { f.recorder.record(f, mark, args, true) }

// Return ends the call.
func (f *Frame) Return() {
	f.Until, f.recorder.frame = f.recorder.Now(), f.Parent
	if f.store != nil {
		f.store.endFrame(f)
	}
}

// Let gives a scalar variable a value, declaring it if need be.
func (f *Frame) Let(name string, value vocab.Value) {
	if !f.recorder.Recording() {
		return
	}
	v := Variable{recorder: f.recorder, store: f.store, index: none}
	for index := range f.shown {
		if f.store.nameOf(index) == name {
			v.index = index
		}
	}
	if v.index == none {
		v.index = f.store.addVariable(name, Scalar)
		f.Show(&v)
	}
	v.clear()
	v.Add(value)
}

// Declare makes an empty variable of this call.
func (f *Frame) Declare(name string, shape Shape) *Variable {
	v := f.recorder.newVariable(name, shape)
	f.Show(v)
	return v
}

// Show lists another call's variable in this one too, as for a set passed down a recursion.
func (f *Frame) Show(v *Variable) {
	if v != nil && f.store != nil {
		stored := f.store.frames.at(f.index)
		stored.lastShowing = f.store.showings.add(showing{v.index, stored.lastShowing})
	}
}

// shown yields the indexes of the call's variables, the last first.
func (f *Frame) shown(yield func(variable int32) bool) {
	if f.store == nil {
		return
	}
	for at := f.store.frames.at(f.index).lastShowing; at != none && yield(f.store.showings.at(at).variable); {
		at = f.store.showings.at(at).before
	}
}

// Variables returns the variables that exist at step.
func (f *Frame) Variables(step int) (variables []*Variable) {
	for index := range f.shown {
		if stored := f.store.variables.at(index); int(stored.declared) <= step {
			variables = append(variables, &Variable{Name: f.store.nameOf(index), Shape: stored.shape, store: f.store, index: index})
		}
	}
	slices.Reverse(variables)
	return variables
}

// CallSite returns the last step that the parent took before this call, or -1.
func (f *Frame) CallSite() int { return int(f.callSite) }
