package trace

import (
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var walk = NewListing("Walker.walk(rdd)", `
	enter | look at rdd
	      | for each parent:
	down  |   walk(parent)
	leave | return
`)

// record walks a tree in which RDD n has the parents 0 to n-1.
func record(r *Recorder, rdd int) {
	call := r.Call(walk, RDD(rdd))
	defer call.Return()
	call.Step("enter", RDD(rdd))
	for parent := range rdd {
		call.Step("down", RDD(parent))
		record(r, parent)
	}
	call.Event("leave.done", RDD(rdd))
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
	for _, v := range []Value{RDD(3), Shuffle(0), Stage(12), Job(1), Task(40), Line(7), Partition{3, 2}, Executor("exec 1")} {
		if got := ParseSubject(SubjectOf(v)); got != v {
			t.Errorf("%#v came back as %#v", v, got)
		}
	}
	if got := ParseSubject("rdd:x"); got != nil {
		t.Errorf("ParseSubject(rdd:x) = %#v", got)
	}
}

func TestVariableShowsWhatEachStepChanged(t *testing.T) {
	r := NewRecorder(Options{Record: true})
	call := r.Call(walk)
	stack := call.Declare("stack", Stack)
	stack.Add(RDD(1))
	stack.Add(RDD(2))
	call.Step("enter")
	stack.Pop()
	call.Let("top", RDD(2))
	call.Step("down")
	call.Let("top", RDD(1))
	call.Step("down")

	want := [][][]Member{
		{{{RDD(1), true, false}, {RDD(2), true, false}}},
		{{{RDD(1), false, false}, {RDD(2), false, true}}, {{RDD(2), true, false}}},
		{{{RDD(1), false, false}}, {{RDD(1), true, false}}},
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
		{Options{Record: true, MaxSteps: 10}, 10, ErrTooManySteps},
		{Options{Record: true, Progress: func(int) bool { return false }}, progressInterval, ErrCancelled},
	} {
		r := NewRecorder(c.options)
		if record(r, 12); r.Trace().Len() != c.steps || !errors.Is(r.Err(), c.err) {
			t.Errorf("got %d steps and %v, want %d and %v", r.Trace().Len(), r.Err(), c.steps, c.err)
		}
	}
}

func TestEveryKindOfValueComesBackAsItWent(t *testing.T) {
	values := []Value{
		nil, RDD(3), Shuffle(-1), Stage(12), Job(1), Task(1 << 40), Partition{-1, 70000}, Executor("1"), Location{"1", ""}, Line(7),
		Number(math.MinInt64), Bytes(math.MaxInt64), Duration(1 << 31), Text(""), Text("1"), Code("1"), List(nil), Say("plain"),
	}
	values = append(values, List{List(values), Say("outer", Say("inner", values...), RDD(1)), RDD(2)})
	r := NewRecorder(Options{Record: true})
	call := r.Call(walk, values...)
	set := call.Declare("set", Set)
	for _, value := range values {
		set.Add(value)
	}
	call.Step("enter", values...)

	step := r.Trace().Step(0)
	var members []Value
	for _, member := range step.Frame.Variables(0)[0].At(0) {
		members = append(members, member.Value)
	}
	if diff := cmp.Diff([][]Value{values, values, values}, [][]Value{step.Args, step.Frame.Args, members}); diff != "" {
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
		stages.Add(Stage(id))
	}
	call.Step("enter")
	stages.Remove(Stage(2))
	stages.Remove(Job(1))
	stages.Pop()
	stages.Pop()
	call.Step("down")
	want := []Member{{Stage(0), false, false}, {Stage(1), false, true}, {Stage(2), false, true}, {Stage(3), false, true}}
	if diff := cmp.Diff(want, stages.At(1)); diff != "" {
		t.Error(diff)
	}
}

func TestASharedValueIsStoredOnceAndReadsAsItself(t *testing.T) {
	// These texts take the same place among the recent ones.
	places := List{Location{"host1", "a1a"}, Location{"host1", "a2a"}, Text("a1a")}
	r := NewRecorder(Options{Record: true})
	call, shared := r.Call(walk), r.Shared(places)
	items := r.trace.store.items.length
	call.Let("locs", shared)
	call.Step("enter", RDD(0), shared)
	if added := r.trace.store.items.length - items; added != 2 {
		t.Errorf("a step with two arguments stored %d items", added)
	}
	step := r.Trace().Step(0)
	if diff := cmp.Diff([]Value{places, places}, []Value{step.Args[1], step.Frame.Variables(0)[0].At(0)[0].Value}); diff != "" {
		t.Error(diff)
	}
}
