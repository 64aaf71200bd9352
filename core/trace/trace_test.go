package trace

import (
	"errors"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/vocabtest"
)

var walk = NewListing("Walker.walk(rdd)", `
	enter | look at rdd
	      | for each parent:
	down  |   walk(parent)
	leave | return
`)

// record walks a tree in which RDD n has the parents 0 to n-1.
func record(r *Recorder, rdd int) {
	call := r.Call(walk, vocab.RDD(rdd))
	defer call.Return()
	call.Step("enter", vocab.RDD(rdd))
	for parent := range rdd {
		call.Step("down", vocab.RDD(parent))
		record(r, parent)
	}
	call.Event("leave.done", vocab.RDD(rdd))
}

func recorded(rdd int) *Trace {
	r := NewRecorder(Options{Record: true})
	record(r, rdd)
	return r.Trace()
}

func depthOf(f *Frame) (depth int) {
	for ; f != nil; f = f.Parent {
		depth++
	}
	return depth
}

func TestListing(t *testing.T) {
	want := &Listing{Owner: "Walker", Name: "walk", Params: []string{"rdd"}, Lines: []ListingLine{
		{"enter", "look at rdd"}, {"", "for each parent:"}, {"down", "  walk(parent)"}, {"leave", "return"},
	}}
	if diff := cmp.Diff(want, walk); diff != "" {
		t.Error(diff)
	}
}

func TestWhereAgreesWithLookingAtEveryStep(t *testing.T) {
	trace := recorded(9)
	var want []int
	for i := range trace.Len() {
		if trace.Step(i).Mark != "down" {
			want = append(want, i)
		}
	}
	got := slices.Collect(trace.Where(func(function, mark string) bool { return function == "walk" && mark != "down" }))
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestMovesAgreeWithScanningEveryStep(t *testing.T) {
	trace := recorded(9) // more than one page
	firstAfter := func(i int, stops func(Step) bool) int {
		for i++; i < trace.Len()-1 && !stops(trace.Step(i)); i++ {
		}
		return min(i, trace.Len()-1)
	}
	for i := range trace.Len() {
		depth := depthOf(trace.Step(i).Frame)
		for name, move := range map[string][2]int{
			"Over":       {trace.Over(i), firstAfter(i, func(s Step) bool { return depthOf(s.Frame) <= depth })},
			"Out":        {trace.Out(i), firstAfter(i, func(s Step) bool { return depthOf(s.Frame) < depth })},
			"next event": {trace.Next(i, Events), firstAfter(i, func(s Step) bool { return s.Line() == "leave" })},
			"next call":  {trace.Next(i, Calls), firstAfter(i, func(s Step) bool { return s.Line() != "down" })},
		} {
			if move[0] != move[1] {
				t.Fatalf("%s from step %d = %d, want %d", name, i, move[0], move[1])
			}
		}
		for _, depth := range []Depth{Lines, Calls, Events} {
			if next := trace.Next(i, depth); trace.Shows(i, depth) && next > i && trace.Previous(next, depth) != i {
				t.Fatalf("at depth %d, Previous does not undo Next from step %d", depth, i)
			}
		}
	}
}

func TestEveryMomentFindsItsStep(t *testing.T) {
	trace := recorded(4)
	for i := range trace.Len() {
		moment := trace.MomentOf(i)
		if step, found := trace.Find(moment, 0); !found || step != i {
			t.Errorf("Find(%v) = %d, %t; want step %d", moment, step, found, i)
		}
		unrecorded, fired := NewRecorder(Options{}), []int(nil)
		unrecorded.Watch(moment, func() { fired = append(fired, unrecorded.Now()) })
		if record(unrecorded, 4); !slices.Equal(fired, []int{i}) {
			t.Errorf("a watch on %v fired at %v, want only at %d", moment, fired, i)
		}
	}
	if step, found := trace.Find(Moment{Function: "walk", Subject: "rdd:7"}, 0); found {
		t.Errorf("found an RDD that does not exist, at step %d", step)
	}
}

func TestSubjectsReadBack(t *testing.T) {
	for _, v := range []vocab.Value{vocab.RDD(3), vocab.Shuffle(0), vocab.Stage(12), vocab.Job(1), vocab.Task(40), vocab.Line(7), vocab.Partition{RDD: 3, Index: 2}, vocab.Executor("exec 1")} {
		if got := vocab.ParseSubject(vocab.SubjectOf(v)); got != v {
			t.Errorf("%#v came back as %#v", v, got)
		}
	}
	if got := vocab.ParseSubject("rdd:x"); got != nil {
		t.Errorf("ParseSubject(rdd:x) = %#v", got)
	}
}

func TestVariableShowsWhatEachStepChanged(t *testing.T) {
	r := NewRecorder(Options{Record: true})
	call := r.Call(walk)
	stack := call.Declare("stack", Stack)
	stack.Add(vocab.RDD(1))
	stack.Add(vocab.RDD(2))
	call.Step("enter")
	stack.Pop()
	call.Let("top", vocab.RDD(2))
	call.Step("down")
	call.Let("top", vocab.RDD(1))
	call.Step("down")

	want := [][][]Member{
		{{{vocab.RDD(1), true, false}, {vocab.RDD(2), true, false}}},
		{{{vocab.RDD(1), false, false}, {vocab.RDD(2), false, true}}, {{vocab.RDD(2), true, false}}},
		{{{vocab.RDD(1), false, false}}, {{vocab.RDD(1), true, false}}},
	}
	for step := range want {
		var got [][]Member
		for _, v := range call.Variables(step) {
			got = append(got, v.At(step))
		}
		if diff := cmp.Diff(want[step], got); diff != "" {
			t.Errorf("step %d: %s", step, diff)
		}
	}
}

func TestRecorderStops(t *testing.T) {
	for _, c := range []struct {
		options Options
		steps   int
		err     error
	}{
		{Options{Record: true, MaxSteps: 10}, 10, errTooManySteps},
		{Options{Record: true, Progress: func(int) bool { return false }}, progressInterval, ErrCancelled},
	} {
		r := NewRecorder(c.options)
		if record(r, 12); r.Trace().Len() != c.steps || !errors.Is(r.Err(), c.err) {
			t.Errorf("got %d steps and %v, want %d and %v", r.Trace().Len(), r.Err(), c.steps, c.err)
		}
	}
}

func TestEveryKindOfValueComesBackAsItWent(t *testing.T) {
	values := append(vocabtest.EveryKind(), nil)
	r := NewRecorder(Options{Record: true})
	call := r.Call(walk, values...)
	set := call.Declare("set", Set)
	for _, value := range values {
		set.Add(value)
	}
	call.Step("enter", values...)

	step := r.Trace().Step(0)
	var members []vocab.Value
	for _, member := range step.Frame.Variables(0)[0].At(0) {
		members = append(members, member.Value)
	}
	if diff := cmp.Diff([][]vocab.Value{values, values, values}, [][]vocab.Value{step.Args, step.Frame.Args, members}); diff != "" {
		t.Error(diff)
	}
}

func TestAFrameThatWasLookedAtEarlyLearnsOfItsEnd(t *testing.T) {
	r := NewRecorder(Options{Record: true})
	call := r.Call(walk)
	call.Thread = "events"
	call.Step("enter")
	early := r.Trace().Step(0).Frame
	record(r, 0)
	call.Return()
	if parent := r.Trace().Step(1).Frame.Parent; parent != early || early.Period != (Period{0, 3}) || early.Thread != "events" {
		t.Errorf("the frame is %+v, and its callee's parent %+v", early, parent)
	}
}

func TestRemovingFromTheMiddleKeepsTheOrder(t *testing.T) {
	r := NewRecorder(Options{Record: true})
	call, stages := r.Call(walk), r.Global("stages")
	for id := range 4 {
		stages.Add(vocab.Stage(id))
	}
	call.Step("enter")
	stages.Remove(vocab.Stage(2))
	stages.Remove(vocab.Job(1))
	stages.Pop()
	stages.Pop()
	call.Step("down")
	want := []Member{{vocab.Stage(0), false, false}, {vocab.Stage(1), false, true}, {vocab.Stage(2), false, true}, {vocab.Stage(3), false, true}}
	if diff := cmp.Diff(want, stages.At(1)); diff != "" {
		t.Error(diff)
	}
}
