package view

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"strconv"
	"strings"
	"time"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/dockindex"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	shortestWindow = 10 * time.Millisecond
	// firstWindow is how much of a simulated job is in sight as it starts. It doubles as the job goes on.
	firstWindow = 3 * time.Second
	// tasksAcross is how many tasks of a simulated job fit side by side before the timeline scrolls.
	tasksAcross = 5
	// narrowestBar is in percent. Narrower neighbours are drawn as one bar.
	narrowestBar = 2.0
)

// A timeWindow is the stretch of time that the timeline shows.
type timeWindow struct {
	from, length time.Duration
	zoom         int  // the least that gives this length
	whole        bool // it holds the whole job
}

func (w timeWindow) percent(t time.Duration) float64 {
	return 100 * float64(t-w.from) / float64(w.length)
}

func (s screen) now() time.Duration { return s.Run.History.Clock.At(s.Step) }

// jobInView returns the job that the dock follows, or nil before the first.
func (s screen) jobInView() *history.Job {
	if job := s.Job(); job != nil {
		return job
	}
	return dockindex.LatestJob(s.Run.History, s.Step)
}

// timeWindow fits the current job if it can, and else jumps along with the cursor.
func (s screen) timeWindow() timeWindow {
	job, now := s.jobInView(), s.now()
	if job == nil {
		return timeWindow{from: now, length: time.Second, whole: true}
	}
	end := max(job.End, now)
	if job.Until == trace.Never {
		end = s.Run.History.Clock.Last()
	}
	whole := max(end-job.Start, shortestWindow) * 11 / 10
	usual := whole
	if typical := s.DockIndex().TypicalDuration(job); !s.Run.History.Recorded && typical > 0 {
		usual = firstWindow
		for usual < (now-job.Start)*3/2 {
			usual *= 2
		}
		usual = min(usual, whole, tasksAcross*typical)
	}
	zoom := max(s.ClusterView.Zoom, int(math.Floor(math.Log2(float64(usual)/float64(whole)))))
	length := max(time.Duration(math.Ldexp(float64(usual), -zoom)), shortestWindow)
	if length >= whole {
		return timeWindow{job.Start, whole, zoom, true}
	}
	stride := length * 2 / 5
	return timeWindow{job.Start + max(0, (now-job.Start)/stride-1)*stride, length, zoom, false}
}

func (s screen) timeAxis(window timeWindow) g.Node {
	key, now := "dock.now.simulated", window.percent(s.now())
	if s.Run.History.Recorded {
		key = "dock.now"
	}
	return h.Div(h.Class("lanes"),
		g.If(now > 45, h.Span(h.Class("origin"), g.Text(s.say.Text(vocab.Duration(window.from))))),
		h.Span(classes("now", when(now > 65, "before")), s.text(key, vocab.Duration(s.now()))),
	)
}

// A bar is a task on the timeline, or several that are too short to tell apart.
type bar struct {
	task        *history.Task
	count       int
	left, right float64
}

// lane draws the tasks of one core that have started and are in sight.
func (s screen) lane(tasks []*history.Task, window timeWindow) g.Node {
	first := max(0, sort.Search(len(tasks), func(i int) bool { return tasks[i].Start > window.from })-1)
	var bars []bar
	joinable, now := false, s.now()
	for _, t := range tasks[first:] {
		if t.From > s.Step {
			break
		}
		b := bar{t, 1, max(0, window.percent(t.Start)), window.percent(t.End)}
		if t.Holds(s.Step) {
			b.right = window.percent(now)
		} else if t.End <= window.from && t.Start < window.from {
			continue
		}
		small := b.right-b.left < narrowestBar && !t.Holds(s.Step) && t.Outcome == history.TaskSucceeded && s.Selected != vocab.Task(t.ID)
		if last := len(bars) - 1; small && joinable && b.left-bars[last].right < narrowestBar && alike(bars[last].task, t) {
			bars[last].count, bars[last].right = bars[last].count+1, b.right
		} else {
			bars = append(bars, b)
		}
		joinable = small
	}
	return h.Div(h.Class("lane"), g.Map(bars, s.bar))
}

func alike(a, b *history.Task) bool {
	return a.Stage == b.Stage && a.StageAttempt == b.StageAttempt && a.Locality == b.Locality && a.Speculative == b.Speculative
}

// withAttempt writes a later attempt as Spark's log does: 2.1 is the second attempt at 2.
func withAttempt(number, attempt int) vocab.Text {
	if attempt == 0 {
		return vocab.Text(strconv.Itoa(number))
	}
	return vocab.Text(fmt.Sprintf("%d.%d", number, attempt))
}

func (s screen) bar(b bar) g.Node {
	t, id := b.task, vocab.Task(b.task.ID)
	failed := !t.Holds(s.Step) && t.Outcome != history.TaskSucceeded
	name := s.say.Say("dock.bar", id, vocab.Stage(t.Stage), vocab.Text(t.Locality), s.taskStatus(t), vocab.Number(t.Partition))
	if t.StageAttempt+t.Attempt > 0 {
		name = s.say.Say("dock.bar.again", vocab.Text(name), vocab.Number(t.StageAttempt), vocab.Number(t.Attempt))
	}
	caption := s.text("dock.bar.short", withAttempt(t.Stage, t.StageAttempt), withAttempt(t.Partition, t.Attempt))
	if t.Speculative {
		name, caption = s.say.Say("dock.bar.copy", vocab.Text(name)), g.Group{caption, g.Text(" "), s.text("dock.copy")}
	}
	if b.count > 1 {
		name = s.say.Say("dock.bar.many", vocab.Number(b.count), vocab.Stage(t.Stage), vocab.Text(t.Locality))
		caption = g.Textf("S%s ×%d", withAttempt(t.Stage, t.StageAttempt), b.count)
	}
	level, _, _ := strings.Cut(t.Locality, "_") // all that a narrow bar shows
	return h.Button(subject(id), h.Title(name), css("left:%.2f%%;width:%.2f%%", b.left, b.right-b.left),
		classes("task-bar", localityClass(t.Locality), when(t.Holds(s.Step), "running"), when(failed, "failed"), when(failed && t.Outcome == history.TaskKilled, "killed"),
			when(t.Speculative, "copy"), when(s.Selected == id, "selected"), when(s.coversTask(t), "lit")),
		h.Span(h.Class("unseen"), g.Text(name)),
		h.Span(h.Aria("hidden", "true"), g.If(failed, g.Text("✕")), h.B(caption),
			h.Span(h.Class("level"), g.Text(level)), h.Span(h.Class("local"), g.Text(strings.TrimPrefix(t.Locality, level)))),
	)
}

func localityClass(locality string) string {
	level, _, _ := strings.Cut(locality, "_")
	return "level-" + strings.ToLower(level)
}

// coversTask reports whether the selection is something that a task works on.
func (s screen) coversTask(t *history.Task) bool {
	stage := s.Run.History.Stage(t.Stage)
	switch selected := s.Selected.(type) {
	case vocab.Task: // its other attempts
		other := s.Run.History.Task(int(selected))
		return other != nil && other != t && other.Stage == t.Stage && other.StageAttempt == t.StageAttempt && other.Index == t.Index
	case vocab.Stage:
		return t.Stage == int(selected)
	case vocab.RDD:
		return stage != nil && slices.Contains(stage.RDDs, int(selected))
	case vocab.Shuffle:
		return stage != nil && !stage.Result && stage.Shuffle == int(selected)
	case vocab.Partition:
		return slices.Contains(t.Computed, selected) || slices.Contains(t.CacheHits, selected)
	}
	return false
}

// taskStatus is in the Spark UI's words, which has one for every kind of failure.
func (s screen) taskStatus(t *history.Task) vocab.Text {
	switch {
	case t.Holds(s.Step):
		return "RUNNING"
	case t.Outcome == history.TaskSucceeded || t.Outcome == history.TaskKilled || t.Outcome == history.TaskUnknown:
		return vocab.Text(t.Outcome)
	}
	return "FAILED"
}
