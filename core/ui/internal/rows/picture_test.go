package rows

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestAPartitionIsEmptyUntilItsTaskHasComputedIt(t *testing.T) {
	p := play(t, scalaCount)
	list := p.draw().List
	wantText(t, list(p.stopAt("is an action")), "partition 0 of lines: not computed", "the result of task 1: not yet")
	wantText(t, list(p.stopAt("Task 0.0 of stage 0 starts")), "partition 0 of words: working…", "partition 1 of words: not computed")
	wantText(t, list(p.stopAt("Task 0.0 is done")), "partition 0 of words: 5 rows: tea; jam; tea; rye; tea")
	wantText(t, list(p.stopAt("As reducer 1")), "what reducer 1 fetched from shuffle 0: 1 row: (egg, 3)", "partition 1 of counts: working…")
}

func TestTheFilmSpeaksOfRowsAndTasks(t *testing.T) {
	for _, program := range []string{scalaCount, pythonCount} {
		p := play(t, program)
		wantText(t, p.film(),
			"Stage 0 starts, with 2 tasks, one for each partition. A task takes its own rows through lines, words and pairs",
			"It reads partition 1 of lines.",
			"From 2 rows it made 5 rows of pairs. It combined those that share a key, so it wrote 3 rows in place of 5",
			"As reducer 0, it fetches its buckets", "job 0 is done and collect has what it asked for")
		if stops := len(p.stops()); stops > 20 || strings.Contains(p.film(), "Scheduler") {
			t.Errorf("%d stops:\n%s", stops, p.film())
		}
	}
	wantText(t, play(t, scalaWords+"words.cache().count()\nwords.take(1)").film(),
		"It kept its part of words in the cache. It sends 5 to the driver, for count.",
		"Of its 2 partitions, only partition 0 is needed", "It finds partition 0 of words in the cache.")
}

func TestLostFilesAreShownAndMadeAgain(t *testing.T) {
	whole := play(t, scalaCount)
	victim := whole.history.Task(1)
	p := playScenario(t, engine.Scenario{Program: scalaCount, Faults: []cluster.Fault{
		{Kind: cluster.KillExecutor, Executor: victim.Executor, At: whole.result.Trace.MomentOf(whole.stopAt("As reducer 0"))},
	}})
	list := p.draw().List
	wantText(t, list(p.stopAt("Stage 0 runs again, but only for what is missing: partition 1.")),
		"map task 1&#39;s bucket for reducer 0: ✕ lost", "map task 0&#39;s bucket for reducer 0: 3 rows")
	if got, want := list(p.end), whole.draw().List(whole.end); got != want {
		t.Errorf("after the recovery:\n%s\nwant:\n%s", got, want)
	}
}

func TestUnknownRowsLookUnknown(t *testing.T) {
	p := play(t, `sc.textFile("gone").map(_.length).collect()`)
	wantText(t, p.draw().List(p.end), "partition 0 of textFile: ? unknown", "the result of task 0: ? unknown")
	wantText(t, p.film(), "Its rows are not known. There is no file gone")

	p = play(t, "import secret\nknown = sc.parallelize([1, 2], 1)\nknown.map(lambda n: (n, secret.f(n))).collect()")
	wantText(t, p.draw().List(p.end), "partition 0 of known: 2 rows: 1; 2", "(1, ⟨?⟩)")
}

func TestTheFullestPartitionIsDrawnWithItsCount(t *testing.T) {
	p := play(t, "sc.parallelize(1 to 1000, 2).map(n => (n min 37, n)).partitionBy(new org.apache.spark.HashPartitioner(50)).count()")
	wantText(t, p.draw().List(p.end), "partition 37 of partitionBy: 964 rows", "4 of 50 partitions")
	wantText(t, live(p.draw(), at(p.end, nil)), "… 964 in all", "flow-bar", "flow-histogram")
}

func TestAPartitionThatWasReadInPartIsNotShownAsWhole(t *testing.T) {
	p := play(t, "val n = sc.parallelize(1 to 6, 2).cache()\nn.count()\nn.take(2)")
	wantText(t, p.draw().List(p.end), "partition 0 of n: the task needed only the first 2: 1; 2")
	wantText(t, live(p.draw(), at(p.end, nil)), "first 2 read")
}

func TestWhatIsBehindACacheOrAShuffleIsLeftOut(t *testing.T) {
	for program, want := range map[string]string{
		scalaCount + "\ncounts.count()":                         "shuffle 0 files | fetched, counts, driver",
		scalaCount + "\ncounts.cache().count()\ncounts.count()": "counts, driver",
		pythonWords + "words.countByValue()":                    "lines, words, driver",
		scalaWords + "words.countByValue()":                     "lines, words, shuffle 0 files | fetched, countByValue, driver",
	} {
		if got := play(t, program).columns(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALongLoopIsDrawnSomeStagesAtATime(t *testing.T) {
	p := play(t, "r = sc.parallelize([(1, 1)], 1)\nfor i in range(30): r = r.map(lambda x: x).reduceByKey(max)\nr.collect()")
	for _, task := range p.history.Tasks {
		drawn := p.Draw(p.say, Options{Part: p.PartAt(p.history.Job(0), task.Until)})
		if b, _, _ := drawn.latestWork(task.Until); b == nil || b.ID != task.Stage || len(drawn.boxes) > mostStages+1 {
			t.Fatalf("at the end of stage %d, %d stages are drawn, and the view is on %v", task.Stage, len(drawn.boxes), b)
		}
	}
}

func TestAKeyKeepsItsColourAndTheFirstKeysDiffer(t *testing.T) {
	p := play(t, scalaCount)
	colours := map[string]int{}
	for _, c := range p.cells() {
		for _, seen := range c.final().First {
			word := strings.Trim(seen.Text(), "(), 0123456789")
			if colour, met := colours[word]; met && colour != p.colourOf(seen) {
				t.Errorf("%s has two colours", word)
			}
			colours[word] = p.colourOf(seen)
		}
	}
	got := []int{colours["egg jam"], colours["tea"], colours["jam"], colours["rye"], colours["egg"]}
	if slices.Sort(got); !slices.Equal(got, []int{-1, 0, 1, 2, 3}) {
		t.Errorf("got %v", colours)
	}
}

func TestRowsMoveFromWhatTheyWereMadeOf(t *testing.T) {
	p := play(t, scalaCount)
	drawn, stops := p.draw(), p.stops()
	// arrival returns the move that brings a row, and checks that it sets out from another.
	arrival := func(to, from row) picture.Move {
		t.Helper()
		for i, step := range stops[1:] {
			for _, move := range drawn.Moves(stops[i], at(step, nil)) {
				start, _ := drawn.chip(from)
				if end, _ := drawn.chip(to); move.ID == ElementOf(to.name()) {
					if move.Path[0] != start.Centre() || move.Path[len(move.Path)-1] != end.Centre() {
						t.Errorf("%s takes the way %v", move.ID, move.Path)
					}
					return move
				}
			}
		}
		t.Fatalf("nothing brings %s", to.name())
		return picture.Move{}
	}
	made := arrival(p.row("(rye, 1)", "pairs"), p.row("rye", "words"))
	if written := arrival(p.row("(rye, 1)", "bucket"), p.row("(rye, 1)", "pairs")); written.Turn <= made.Turn {
		t.Error("a row goes into its bucket before it is made")
	}
	arrival(p.row("(rye, 1)", "fetched"), p.row("(rye, 1)", "bucket"))
	arrival(p.row("(rye, 1)", "result"), p.row("(rye, 1)", "counts"))
	if moves := drawn.Moves(p.end-1, at(p.end, nil)); len(moves) > 0 {
		t.Errorf("the program's end moves %v", moves)
	}
}

func TestArrowsFollowARow(t *testing.T) {
	p := play(t, scalaCount)
	rye := p.row("rye", "words")
	for direction, want := range map[string]row{
		"left": p.row("rye tea", "lines"), "right": p.row("(rye, 1)", "pairs"), "up": {rye.cell, 2}, "down": {rye.cell, 4},
	} {
		if got := p.draw().Neighbour(rye.name(), direction, p.end); got != want.name() {
			t.Errorf("%s leads to %s, want %s", direction, got, want.name())
		}
	}
	first := p.row("tea jam tea", "lines").name()
	if got := p.draw().Neighbour(first, "up", p.end); got != first {
		t.Errorf("above the first row is %s", got)
	}
}

func TestWhatAStageRemembersIsWhatItWouldDraw(t *testing.T) {
	p := play(t, scalaWords+"pairs.cache().reduceByKey(_ + _, 6).union(pairs).collect()")
	kept := p.draw()
	for _, selected := range []vocab.Value{nil, p.row("jam", "words").name(), vocab.Task(1)} {
		stops := p.stops()
		for i := range 2 * len(stops) {
			step := stops[min(i, 2*len(stops)-1-i)] // forwards, then back
			if fresh := p.draw(); live(kept, at(step, selected))+kept.List(step) != live(fresh, at(step, selected))+fresh.List(step) {
				t.Fatalf("step %d differs, with %v selected", step, selected)
			}
		}
	}
}

func TestRowsStayText(t *testing.T) {
	p := play(t, `sc.parallelize(["<img src=x>", "]]>\x00"], 1).collect()`)
	drawn := p.draw()
	markup := live(drawn, at(p.end, nil)) + drawn.List(p.end) + picture.Document(picture.Still{Picture: drawn, State: at(p.end, nil)})
	if wantSound(t, strings.ReplaceAll(markup, `id="flow"`, "")); strings.Contains(markup, "<img") || !strings.Contains(markup, "&lt;img") {
		t.Error(markup)
	}
}

// Every program with recorded results is drawn, told and followed, whatever operators it has.
func TestEveryRecordedProgramIsDrawnSoundly(t *testing.T) {
	scala, _ := filepath.Glob("../../../../tests/conformance/testdata/results/*.scala")
	python, _ := filepath.Glob("../../../../tests/conformance/testdata/results/*.py")
	files, drawnJobs := recordedData(t), 0
	for i, path := range append(scala, python...) {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		result := engine.Run(engine.Scenario{Program: string(text), Files: files}, engine.Options{Record: true})
		say := messages.Load(messages.Languages()[i%2]).About(result.History)
		p := played{Read(result.History, result.Rows), t, result, say, result.Trace.Len() - 1}
		t.Run(filepath.Base(path), func(t *testing.T) {
			if found := unsaid.FindString(p.film()); found != "" {
				t.Errorf("the film says %q", found)
			}
			for _, job := range result.History.Jobs {
				wantDrawnSoundly(t, p.Draw(say, Options{Part: Part{Job: job.ID}, Pane: picture.Point{X: 900, Y: float64(300 + 100*(i%3))}}), min(job.Until, p.end))
				drawnJobs++
			}
		})
	}
	if drawnJobs < 200 {
		t.Errorf("drew only %d jobs", drawnJobs)
	}
}

func recordedData(t *testing.T) (files []data.File) {
	folder := os.DirFS("../../../../tests/conformance/testdata/results/data")
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if content, unreadable := fs.ReadFile(folder, path); unreadable == nil {
			files = append(files, data.File{Path: "data/" + path, Content: string(content)})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func wantDrawnSoundly(t *testing.T, drawn *Picture, step int) {
	t.Helper()
	wantSound(t, live(drawn, at(step, nil)))
	drawn.Moves(0, at(step, nil))
	for c, rect := range drawn.cells {
		for other, otherRect := range drawn.cells {
			if other != c && rect.Grow(-0.1).Overlap(otherRect) > 0 || rect.Union(drawn.bounds).W > drawn.bounds.W+0.1 {
				t.Fatalf("job %d: %s is on top of %s, or outside the picture", drawn.Job, c.id(), other.id())
			}
		}
		if held := c.at(step); len(held.First) > 0 {
			if story, found := drawn.run.Explain(row{c, 0}.name(), step); !found || story.Origin.Key == "" {
				t.Errorf("job %d: the first row of %s has no story", drawn.Job, c.id())
			}
			if chip, _ := drawn.chip(row{c, min(len(held.First), drawn.room(c)) - 1}); chip.Bottom() > rect.Bottom() {
				t.Errorf("job %d: the rows of %s do not fit", drawn.Job, c.id())
			}
		}
	}
}

func BenchmarkAStepOfALoop(b *testing.B) {
	p := play(b, `val links = sc.parallelize((1 to 200).map(n => (n % 40, n % 37)), 4).groupByKey().cache()
		var ranks = links.mapValues(_ => 1.0)
		for (i <- 1 to 10) ranks = links.join(ranks).values.flatMap { case (to, r) => to.map((_, r / to.size)) }.reduceByKey(_ + _)
		ranks.collect()`)
	drawn := p.Draw(p.say, Options{Pane: picture.Point{X: 1000, Y: 500}})
	step := 0
	for b.Loop() {
		step = p.result.Trace.Next(step, trace.Tasks) % p.end
		drawn.Marks(at(step, nil))
		drawn.List(step)
	}
}
