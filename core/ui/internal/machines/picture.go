// Package machines draws a run as it is on the cluster: the driver, the network, and hosts with their executors,
// cores, memory and disks.
//
// The machines are laid out once, in as much detail as the pane has room for. What is on them is drawn anew for each step.
package machines

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/rows"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type (
	rect  = picture.Rect
	point = picture.Point
)

// Options say what to draw.
type Options struct {
	// Job is the one whose progress the driver shows, or -1.
	Job int
	// Width and Height are the room for the picture, in which its text has its natural size.
	Width, Height float64
	// Breakable adds the buttons that kill executors and hosts.
	Breakable bool
}

// A Picture is a cluster that has been laid out.
type Picture struct {
	run     *engine.Result
	history *history.History
	flow    *rows.Run
	job     *history.Job // may be nil
	say     messages.Speaker
	options Options

	hosts     []*host
	executors map[string]*executor
	// leftOut counts the executors that a real application had beyond those drawn.
	leftOut  int
	things   []*thing
	outputs  map[output][]*thing
	families map[family][]*thing
	tasksOf  map[int][]*history.Task // by stage
	// shares is set if the driver needs a line for broadcasts and accumulators, and memoryWanted is the most that any memory wants.
	shares       bool
	memoryWanted int

	plan
}

// Draw lays out the cluster of a run. Its flow gives rows the look that they have in their own picture.
func Draw(run *engine.Result, flow *rows.Run, say messages.Speaker, o Options) *Picture {
	p := &Picture{run: run, history: run.History, flow: flow, job: run.History.Job(o.Job), say: say, options: o}
	p.findMachines()
	p.options.Breakable = o.Breakable && !p.isLocal()
	p.findThings()
	p.shares = p.sharesVariables()
	p.arrange()
	return p
}

func (p *Picture) Title() string { return p.say.Say("machines.title") }
func (p *Picture) Bounds() rect  { return p.bounds }

// BoundsOf returns the rectangle around an executor, or around the one that ran a task.
func (p *Picture) BoundsOf(value vocab.Value) rect {
	id, _ := value.(vocab.Executor)
	if task, isTask := value.(vocab.Task); isTask && p.history.Task(int(task)) != nil {
		id = vocab.Executor(p.history.Task(int(task)).Executor)
	}
	if e := p.executors[string(id)]; e != nil {
		return e.rect
	}
	return rect{}
}

// Contents is empty: even a machine may come and go, so all is in the scene.
func (p *Picture) Contents(picture.Marks, bool) string { return "" }

func (p *Picture) Marks(state picture.State) picture.Marks {
	if len(p.hosts) == 0 {
		return picture.Marks{}
	}
	c := canvas{scene: p.sceneAt(state)}
	c.Add(`<g class="machines">`)
	c.network()
	c.driver()
	for _, h := range p.hosts {
		if h.from <= state.Step {
			c.host(h)
		}
	}
	c.traffic()
	c.Add(`</g>`)
	return picture.Marks{Scene: c.String(), Focus: p.BoundsOf(c.subject)}
}

// A scene is what is where at one step.
type scene struct {
	*Picture
	picture.State
	// subject is what the step is about, and task is the one whose traffic is picked out. Either may be nil.
	subject vocab.Value
	task    *history.Task
	// running holds the tasks on cores, and those that went down with them.
	running []*history.Task
	onCore  map[core]*history.Task
	tiles   map[*shelf][]*tile
	tileOf  map[*thing]*tile
	reads   map[*history.Task][]read
}

// A core is one of an executor's, by number.
type core struct {
	executor string
	slot     int
}

func (p *Picture) sceneAt(state picture.State) *scene {
	s := &scene{Picture: p, State: state, onCore: map[core]*history.Task{}, reads: map[*history.Task][]read{}}
	for _, t := range p.history.Tasks {
		if t.From > s.Step || t.Until < s.Step && t.Outcome != history.TaskLost {
			continue
		}
		if e := p.executors[t.Executor]; e != nil && (t.Holds(s.Step) || s.wentDownWith(t, e)) {
			s.running, s.onCore[core{t.Executor, t.Slot}] = append(s.running, t), t
		}
	}
	if s.Trace != nil && s.Step < s.Trace.Len() {
		if args := s.Trace.Step(s.Step).Args; len(args) > 0 {
			s.subject = args[0]
		}
	}
	for _, value := range []vocab.Value{s.subject, s.Selected} {
		if id, isTask := value.(vocab.Task); isTask {
			if t := p.history.Task(int(id)); t != nil && t.From <= s.Step && p.executors[t.Executor] != nil {
				s.task = t
			}
		}
	}
	s.fillShelves()
	return s
}

func (s *scene) wentDownWith(t *history.Task, e *executor) bool {
	return t.Outcome == history.TaskLost && e.Until <= s.Step && s.Step < s.forgottenAt(e.Until)
}

// forgottenAt returns the step from which a loss is no longer drawn: the start of the job after the one that it struck.
func (p *Picture) forgottenAt(loss int) int {
	jobs := p.history.Jobs
	if struck := slices.IndexFunc(jobs, func(j *history.Job) bool { return j.Until > loss }); struck >= 0 {
		for _, later := range jobs[struck:] {
			if later.From >= jobs[struck].Until {
				return later.From
			}
		}
	}
	return never
}
