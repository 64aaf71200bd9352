package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// openTextbookDock shows the textbook job with a tab of the dock open, stepping by events.
func openTextbookDock(t *testing.T, tab string) *browser.Page {
	program, err := os.ReadFile("../conformance/testdata/programs/textbook-diagram.scala")
	if err != nil {
		t.Fatal(err)
	}
	p := browser.Open(t, "#/playground")
	p.SetProgram(string(program))
	p.WaitText("region:Graph", "made by join")
	p.Click("tab:" + tab)
	p.Choose("css:[data-change=depth]", "2")
	return p
}

// stepUntilNarrated clicks Step until the narration holds all the words.
func stepUntilNarrated(t *testing.T, p *browser.Page, words ...string) {
	t.Helper()
	for p.Attribute("Step", "aria-disabled") != "true" {
		p.Click("Step")
		narration, found := p.Text("Narration"), true
		for _, word := range words {
			found = found && strings.Contains(narration, word)
		}
		if found {
			return
		}
	}
	t.Fatalf("no step says %q", words)
}

func TestKillingAnExecutorRerunsOnlyWhatWasLost(t *testing.T) {
	p := openTextbookDock(t, "Cluster")
	jobsAtTheEnd := func() string {
		p.Click("tab:Jobs")
		p.Focus("Timeline")
		p.Press("End")
		p.WaitText("css:#dock-jobs", "SUCCEEDED")
		return p.Text("css:#dock-jobs")
	}
	firstRun := jobsAtTheEnd()
	p.Press("Home")
	p.Click("tab:Cluster")

	stepUntilNarrated(t, p, "of stage 2 starts")
	p.WaitText("group:exec-2", "1 map output")
	p.Click("Kill exec-2")
	p.WaitText("Narration", "exec-2 is killed")
	p.WaitText("group:exec-2", "dead")
	stepUntilNarrated(t, p, "of stage 2 fails with FetchFailed")
	p.Axe()

	// Of the seven map tasks, only the one whose output was on exec-2 runs again.
	jobs := jobsAtTheEnd()
	if !regexp.MustCompile(`(?s)2 \(retry 1\).*3/3.*FAILED.*0 \(retry 1\).*1/1.*4/4`).MatchString(jobs) || strings.Contains(jobs, "1 (retry") {
		t.Errorf("after the fault the Jobs tab says:\n%s", jobs)
	}
	p.Click("Remove the fault: Kill exec-2")
	p.WaitText("Narration", "of stage 2 starts")
	if again := jobsAtTheEnd(); again != firstRun {
		t.Errorf("without the fault the Jobs tab says:\n%s\nwant:\n%s", again, firstRun)
	}
}

func TestTheDockLeadsBackToItsSteps(t *testing.T) {
	p := openTextbookDock(t, "Driver log")
	stepUntilNarrated(t, p, "Task 1.0 of stage 2 starts")
	p.WaitText("css:#journal-rows [aria-current]", "Starting task 1.0 in stage 2.0")
	p.Axe()

	p.Click("tab:Calls")
	p.Axe()
	p.Focus("TaskScheduler to Executors: LaunchTask(task 0.0 of stage 2)")
	p.Press("Enter")
	p.WaitText("Narration", "Task 0.0 of stage 2 starts")

	p.Click("tab:Jobs")
	p.WaitText("css:#dock-jobs tr.selected", "RUNNING")
	p.Axe()
	p.Click("tab:Cluster")
	p.WaitText("group:Details", "NODE_LOCAL")
	p.Click("Break…")
	p.Axe()
	p.Click("Edit cluster")
	p.Click("Add a host")
	p.WaitFor("Cores of exec-5")
	p.Axe()
}
