package trace

// A thread is a call stack of the driver program. Only one takes steps at a time, and the others are paused.
type thread struct {
	root int32 // its outermost frame
	// paused holds the last step of its innermost call, each time that it stopped.
	paused Timeline[int]
}

// CallOnNewThread enters a function with an empty stack below it. The thread that was running must be paused first.
func (r *Recorder) CallOnNewThread(name string, listing *Listing) *Frame {
	r.frame = nil
	f := r.Call(listing)
	f.Thread = name
	return f
}

// Pause notes where the running thread is. Resume makes it the running one again.
func (r *Recorder) Pause() (resume func()) {
	top := r.frame
	step, root := int32(none), top
	for f := top; f != nil; f = f.Parent {
		if root = f; step == none {
			step = f.lastStep
		}
	}
	if step != none && r.Recording() {
		if root.thread == nil {
			root.thread = &thread{root: root.index}
			r.trace.threads = append(r.trace.threads, root.thread)
		}
		if paused := &root.thread.paused; len(*paused) == 0 || paused.Last() != int(step) {
			paused.Set(r.steps, int(step))
		}
	}
	return func() { r.frame = top }
}

// HasThreads reports whether the program took steps on more threads than its main one.
func (t *Trace) HasThreads() bool { return len(t.threads) > 1 }

// PausedThreads returns, for each thread but that of step i, the step at which it waits.
// The frame of that step is the top of the thread's stack.
func (t *Trace) PausedThreads(i int) (steps []int) {
	own := t.Step(i).Frame.Root().index
	for _, other := range t.threads {
		if last, paused := other.paused.Latest(i); paused && other.root != own && i < int(t.store.frames.at(other.root).until) {
			steps = append(steps, last.Value)
		}
	}
	return steps
}

// Root returns the outermost call of the stack. Its Thread is empty for the main thread.
func (f *Frame) Root() *Frame {
	for f.Parent != nil {
		f = f.Parent
	}
	return f
}
