package state

import (
	"slices"
	"sort"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Session is a scenario, its run, and the learner's place in that run. Each mode has its own.
type Session struct {
	Scenario   engine.Scenario
	Undo, Redo []engine.Scenario
	Draft      Drafting

	// Run is what is drawn, and is never nil. Latest is the run of the scenario as it stands:
	// they differ while the text is broken.
	Run, Latest *engine.Result
	// LooksLike is set if Latest failed, and its program seems to be in another language than the chosen one.
	LooksLike program.Language
	// Progress counts the steps of a run that is taking a while, and is otherwise 0.
	Progress int

	Step  int
	Depth trace.Depth
	// Frame is the call that was picked in the call stack, or nil for the innermost.
	Frame    *trace.Frame
	Selected vocab.Value
	// SelectionTold is set from a selection until the next step. The narration meanwhile speaks of it, if it is a row or an operator.
	SelectionTold bool
	// Picture is the one that the learner chose. ShownPicture is the one that is drawn.
	Picture Picture
	// Overview shows every RDD of the program instead of the current job.
	Overview bool
	Unfolded []int
	// JVMRDDs draws each of the JVM's RDDs instead of each operator of the program.
	JVMRDDs bool
	Sample  Sample

	Dock     Pane
	OpenFile FileChoice
	Hidden   []Pane
	// Quiet is set while a prediction is open. The cursor then cannot pass Limit.
	Quiet    bool
	Limit    int
	ReadOnly bool

	insight *Insight
	flow    flow
	output  *dockindex.Output
}

// NewSession returns a session with an empty run.
func NewSession() *Session {
	empty := EmptyRun()
	return &Session{Run: empty, Latest: empty, Picture: Stages, Dock: Program}
}

// EmptyRun returns a run in which nothing happened.
func EmptyRun() *engine.Result {
	return &engine.Result{History: &history.History{}, Trace: &trace.Trace{}, Program: &program.Report{}}
}

// Stale reports whether the picture is that of an earlier text.
func (s *Session) Stale() bool { return s.Run != s.Latest }

// Shows reports whether any of the panes is visible.
func (s *Session) Shows(panes ...Pane) bool {
	return slices.ContainsFunc(panes, func(p Pane) bool { return !slices.Contains(s.Hidden, p) })
}

// LastStep returns the number of the run's last step.
func (s *Session) LastStep() int { return max(0, s.Run.Trace.Len()-1) }

// Furthest returns the last step that the learner may go to.
func (s *Session) Furthest() int {
	if s.Quiet {
		return min(s.Limit, s.LastStep())
	}
	return s.LastStep()
}

// Current returns the step at the cursor, unless the run has none.
func (s *Session) Current() (trace.Step, bool) {
	if s.Step >= s.Run.Trace.Len() {
		return trace.Step{}, false
	}
	return s.Run.Trace.Step(s.Step), true
}

// Job returns the job to draw: the one in progress, or else the last one unless
// RDDs have been made since. With nil the whole lineage is drawn.
func (s *Session) Job() *history.Job {
	h := s.Run.History
	begun := sort.Search(len(h.Jobs), func(i int) bool { return h.Jobs[i].From > s.Step })
	if s.Overview || begun == 0 {
		return nil
	}
	job := h.Jobs[begun-1]
	if chapter := s.Run.Trace.Chapters.At(s.Step); h.Recorded && h.Job(chapter.Job) != nil {
		job = h.Job(chapter.Job)
	} else if running := s.jobInHand(h.Jobs[:begun]); running != nil {
		job = running
	}
	if id, isJob := s.Selected.(vocab.Job); isJob && h.Job(int(id)) != nil && h.Job(int(id)).Holds(s.Step) {
		job = h.Job(int(id)) // so that one of several can be followed alone
	}
	madeSince := func(r *history.RDD) bool { return job.Until <= r.Created && r.Created <= s.Step }
	if job.RDD < 0 || !h.Recorded && !job.Holds(s.Step) && slices.ContainsFunc(h.RDDs, madeSince) {
		return nil
	}
	return job
}

// jobInHand returns the running job that the step is about, or else the newest that runs, or else nil.
func (s *Session) jobInHand(begun []*history.Job) *history.Job {
	var running []*history.Job
	for _, job := range begun {
		if job.Holds(s.Step) {
			running = append(running, job)
		}
	}
	if len(running) == 0 {
		return nil
	} else if len(running) > 1 {
		for _, place := range s.stackAt(s.Step) {
			for _, subject := range slices.Concat(s.Run.Trace.Step(max(place.Step, 0)).Args, place.Frame.Args) {
				if i := slices.IndexFunc(running, func(job *history.Job) bool { return concerns(subject, job) }); i >= 0 {
					return running[i]
				}
			}
		}
	}
	return running[len(running)-1]
}

func concerns(subject vocab.Value, job *history.Job) bool {
	switch id := subject.(type) {
	case vocab.Job:
		return int(id) == job.ID
	case vocab.Stage:
		return slices.Contains(job.Stages, int(id))
	}
	return false
}

// SelectedSpan returns the part of the program that the selection came from.
func (s *Session) SelectedSpan() (vocab.Span, bool) {
	h, id := s.Run.History, -1
	switch v := s.Selected.(type) {
	case vocab.RDD:
		id = int(v)
	case vocab.Partition:
		id = v.RDD
	case vocab.Row:
		_, span, found := s.Flow().Locate(v)
		return span, found
	case vocab.Operator:
		if op := h.Operator(v); op != nil {
			return op.Site, op.Site.Line > 0
		}
	case vocab.Shuffle:
		if shuffle := h.Shuffle(int(v)); shuffle != nil {
			id = shuffle.Reader
		}
	case vocab.Stage:
		if stage := h.Stage(int(v)); stage != nil {
			id = stage.RDD
		}
	case vocab.Job:
		if job := h.Job(int(v)); job != nil {
			return job.Call.Site, true
		}
	}
	if r := h.RDD(id); r != nil {
		return r.Call.Site, true
	}
	return vocab.Span{}, false
}
