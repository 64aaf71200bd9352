package trace

import "slices"

// A Frame is one call of a stepped function.
type Frame struct {
	Listing *Listing
	Parent  *Frame
	Args    []Value // one for each of the listing's Params
	// Thread is set on the outermost frame of a thread other than its parent's.
	Thread string
	// Period is the steps of this call and of those that it made.
	Period

	recorder  *Recorder
	variables []*Variable
	callSite  int // the parent's last step before this call
	lastStep  int

	number, function int32        // in the trace's store
	roomForVariable  [1]*Variable // most calls have one
}

// Step records that the line named by mark has just run. Its message has the key
// "function.mark". The first argument is the step's subject.
func (f *Frame) Step(mark string, args ...Value) { f.recorder.record(f, mark, args, false) }

// Event is a Step that also shows when only events are followed.
func (f *Frame) Event(mark string, args ...Value) { f.recorder.record(f, mark, args, true) }

// Return ends the call.
func (f *Frame) Return() {
	f.Until = f.recorder.Now()
	f.recorder.frame = f.Parent
}

// Let gives a scalar variable a value, declaring it if need be.
func (f *Frame) Let(name string, value Value) {
	if !f.recorder.Recording() {
		return
	}
	var v *Variable
	if i := slices.IndexFunc(f.variables, func(v *Variable) bool { return v.Name == name }); i >= 0 {
		v = f.variables[i]
	} else {
		v = f.Declare(name, Scalar)
	}
	v.Clear()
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
	if v != nil {
		f.variables = append(f.variables, v)
	}
}

// Variables returns the variables that exist at step.
func (f *Frame) Variables(step int) []*Variable {
	return slices.DeleteFunc(slices.Clone(f.variables), func(v *Variable) bool { return v.declared > step })
}

// CallSite returns the last step that the parent took before this call, or -1.
func (f *Frame) CallSite() int { return f.callSite }
