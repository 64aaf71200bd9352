package rows

import (
	"encoding/xml"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	scalaWords = `val lines = sc.parallelize(Seq("tea jam tea", "rye tea", "egg jam", "tea egg egg"), 2)
val words = lines.flatMap(_.split(" "))
val pairs = words.map(word => (word, 1))
`
	pythonWords = `lines = sc.parallelize(["tea jam tea", "rye tea", "egg jam", "tea egg egg"], 2)
words = lines.flatMap(lambda line: line.split())
pairs = words.map(lambda word: (word, 1))
`
	scalaCount  = scalaWords + "val counts = pairs.reduceByKey(_ + _, 2)\ncounts.collect()"
	pythonCount = pythonWords + "counts = pairs.reduceByKey(lambda a, b: a + b, 2)\ncounts.collect()"
)

// A played is a run that a test looks at.
type played struct {
	*Run
	t      testing.TB
	result *engine.Result
	say    messages.Speaker
	end    int
}

func play(t testing.TB, program string) played {
	return playScenario(t, engine.Scenario{Program: program})
}

func playScenario(t testing.TB, scenario engine.Scenario) played {
	t.Helper()
	result := engine.Run(scenario, engine.Options{Record: true})
	if len(result.History.Jobs) == 0 {
		t.Fatalf("no job ran: %v", result.Program.Diagnostics)
	}
	return played{Read(result.History, result.Rows), t, result, messages.Load("en").About(result.History), result.Trace.Len() - 1}
}

// draw lays out the last job for a file.
func (p played) draw() *Picture {
	return p.Draw(p.say, Options{Part: Part{Job: len(p.history.Jobs) - 1}})
}

// columns returns the headings of the last job, with | between its stages.
func (p played) columns() string {
	drawn := p.draw()
	var stages []string
	for _, b := range drawn.boxes {
		var names []string
		for _, s := range b.strips {
			name, _ := drawn.heading(s)
			names = append(names, name)
		}
		stages = append(stages, strings.Join(names, ", "))
	}
	return strings.Join(stages, " | ")
}

// cells returns those that are drawn of the last job, from left to right.
func (p played) cells() (cells []cell) {
	for _, b := range p.draw().boxes {
		for _, s := range b.strips {
			for _, slot := range s.slots {
				cells = append(cells, slot.cells...)
			}
		}
	}
	return cells
}

// row finds the first row with a text, in a cell whose place holds some words.
func (p played) row(text, place string) row {
	p.t.Helper()
	for _, c := range p.cells() {
		for index, seen := range c.final().First {
			if seen.Text() == text && strings.Contains(p.say.Text(c.place()), place) {
				return row{c, index}
			}
		}
	}
	p.t.Fatalf("no %s in %s:\n%s", text, place, p.draw().List(p.end))
	return row{}
}

func (p played) story(text, place string) string {
	p.t.Helper()
	story, _ := p.Explain(p.row(text, place).name(), p.end)
	return p.say.Text(sentences(story.Origin, story.Reason, story.Fate))
}

func (p played) stops() (steps []int) {
	for step := 0; step < p.end; {
		step = p.result.Trace.Next(step, trace.Tasks)
		steps = append(steps, step)
	}
	return steps
}

func (p played) narration(step int) string {
	return messages.Plain(p.say.Sentence(p.Narrate(p.result.Trace.Step(step), step)))
}

func (p played) film() string {
	var lines []string
	for _, step := range p.stops() {
		lines = append(lines, p.narration(step))
	}
	return strings.Join(lines, "\n")
}

// stopAt returns the first stop whose narration holds some words.
func (p played) stopAt(words string) int {
	p.t.Helper()
	for _, step := range p.stops() {
		if strings.Contains(p.narration(step), words) {
			return step
		}
	}
	p.t.Fatalf("no stop says %q:\n%s", words, p.film())
	return 0
}

func wantText(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%s", part, text)
		}
	}
}

var unsaid = regexp.MustCompile(`\b(flow|graph)\.[a-z]+[.A-Z]|\{\d\|`)

// wantSound fails on markup that is not XML, repeats an id, or holds a message's key.
func wantSound(t testing.TB, markup string) {
	t.Helper()
	ids := map[string]bool{}
	for decoder := xml.NewDecoder(strings.NewReader("<all>" + markup + "</all>")); ; {
		token, err := decoder.Token()
		if err == io.EOF {
			break
		} else if err != nil {
			t.Fatalf("%v in %s", err, markup)
		}
		element, _ := token.(xml.StartElement)
		for _, attribute := range element.Attr {
			if attribute.Name.Local == "id" && ids[attribute.Value] {
				t.Errorf("two elements are %s", attribute.Value)
			}
			ids[attribute.Value] = ids[attribute.Value] || attribute.Name.Local == "id"
		}
	}
	if found := unsaid.FindString(markup); found != "" {
		t.Errorf("the picture says %q", found)
	}
}

func at(step int, selected vocab.Value) picture.State {
	return picture.State{Step: step, Selected: selected}
}

// live returns the picture as the page holds it.
func live(p *Picture, state picture.State) string { return p.Contents(p.Marks(state), false) }
