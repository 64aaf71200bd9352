package ui

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/tutor"
)

// follow goes to an address within the page, as a link, Back or Forward does.
func (tab *tab) follow(address string) {
	tab.url = site + strings.TrimPrefix(address, site)
	tab.send(Event{Action: "address", Value: tab.url})
}

func TestTheAddressCarriesTheLanguage(t *testing.T) {
	for _, address := range []string{"?lang=zh#/playground", "#/playground?lang=zh-CN"} {
		tab := open(t, address)
		tab.wantText("单步")
		tab.click("language", "en")
		if tab.wantText("Step"); tab.url != site+"?lang=en#/playground" {
			t.Errorf("the address became %s", tab.url)
		}
	}
}

func TestBackKeepsTheChosenLanguages(t *testing.T) {
	tab := classroom(t).open("?lang=en#/lessons/practice-2-9/stages")
	earlier := tab.url
	tab.press("PageDown")
	tab.click("language", "zh")
	tab.click("lesson.prefer", tutor.Python)
	tab.follow(earlier)
	for range 2 {
		if tab.wantText("单步"); tab.state.Scenario.Language != tutor.Python {
			t.Errorf("%s is in %s", tab.url, tab.state.Scenario.Language)
		}
		tab = tab.reload()
	}
}

func TestALinkToALessonOrToPracticeShowsTheSendersProgram(t *testing.T) {
	for _, place := range []string{"practice-2-9/stages", "sums/read"} {
		for sent, preferred := range map[string]string{tutor.Python: tutor.Scala, tutor.Scala: tutor.Python} {
			sender := classroom(t).open("#/lessons/" + place)
			sender.click("lesson.prefer", sent)
			sender.click("share")
			b := classroom(t)
			b.stored[preferredKey] = preferred
			reader := b.open(sender.clipboard)
			reader.wantPlace(place)
			if reader.wantProgram(sender.state.Scenario.Program); b.stored[preferredKey] != preferred {
				t.Errorf("%s changed the reader's own preference", sender.clipboard)
			}
		}
	}
}

func TestOnlyAPageOfTheCourseMovesThePlaceWhereItResumes(t *testing.T) {
	b := classroom(t)
	b.open("#/lessons/sums/fix")
	for _, address := range []string{"#/lessons/practice-2-9/stages", "#/lessons/no-such-lesson"} {
		tab := b.open(address)
		b.open("").wantPlace("sums/fix")
		tab.follow("#/lessons")
		tab.wantPlace("sums/fix")
	}
	tab := b.open("#/playground")
	tab.click("practice.own")
	b.open("").wantPlace("sums/fix")
}

func TestALinkToAQuizCarriesItsProgram(t *testing.T) {
	sender := classroom(t).open("#/playground")
	sender.write(twoShuffles)
	sender.click("practice.own")
	sender.follow("#/lessons/practice-own/tasks")
	sender.click("share")

	b := classroom(t)
	b.open("#/playground").write(mine)
	reader := b.open(sender.clipboard).reload()
	if reader.wantProgram(twoShuffles); reader.state.Lesson.Scene.Page.ID != "tasks" {
		t.Errorf("it opened %s", reader.url)
	}
	reader.follow("#/playground")
	reader.wantProgram(mine)
	b.open(sender.clipboard[:len(sender.clipboard)-9]).wantText("The link is cut off")
}

func TestALinkFromAllRDDsOpensOnAllRDDs(t *testing.T) {
	sender := playing(t, textbook)
	sender.press("]")
	sender.send(Event{Action: "graph.job", Value: "all"})
	sender.click("share")
	if reader := open(t, sender.clipboard); reader.state.Job() != nil || reader.state.Step != sender.state.Step {
		t.Errorf("it opened at step %d, on the job %v", reader.state.Step, reader.state.Job())
	}
}

func TestACopiedLinkIsShownOnlyWhileItIsTrue(t *testing.T) {
	for name, c := range map[string]struct {
		address string
		move    func(*tab)
	}{
		"a step":           {"#/playground", func(tab *tab) { tab.click("step") }},
		"an edit":          {"#/playground", func(tab *tab) { tab.write(mine) }},
		"All RDDs":         {"#/playground", func(tab *tab) { tab.send(Event{Action: "graph.job", Value: "all"}) }},
		"another language": {"#/playground", func(tab *tab) { tab.click("language", "zh") }},
		"the next page":    {"#/lessons", func(tab *tab) { tab.press("PageDown") }},
		"PySpark":          {"#/lessons", func(tab *tab) { tab.click("lesson.prefer", tutor.Python) }},
	} {
		tab := classroom(t).open(c.address)
		tab.click("share")
		tab.click("theme")
		tab.wantText("Copied.")
		if c.move(tab); strings.Contains(tab.markup, `id="link"`) {
			t.Errorf("the link is still shown after %s", name)
		}
	}
}
