package tutor

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const textbook = `val a = sc.parallelize(Seq((1, "x")), 3)
val b = a.groupByKey(3)
val c = sc.parallelize(Seq(1), 2)
val d = c.map(x => (x, "y"))
val e = sc.parallelize(Seq((1, "z")), 2)
val f = d.union(e)
val g = b.join(f)
g.collect()
`

func record(scenario engine.Scenario) *engine.Result {
	return engine.Run(scenario, engine.Options{Record: true})
}

func open(t *testing.T, program string, page Page) *Scene {
	t.Helper()
	scenario := engine.Scenario{Program: program}
	scene := Open(&page, scenario, record(scenario))
	if len(scene.Problems) > 0 {
		t.Fatal(scene.Problems)
	}
	return scene
}

func drill(t *testing.T, moves, from, until string) *Scene {
	t.Helper()
	return open(t, textbook, Page{Stop: Source{Text: from}, Drill: &Drill{Moves: strings.Fields(moves), Until: Source{Text: until}}})
}

func (s *Scene) must(t *testing.T, query string) vocab.List {
	t.Helper()
	values, err := s.Eval(query)
	if err != nil {
		t.Fatal(err)
	}
	return values
}

func TestDrillOfTheWalk(t *testing.T) {
	scene := drill(t, "pop push", "getShuffleDependencies", "getShuffleDependencies.return")
	var answers []string
	for _, round := range scene.Rounds {
		answers = append(answers, inEnglish(scene.scope.Run, round.Answer))
	}
	want := "g [8], mapValues [7], mapValues [7], cogroup [6], cogroup [6], b [1], b [1], nothing"
	if got := strings.Join(answers, ", "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestASubmissionIsAskedBeforeAnyStepNamesIt(t *testing.T) {
	scene := drill(t, "submit", "createResultStage.create", "submitMissingTasks.submit stages.result")
	steps := scene.scope.Run.Trace
	var got []string
	for _, round := range scene.Rounds {
		got = append(got, round.Prompt.Key+" at "+steps.Step(round.Step).Message().Key+": "+steps.Step(round.Outcome).Message().Key)
	}
	want := []string{
		"tutor.submit at handleJobSubmitted.active: handleJobSubmitted.submit",
		"tutor.submitFor at submitStage.walk: submitStage.ready.source",
		"tutor.submitFor at submitMissingTasks.submit.map: submitStage.ready.source",
		"tutor.submitAfter at processShuffleMapStageCompletion.children: submitWaitingChildStages.child",
		"tutor.submitFor at submitStage.walk: submitStage.known.running",
		"tutor.submitAfter at processShuffleMapStageCompletion.children: submitStage.ready",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestAStageThatIsNoParentIsNotSubmitted(t *testing.T) {
	scene := open(t, strings.Replace(textbook, "g.collect()", "g.groupByKey(2).count()", 1),
		Page{Stop: Source{Text: "submitStage"}, Drill: &Drill{Moves: []string{"submit"}, Until: Source{Text: "submitStage.wait"}}})
	if got := scene.Judge(scene.Rounds[0], scene.must(t, "a.stage")); got.Right || got.Message.Key != "tutor.submitNotMissing" {
		t.Errorf("a grandparent got %+v", got)
	}
}

func TestReasonsForMoves(t *testing.T) {
	for _, c := range []struct {
		moves, from, given, key string
		right                   bool
	}{
		{"pop", "getShuffleDependencies.narrow e", "d", "tutor.popNotTop", false},
		{"pop", "getShuffleDependencies.narrow b", "g", "tutor.popVisited", false},
		{"pop", "getShuffleDependencies.narrow b", "f", "tutor.popBehindShuffle", false},
		{"pop", "getShuffleDependencies.narrow b", "c", "tutor.popNotPushed", false},
		{"push", "getShuffleDependencies.pop f", "e", "tutor.pushOrder", false},
		{"push", "getShuffleDependencies.pop f", "c", "tutor.notParent", false},
		{"push", "getShuffleDependencies.pop f", `"nothing"`, "tutor.pushSomething", false},
		{"push", "getShuffleDependencies.pop b", "a", "tutor.pushShuffle", false},
		{"create", "createResultStage", "g", "tutor.createParentsFirst", false},
		{"create", "createResultStage", "b", "tutor.createNotLast", false},
		{"create", "createResultStage", "stage(1).rdd", "tutor.sibling", true},
		{"create", "createShuffleMapStage.create", "stage(0).rdd", "tutor.createExists", false},
		{"submit", "createResultStage.create", "stage(0)", "tutor.submitFinal", false},
		{"submit", "submitStage", "stage(1)", "tutor.submitByID", true},
		{"submit", "submitStage", "stage(2)", "tutor.submitItself", false},
		{"submit", "submitMissingTasks.submit", "stage(0)", "tutor.stageRunning", false},
		{"submit", "submitWaitingChildStages", "stages.done", "tutor.stageDone", false},
		{"run", "submitStage", "stage(2)", "tutor.runNeedsParent", false},
		{"run", "submitStage", "stage(1)", "tutor.sibling", true},
		{"ask", "submitMissingTasks.locs f.partitions[2]", "e.partitions[1]", "tutor.askOtherPartition", false},
		{"ask", "submitMissingTasks.locs f.partitions[2]", "c.partitions[0]", "tutor.notParent", false},
		{"ask", `getPreferredLocsInternal rdd("cogroup")`, "f.partitions[0]", "tutor.askShuffle", false},
	} {
		scenario := engine.Scenario{Program: textbook}
		scene := Open(&Page{Stop: Source{Text: c.from}, Drill: &Drill{Moves: []string{c.moves}, Until: Source{Text: "end"}}}, scenario, record(scenario))
		if got := scene.Judge(scene.Rounds[0], scene.must(t, c.given)); got.Message.Key != c.key || got.Right != c.right {
			t.Errorf("%s %s after %s: got %q, right %v; want %q, right %v", c.moves, c.given, c.from, got.Message.Key, got.Right, c.key, c.right)
		}
	}
}

func TestEveryPickGetsASentence(t *testing.T) {
	for _, name := range Moves() {
		from := "createResultStage.create" // late enough for the walks to stay within a drill's length
		if name == "create" {
			from = "createResultStage"
		}
		scene := drill(t, name, from, "submitMissingTasks.submit #2")
		for _, language := range messages.Languages() {
			say := messages.Load(language).About(scene.scope.Run.History)
			for _, round := range scene.Rounds {
				for _, thing := range round.Candidates {
					verdict := scene.Judge(round, vocab.List{thing})
					text := say.Text(verdict.Message) + say.Text(round.Prompt)
					if !verdict.Right && !say.Has(verdict.Message.Key) || strings.Contains(text, "{") {
						t.Errorf("%s, %v in %s: %q", name, thing, language, text)
					}
				}
			}
		}
	}
}

func TestQuestions(t *testing.T) {
	about := func(text string) Words { return Words{"en": {{Text: text}}} }
	scene := open(t, textbook, Page{Stop: Source{Text: "submitStage"}, Question: &Question{
		Answer: Source{Text: "f.stage.rdds"}, All: true,
		Wrong: []Reason{{Text: about("general")}, {When: Source{Text: "[a, b]"}, Text: about("left")}},
	}})
	for given, want := range map[string]string{
		"[f, e, d, c]": "right", "[c, d]": "tutor.pickMore", "[c, d, e, f, b]": "left", "[c, g]": "general",
	} {
		verdict := scene.Judge(scene.Rounds[0], scene.must(t, given))
		got := verdict.Message.Key
		if verdict.Right {
			got = "right"
		} else if verdict.Reason != nil {
			got = verdict.Reason.In("zh")[0].Text
		}
		if got != want {
			t.Errorf("%s: got %s, want %s", given, got, want)
		}
	}
}

func TestOnlyTheJobInThePictureIsOffered(t *testing.T) {
	for answer, want := range map[string]int{"job(1).stages.result": 3, "job(0).stages.result": 6} {
		scene := open(t, textbook+"g.count()", Page{Stop: Source{Text: "submitStage #last"}, Question: &Question{Answer: Source{Text: answer}}})
		if got := scene.Rounds[0].Candidates; len(got) != want {
			t.Errorf("for %s the candidates are %v, want %d", answer, got, want)
		}
	}
}

func TestAClickInsideAStagePicksIt(t *testing.T) {
	scene := open(t, textbook, Page{Stop: Source{Text: "submitStage"}, Question: &Question{Answer: Source{Text: "stages.result"}}})
	if got, ok := scene.Pick(scene.Rounds[0], scene.must(t, "b.partitions[1]")[0]); !ok || got != vocab.Stage(2) {
		t.Errorf("got %v, %v; want stage 2", got, ok)
	}
	if got, ok := scene.Pick(scene.Rounds[0], vocab.Job(0)); ok {
		t.Errorf("a job was taken for %v", got)
	}
}
