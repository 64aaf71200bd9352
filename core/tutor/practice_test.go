package tutor

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func pageIDs(lesson *Lesson) (ids []string) {
	for _, page := range lesson.Pages {
		ids = append(ids, page.ID)
	}
	return ids
}

func TestEveryGeneratedProgramHasQuestions(t *testing.T) {
	for level := 1; level <= practiceLevels; level++ {
		programs := map[string]bool{}
		for seed := range 20 {
			for _, language := range []string{Scala, Python} {
				lesson := Practice(level, seed, language)
				scenario := lesson.Scenarios[""][language]
				programs[scenario.Program] = true
				if run := record(scenario); len(run.Program.Diagnostics) > 0 || len(run.History.Jobs) != max(1, level-1) {
					t.Fatalf("%s has %d jobs and the messages %v:\n%s", lesson.ID, len(run.History.Jobs), run.Program.Diagnostics, scenario.Program)
				}
				ids := pageIDs(lesson)
				placed := slices.Contains(ids, "place") || strings.Contains(scenario.Program, "coalesce") // which picks places itself
				if !slices.Contains(ids, "stages") || !slices.Contains(ids, "tasks") || !placed || slices.Contains(ids, "skipped") != (level == 3) {
					t.Errorf("%s asks about %v:\n%s", lesson.ID, ids, scenario.Program)
				}
			}
		}
		if len(programs) < 36 {
			t.Errorf("level %d has only %d different programs in 40", level, len(programs))
		}
	}
}

// A link to a seed must show a whole class the same program, in later versions too.
func TestASeedKeepsItsProgram(t *testing.T) {
	const want = `val a = sc.textFile("clicks.txt", 3).map(line => (line.length, 1))
val b = a.filter(_._2 > 0)
val c = sc.parallelize(Seq((1, 2), (3, 4)), 2)
val d = c.groupByKey(2).mapValues(_.sum)
val e = b.union(d)
e.count()
val f = e.coalesce(2)
f.collect()`
	if got := generate(3, 42)[Scala].Program; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestQuizOnTheTextbookGraph(t *testing.T) {
	scenario := engine.Scenario{Program: textbook + "g.count()"}
	lesson, run := Quiz(scenario), record(scenario)
	answers := map[string]string{}
	for _, page := range lesson.Pages {
		answers[page.ID] = inEnglish(run, Open(page, scenario, run).Rounds[0].Answer)
	}
	want := map[string]string{"stages": "3", "walk": "g [8]", "skipped": "stage 3 and stage 4", "tasks": "3"}
	if !maps.Equal(answers, want) {
		t.Errorf("got %v, want %v", answers, want)
	}
}

func TestPracticeExplainsItsAnswers(t *testing.T) {
	scenario := engine.Scenario{Program: `val sums = sc.parallelize(Seq((1, 1)), 5).reduceByKey(_ + _, 3)
sums.count()
val groups = sums.map(_.swap).groupByKey(2)
groups.collect()`}
	lesson, run := Quiz(scenario), record(scenario)
	text := func(words Words) (text string) {
		words.In(messages.English).Walk(func(n Node) {
			if n.Kind == Said {
				text += inEnglish(run, n.Value) + "\n"
			}
		})
		return text
	}
	for _, c := range []struct {
		page  string
		given int // or 0 for the worked answer
		want  string
	}{
		{"stages", 0, "ends at groups [3], which the job asks for"}, {"stages", 2, "the number of shuffles"},
		{"skipped", 0, "an earlier job wrote shuffle 0"},
		{"tasks", 0, "has 3 tasks, one for each"}, {"tasks", 10, "if every stage ran"}, {"tasks", 2, "of the last stage"},
	} {
		page := lesson.Pages[lesson.PageIndex(c.page)]
		words, scene := page.After, Open(page, scenario, run)
		if c.given > 0 {
			words = scene.Judge(scene.Rounds[0], vocab.List{vocab.Number(c.given)}).Reason
		}
		if got := text(words); !strings.Contains(got, c.want) {
			t.Errorf("%s, given %d: got %q, want %q", c.page, c.given, got, c.want)
		}
	}
}

func TestNoQuizWithoutASmallJob(t *testing.T) {
	for _, program := range []string{"", "val a = (", "sc.range(0, 9)", "sc.range(0, 9, 1, 10000).count()"} {
		if ids := pageIDs(Quiz(engine.Scenario{Program: program})); len(ids) > 0 {
			t.Errorf("%q is asked about %v", program, ids)
		}
	}
}

func TestPracticeIDs(t *testing.T) {
	for id, want := range map[string]bool{"practice-2-7": true, "practice-4-7": false, "practice-1--7": false, "practice-1-7x": false, OwnPractice: false} {
		if _, _, ok := ParsePracticeID(id); ok != want {
			t.Errorf("%s: got %v", id, ok)
		}
	}
}
