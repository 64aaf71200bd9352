package ui

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

// A learner works in two tabs, and writes lines that are all different, in programs and in data files.
type learner struct {
	random *rand.Rand
	tabs   [2]*tab
	// opened numbers the tabs, and stays the same through a reload.
	opened [2]int
	// writer holds the number of the tab in which each line was written, and owed the lines that must be kept.
	writer        map[string]int
	owed, revived map[string]bool
}

func TestWhatTheLearnerWroteIsKeptUntilTheLearnerDeletesIt(t *testing.T) {
	for seed := range uint64(15) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			b := classroom(t)
			b.deaf = seed%3 == 0
			l := learner{random: rand.New(rand.NewPCG(seed, 0)), opened: [2]int{1, 2}, writer: map[string]int{}, owed: map[string]bool{}, revived: map[string]bool{}}
			l.tabs = [2]*tab{b.open("#/playground"), b.open("#/playground")}
			for range 100 {
				i, move := l.random.IntN(2), moves[l.random.IntN(len(moves))]
				t.Log("tab", i, move.name)
				move.do(&l, i)
				kept := written(b.keptScenarios()...)
				for _, line := range slices.Sorted(maps.Keys(l.owed)) {
					if !strings.Contains(kept, line) {
						t.Fatalf("%q is lost", line)
					}
				}
			}
		})
	}
}

func written(scenarios ...engine.Scenario) string {
	var text strings.Builder
	for _, scenario := range scenarios {
		text.WriteString(scenario.Program)
		for _, file := range scenario.Files {
			text.WriteString(file.Content)
		}
	}
	return text.String()
}

var moves = []struct {
	name string
	do   func(l *learner, i int)
}{
	{"types", (*learner).typeLine}, {"types", (*learner).typeLine}, {"types", (*learner).typeLine}, {"types", (*learner).typeLine},
	{"pastes over all", func(l *learner, i int) { l.edit(i, l.newLine(i)) }},
	{"deletes a line", (*learner).deleteLine},
	{"drops a small file", dropsFile(0)}, {"drops a large file", dropsFile(5000)},
	{"types in a file", inAFile((*learner).typeLineInFile)}, {"types in a file", inAFile((*learner).typeLineInFile)},
	{"renames a file", inAFile(func(l *learner, i int, file data.File) {
		l.tabs[i].send(Event{Action: "data.rename", Value: "x" + file.Path})
	})},
	{"deletes a file", inAFile(func(l *learner, i int, file data.File) { l.tabs[i].send(Event{Action: "data.delete", Arg: file.Path}) })},
	{"undoes", travels("undo")}, {"undoes", travels("undo")}, {"undoes", travels("undo")}, {"redoes", travels("redo")},
	{"opens an example", sends(Event{Action: "example", Arg: "wordCount python"})},
	{"clears the canvas", sends(Event{Action: "playground.new"})},
	{"opens the other's link", func(l *learner, i int) {
		l.tabs[1-i].click("share")
		l.tabs[i].follow(l.tabs[1-i].clipboard)
	}},
	{"opens earlier work", inEarlierWork(func(_ *learner, tab *tab, draft state.Draft) { tab.click("draft", draft.Key) })},
	{"deletes earlier work", inEarlierWork(func(l *learner, tab *tab, draft state.Draft) {
		deleted, _, _ := tab.storage.openStored(tab.storage.shared[draft.Key])
		tab.click("draft.delete", draft.Key)
		maps.DeleteFunc(l.owed, func(line string, _ bool) bool { return strings.Contains(written(deleted.Scenario), line) })
	})},
	{"goes to the challenge", func(l *learner, i int) { l.tabs[i].follow("#/lessons/sums/fix") }},
	{"goes to the challenge", func(l *learner, i int) { l.tabs[i].follow("#/lessons/sums/fix") }},
	{"looks at the solution", inTheChallenge(func(tab *tab) { tab.click("lesson.solution") })},
	{"resets", inTheChallenge(func(tab *tab) { tab.click("lesson.reset") })},
	{"turns the page and back", inTheChallenge(func(tab *tab) { tab.press("PageDown"); tab.press("PageUp") })},
	{"reloads", func(l *learner, i int) { l.tabs[i] = l.tabs[i].reload() }},
	{"closes", reopens((*tab).close, func(*tab) map[string]string { return map[string]string{} })},
	{"crashes, and duplicates the other", reopens((*tab).crash, func(other *tab) map[string]string { return maps.Clone(other.stored) })},
}

func (l *learner) newLine(i int) string {
	line := fmt.Sprintf("// %s\n", strings.Repeat(fmt.Sprintf("%03d", len(l.writer)), 5))
	l.writer[line], l.owed[line] = l.opened[i], true
	return line
}

func (l *learner) typeLine(i int) { l.edit(i, l.tabs[i].state.Scenario.Program+l.newLine(i)) }

// deleteLine frees the page of a line only in the tab that wrote it: the other deletes it from a copy.
func (l *learner) deleteLine(i int) {
	if lines := slices.Collect(strings.Lines(l.tabs[i].state.Scenario.Program)); len(lines) > 0 {
		line := lines[l.random.IntN(len(lines))]
		if l.writer[line] == l.opened[i] {
			delete(l.owed, line)
		}
		l.edit(i, strings.Replace(strings.Join(lines, ""), line, "", 1))
	}
}

func dropsFile(padding int) func(*learner, int) {
	return func(l *learner, i int) {
		l.tabs[i].follow("#/playground")
		l.giveUpUndone(i)
		l.tabs[i].drop(fmt.Sprint(len(l.writer), ".csv"), strings.Repeat("-", padding)+l.newLine(i))
	}
}

func inAFile(do func(l *learner, i int, file data.File)) func(*learner, int) {
	return func(l *learner, i int) {
		if file, editable := l.tabs[i].state.ShownFile(); editable {
			l.giveUpUndone(i)
			do(l, i, file)
		}
	}
}

func (l *learner) typeLineInFile(i int, file data.File) {
	l.tabs[i].typeInFile(file.Content + l.newLine(i))
}

func (l *learner) edit(i int, text string) {
	l.giveUpUndone(i)
	l.tabs[i].write(text)
}

// giveUpUndone comes before an edit. It gives up the lines whose writing this tab has undone.
func (l *learner) giveUpUndone(i int) {
	s := l.tabs[i].state.Session
	maps.DeleteFunc(l.owed, func(line string, _ bool) bool {
		holds := func(scenario engine.Scenario) bool { return strings.Contains(written(scenario), line) }
		return l.writer[line] == l.opened[i] && slices.ContainsFunc(s.Redo, holds) && !slices.ContainsFunc(s.Undo, holds) && !holds(s.Scenario)
	})
}

// travels may bring back a line that was deleted, which is then owed for as long as the learner stays with it.
func travels(action string) func(*learner, int) {
	return func(l *learner, i int) {
		tab := l.tabs[i]
		before := written(tab.state.Scenario)
		tab.send(Event{Action: action})
		for line, writer := range l.writer {
			switch was, is := strings.Contains(before, line), strings.Contains(written(tab.state.Scenario), line); {
			case writer != l.opened[i]:
			case is && !was && !l.owed[line] && !tab.browser.deaf:
				l.owed[line], l.revived[line] = true, true
			case was && !is && l.revived[line]:
				delete(l.owed, line)
			}
		}
	}
}

func sends(e Event) func(*learner, int) { return func(l *learner, i int) { l.tabs[i].send(e) } }

func inTheChallenge(do func(*tab)) func(*learner, int) {
	return func(l *learner, i int) {
		if l.tabs[i].inChallenge() {
			do(l.tabs[i])
		}
	}
}

func inEarlierWork(do func(*learner, *tab, state.Draft)) func(*learner, int) {
	return func(l *learner, i int) {
		tab := l.tabs[i]
		tab.follow("#/playground")
		tab.catchUp() // a list that the learner has had time to read is up to date
		tab.click("popup", state.DraftsDialog)
		if drafts := slices.DeleteFunc(slices.Clone(tab.state.EarlierWork.Drafts), func(d state.Draft) bool { return d.Open }); len(drafts) > 0 {
			do(l, tab, drafts[l.random.IntN(len(drafts))])
		}
		tab.press("Escape")
	}
}

func reopens(end func(*tab), tabStorage func(other *tab) map[string]string) func(*learner, int) {
	return func(l *learner, i int) {
		other := l.tabs[1-i]
		end(l.tabs[i])
		l.tabs[i], l.opened[i] = other.browser.load(site+"#/playground", tabStorage(other)), max(l.opened[0], l.opened[1])+1
	}
}

func (tab *tab) catchUp() {
	for _, key := range slices.Concat(tab.storage.keys(""), slices.Sorted(maps.Keys(tab.browser.stored))) {
		if stored := tab.browser.stored[key]; stored != tab.storage.shared[key] {
			tab.send(Event{Action: "storage.changed", Arg: key, Value: stored})
		}
	}
}
