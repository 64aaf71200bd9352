package machines

import (
	"encoding/xml"
	"fmt"
	"html"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/rows"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const sums = `val rate = sc.broadcast(2)
val seen = sc.longAccumulator
val pairs = sc.parallelize(1 to 12, 4).map { n => seen.add(n); (n % 3, n * rate.value) }.cache()
pairs.groupByKey(2).mapValues(_.sum).collect()
pairs.count()`

var reducing = trace.Moment{Function: "runTask", Line: "result"}

func grid(hosts, executors, cores int) (spec cluster.Spec) {
	for h := range hosts {
		host := cluster.Host{Name: fmt.Sprint("host-", h)}
		for e := range executors {
			host.Executors = append(host.Executors, cluster.Executor{ID: fmt.Sprint("exec-", h*executors+e), Cores: cores})
		}
		spec.Hosts = append(spec.Hosts, host)
	}
	return spec
}

func draw(t *testing.T, scenario engine.Scenario, language string, width, height float64) *Picture {
	t.Helper()
	run := engine.Run(scenario, engine.Options{Record: true})
	if run.Program.Failed() || slices.ContainsFunc(run.Faults, func(f engine.FaultOutcome) bool { return f.Step < 0 }) {
		t.Fatalf("the scenario does not run: %v %v", run.Program.Diagnostics, run.Faults)
	}
	return Draw(run, rows.Read(run.History, run.Rows), messages.Load(language).About(run.History), Options{Width: width, Height: height, Breakable: true})
}

func drawSums(t *testing.T, faults ...engine.Fault) *Picture {
	t.Helper()
	return draw(t, engine.Scenario{Program: sums, Faults: faults}, "en", 1100, 600)
}

func (p *Picture) at(step int) picture.State { return picture.State{Trace: p.run.Trace, Step: step} }

var tags = regexp.MustCompile(`(<[^>]*>)+`)

func plain(markup string) string { return html.UnescapeString(tags.ReplaceAllString(markup, "\n")) }

func want(t *testing.T, markup string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(plain(markup), part) {
			t.Errorf("%q is not in:%s", part, plain(markup))
		}
	}
}

func firstTaskOf(p *Picture, stage int) *history.Task { return p.tasksOf[stage][0] }

func TestThingsAreWhereTheTasksLeftThem(t *testing.T) {
	p := drawSums(t)
	if text := plain(p.List(0)); strings.Contains(text, "In memory") || strings.Contains(text, "On disk") {
		t.Errorf("something is stored before any task has run:%s", text)
	}
	want(t, p.List(firstTaskOf(p, 1).From), "stage 1 running and stage 0 done", "Waiting tasks: 1 task of stage 1", "Results: 0 of 2",
		"accumulator seen +78", "In memory. A copy of the broadcast rate", "In memory. Cached pairs: partition 3, 3 rows",
		"On disk. Map output of shuffle 0: file 3, 3 rows", "over the network")
}

func TestAFilesBlocksAreOnTheirHosts(t *testing.T) {
	scenario := engine.Scenario{Program: `sc.textFile("book.txt", 14).count()`, Cluster: grid(13, 1, 1)}
	p := draw(t, scenario, "en", 1100, 600)
	want(t, p.List(p.run.Trace.Len()), "Input book.txt: blocks 0, 12, 13", "Input book.txt: blocks 11, 12")
}

// The picture works out where each bucket is, and the cluster counts what crossed the network.
func TestTheReadsThatAreDrawnAreThoseThatTasksMade(t *testing.T) {
	kill := engine.Fault{Kind: cluster.KillHost, Host: "host-c", At: trace.Moment{Function: "submitMissingTasks", Line: "submit.result"}}
	for _, p := range []*Picture{drawSums(t), drawSums(t, kill)} {
		var total int64
		for _, task := range p.tasksOf[1] {
			var local, remote int64
			for _, r := range p.sceneAt(p.at(task.From)).readsOf(task) {
				if r.host == p.executors[task.Executor].host {
					local += r.size.Rows
				} else {
					remote += r.size.Rows
				}
			}
			if task.Outcome != history.TaskSucceeded {
				continue
			}
			if total += local + remote; local != task.FetchedLocal.Rows || remote != task.FetchedRemote.Rows {
				t.Errorf("task %d is drawn with %d and %d rows, and fetched %+v", task.ID, local, remote, task.Traffic)
			}
		}
		if total != 12 {
			t.Errorf("the reducers read %d rows, want 12", total)
		}
	}
}

func TestAKillTakesWhatItsButtonSaid(t *testing.T) {
	kill := engine.Fault{Kind: cluster.KillExecutor, Executor: "exec-1", At: reducing}
	p := drawSums(t, kill)
	step := p.run.Faults[0].Step
	want(t, p.Marks(p.at(step-1)).Scene, "1 shuffle file, 1 cached block and 1 copy of a broadcast")
	want(t, p.List(step), "exec-1, which is gone", "Lost: Map output of shuffle 0: file 0", "Lost: Cached pairs: partition 0", "Lost: A copy")
	if text := p.List(p.history.Jobs[1].From); strings.Contains(text, "Lost") {
		t.Errorf("the next job still shows the loss: %s", plain(text))
	}

	for fault, lost := range map[engine.Fault]bool{kill: false, {Kind: cluster.KillHost, Host: "host-a", At: reducing}: true} {
		served := draw(t, engine.Scenario{Program: sums, Faults: []engine.Fault{fault}, Cluster: cluster.Spec{ShuffleService: true}}, "en", 1100, 600)
		if text := served.List(served.run.Faults[0].Step); strings.Contains(text, "Lost: Map output") != lost {
			t.Errorf("with a shuffle service, after %s:%s", fault.Kind, plain(text))
		}
	}
}

func TestAFailedFetchBringsNoRows(t *testing.T) {
	p := drawSums(t, engine.Fault{Kind: cluster.KillExecutor, Executor: "exec-3", At: trace.Moment{Function: "submitMissingTasks", Line: "submit.result"}})
	failed := firstTaskOf(p, 1)
	if failed.Outcome != history.TaskFetchFailed {
		t.Fatalf("the first reducer ends with %s", failed.Outcome)
	}
	s := p.sceneAt(p.at(failed.Until))
	if reads := s.readsOf(failed); len(reads) != 1 || reads[0].owner.ID != "exec-3" {
		t.Errorf("it is drawn with the reads %+v, want only that of the lost file", reads)
	}
	want(t, p.Marks(s.State).Scene, "file gone", "fetch failed")
}

func TestWhatIsSelectedElsewhereLightsUp(t *testing.T) {
	p := drawSums(t)
	reducer := firstTaskOf(p, 1)
	pairs := p.history.Stage(0).RDD
	for _, c := range []struct {
		selected vocab.Value
		want     string
	}{
		{nil, ""},
		{vocab.Partition{RDD: pairs, Index: 1}, "cached shuffle"},
		{vocab.Shuffle(0), "shuffle shuffle shuffle shuffle"},
		{vocab.Partition{RDD: p.history.Stage(1).RDD, Index: reducer.Partition}, "task"},
	} {
		state := p.at(reducer.From)
		state.Selected = c.selected
		var lit []string
		for _, match := range regexp.MustCompile(`machines-(\w+)" id="[^"]*" data-state="[^"]*related`).FindAllStringSubmatch(p.Marks(state).Scene, -1) {
			lit = append(lit, match[1])
		}
		if got := strings.Join(lit, " "); got != c.want {
			t.Errorf("%v lights up %q, want %q", c.selected, got, c.want)
		}
	}
}

func TestWhatAStepMoves(t *testing.T) {
	p := drawSums(t)
	figures := func(step int) (all string) {
		for _, move := range p.Moves(step-1, p.at(step)) {
			all += move.Figure
		}
		return all
	}
	mapper, reducer := firstTaskOf(p, 0), firstTaskOf(p, 1)
	want(t, figures(mapper.From), "stage 0 · partition 0", "◎ rate")
	want(t, figures(p.history.Blocks[0].From), "◆ pairs")
	want(t, figures(mapper.Until), "▲ shuffle 0", "my file is here", "seen +6")
	want(t, figures(reducer.From), "stage 1 · partition", "(0, 6)")
	want(t, figures(reducer.Until), "result")
	if moved := figures(p.history.Stages[0].Created); moved != "" {
		t.Errorf("making a stage moves %s", moved)
	}
	launch := p.Moves(mapper.From-1, p.at(mapper.From))[0]
	if from, to := launch.Path[0], launch.Path[len(launch.Path)-1]; !holds(p.driverBox, rect{X: from.X, Y: from.Y}) || !holds(p.BoundsOf(vocab.Task(mapper.ID)), rect{X: to.X, Y: to.Y}) {
		t.Errorf("a task goes along %v", launch.Path)
	}
}

func holds(outer, inner rect) bool {
	outer = outer.Grow(0.01)
	return outer.X <= inner.X && outer.Y <= inner.Y && inner.Right() <= outer.Right() && inner.Bottom() <= outer.Bottom()
}

func TestEveryClusterIsLaidOutWithinItsPane(t *testing.T) {
	const loop = "var a = sc.textFile(\"<b>&.txt\", 6).map(n => (n, 1))\nfor (i <- 1 to 4) a = a.map(p => p).reduceByKey(_ + _, 3).cache()\na.count()"
	for i, spec := range []cluster.Spec{{}, grid(1, 1, 1), grid(1, 1, 16), grid(4, 2, 4), grid(1, 64, 1), grid(32, 2, 64)} {
		for j, pane := range []point{{X: 1070, Y: 440}, {X: 600, Y: 310}, {X: 360, Y: 400}} {
			p := draw(t, engine.Scenario{Program: loop, Cluster: spec}, []string{"en", "zh"}[j%2], pane.X, pane.Y)
			if scale := pane.X / p.bounds.W; scale*textSize < 11 || i < 3 && pane.Y/p.bounds.H*textSize < 11 {
				t.Errorf("cluster %d takes %v in a pane of %v", i, p.bounds, pane)
			}
			for _, step := range []int{0, p.history.Tasks[8].From, p.run.Trace.Len() - 1} {
				checkPlaces(t, p.sceneAt(p.at(step)))
				checkWellFormed(t, picture.Document(picture.Still{Picture: p, State: p.at(step)}))
				checkWellFormed(t, p.Marks(p.at(step)).Scene+p.List(step))
			}
		}
	}
}

// checkPlaces fails unless each part lies within its machine, and apart from its neighbours.
func checkPlaces(t *testing.T, s *scene) {
	t.Helper()
	check := func(outer rect, parts []rect) {
		for i, part := range parts {
			if !holds(outer, part) || slices.ContainsFunc(parts[:i], func(other rect) bool { return other.Overlap(part) > 0.01 }) {
				t.Fatalf("%v is out of place among %v in %v", part, parts, outer)
			}
		}
	}
	tiles := func(shelf *shelf) (rects []rect) {
		for _, tile := range s.tiles[shelf] {
			if shelf.lines > 0 {
				rects = append(rects, tile.rect)
			}
		}
		return rects
	}
	machines := []rect{s.driverBox}
	for _, h := range s.hosts {
		parts := tiles(&h.disk)
		for _, e := range h.executors {
			check(e.rect, append(tiles(&e.memory), s.coreAt(e, e.cores-1)))
			parts = append(parts, e.rect)
		}
		check(h.rect, parts)
		machines = append(machines, h.rect)
	}
	check(s.bounds, machines)
}

func checkWellFormed(t *testing.T, markup string) {
	t.Helper()
	if unsaid := regexp.MustCompile(`machines\.[a-z]|NaN|<b>`).FindString(markup); unsaid != "" {
		t.Fatalf("%s is in %s", unsaid, markup)
	}
	for decoder := xml.NewDecoder(strings.NewReader(markup)); ; {
		if _, err := decoder.Token(); err == io.EOF {
			return
		} else if err != nil {
			t.Fatalf("%v in %s", err, markup)
		}
	}
}

func TestALogShowsOnlyWhatItKnows(t *testing.T) {
	h := &history.History{Recorded: true, Stages: []*history.Stage{{Shuffle: -1}}, Jobs: []*history.Job{{Stages: []int{0}, Period: trace.Since(0)}}}
	for i := range 70 {
		h.Executors = append(h.Executors, &history.Executor{ID: fmt.Sprint(i), Host: fmt.Sprint("node", i), Period: trace.Since(0)})
	}
	h.Tasks = []*history.Task{{Executor: "69", Slot: 2, Period: trace.Period{From: 1, Until: 2}, Outcome: history.TaskSucceeded, ShuffleWrite: 2048}}
	p := Draw(&engine.Result{History: h}, rows.Read(h, nil), messages.Load("en").About(h), Options{Width: 700, Height: 400})
	want(t, p.List(1), "executor 69: 1 of 3 cores busy")
	want(t, p.Marks(picture.State{Step: 2}).Scene, "Map output of stage 0: file 0, 2 KiB", "6 more executors are not drawn")
	if strings.Contains(p.List(2), "memory") {
		t.Errorf("it speaks of memory:%s", plain(p.List(2)))
	}
}
