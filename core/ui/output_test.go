package ui

import (
	"html"
	"regexp"
	"strings"
	"testing"
)

// textOf returns the text of the first element with an id, up to the end tag given.
func (tab *tab) textOf(id, end string) string {
	_, markup, _ := strings.Cut(tab.markup, ` id="`+id+`"`)
	markup, _, _ = strings.Cut(markup, end)
	return html.UnescapeString(regexp.MustCompile(`^[^>]*>|<[^>]*>`).ReplaceAllString(markup, ""))
}

func watchingOutput(t *testing.T, program string) *tab {
	tab := playing(t, program)
	tab.click("dock", "output")
	return tab
}

func (tab *tab) wantDriverOutput(want string) {
	tab.browser.t.Helper()
	if got := tab.textOf("driver-output", "</pre>"); got != want {
		tab.browser.t.Errorf("at step %d the driver has printed %q, want %q", tab.state.Step, got, want)
	}
}

func TestOutputFollowsTheStep(t *testing.T) {
	tab := watchingOutput(t, "r = sc.parallelize([1, 2], 2)\nprint('<b>', end='')\nprint(r.count())\nr.foreach(lambda n: print('row', n))\nprint('end')")
	tab.wantDriverOutput("<b>")
	tab.wantText("More is printed later")
	second := tab.state.Run.History.Jobs[1].From
	tab.click("seek", second)
	if tab.wantDriverOutput("<b>2\n"); strings.Contains(tab.markup, "executor-output") {
		t.Error("the executors have printed before their tasks ran")
	}
	tab.click("last")
	tab.wantDriverOutput("<b>2\nend\n")
	if got := tab.textOf("executor-output", "</ul>"); !regexp.MustCompile(`exec-\d, task 0\.0row 1\n`).MatchString(got) {
		t.Errorf("the executors printed %q", got)
	}
}

func TestAnUnknownValueIsMarkedAndLeadsToItsReason(t *testing.T) {
	tab := watchingOutput(t, "r = sc.textFile('gone.txt')\n\nprint('n =', r.count())")
	tab.click("last")
	if mark := `class="unsure" data-subject="line:1" title="There is no file gone.txt`; !strings.Contains(tab.markup, mark) {
		t.Errorf("no mark has %s", mark)
	}
	tab.wantDriverOutput("n = unknown\n")
	if got := tab.textOf("output-notes", "</ul>"); !strings.Contains(got, "Line 1: There is no file gone.txt") || !strings.Contains(got, "Make gone.txt") {
		t.Errorf("the notes are %q", got)
	}
}

func TestAnExceptionIsShownWithItsRowAndLine(t *testing.T) {
	const program = "r = sc.parallelize([1, 2], 2)\nq = r.map(lambda n: 1 / (n - 9))\nprint(q.collect())"
	tab := watchingOutput(t, program)
	if tab.write(strings.Replace(program, "9", "2", 1)); tab.state.Stale() {
		t.Fatal("the failing tasks cannot be watched")
	}
	tab.press("End")
	const thrown = "ZeroDivisionError: division by zero at line 2, on the row 2"
	if text := tab.textOf("output", "</section>"); strings.Count(text, thrown) != 5 || !strings.Contains(text, "Job aborted") {
		t.Errorf("want four tries and the job's end, got %q", text)
	}
}

func TestLongOutputIsPagedAndLosesNothing(t *testing.T) {
	tab := watchingOutput(t, "import os\nprint('é' * 499, os.getpid(), 'é' * 900)\nfor i in range(300): print(i)")
	tab.press("End")
	last := tab.textOf("driver-output", "</pre>")
	tab.click("dock.page", "output 0")
	tab.wantDriverOutput(strings.Replace(strings.TrimSuffix(tab.state.Run.Program.Output(), last), "⟨unknown⟩", "unknown", 1))
	if !strings.HasSuffix(last, "298\n299\n") {
		t.Errorf("the last page is %q", last)
	}
}

func TestALimitIsNamedUnderTheEditor(t *testing.T) {
	tab := playing(t, "print(sc.parallelize([1]).map(lambda n: 'x' * 10**10).count())")
	if got := tab.textOf("problems", "</ul>"); !strings.Contains(got, "Line 1") || !strings.Contains(got, "which is the limit") {
		t.Errorf("the messages are %q", got)
	}
}
