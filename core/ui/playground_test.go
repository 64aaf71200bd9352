package ui

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/ui/internal/gallery"
)

func TestEveryExampleRunsCleanly(t *testing.T) {
	tab := open(t, "#/playground")
	for _, name := range gallery.Names() {
		for _, language := range []program.Language{program.Scala, program.Python} {
			tab.click("popup", "gallery")
			if strings.Contains(tab.text(), "gallery.") {
				t.Fatalf("an example has no title: %s", tab.text())
			}
			tab.click("example", name+" "+string(language))
			run := tab.state.Run
			unknown := slices.DeleteFunc(slices.Clone(run.Program.Notes), func(note data.Gap) bool { return note.Message.Key == "threads.oneOrder" })
			notices := len(run.Notices)
			if name == "indeterminate" {
				notices-- // its last job is meant to fail
			}
			if name == "noData" {
				if len(run.History.Queries) == 0 || run.Program.Failed() {
					t.Errorf("%s in %s has no plan: %v", name, language, run.Program.Diagnostics)
				}
				continue
			}
			if len(run.History.Jobs) == 0 || len(run.Program.Diagnostics)+notices+len(unknown)+len(run.Program.Assumptions) > 0 || run.Program.Language != language {
				t.Errorf("%s in %s: %d jobs in %s, %v, %v", name, language, len(run.History.Jobs), run.Program.Language, run.Program.Diagnostics, run.Notices)
			}
			if output := run.Program.Output(); output == "" || strings.Contains(output, "⟨") {
				t.Errorf("%s in %s prints %q", name, language, output)
			}
		}
	}
}

func TestCompletionsFollowBothLanguages(t *testing.T) {
	tab := playing(t, "words = sc.textFile('a').map(lambda line: line)")
	english := tab.told["setCompletions"].(string)
	if !strings.Contains(english, `"name":"saveAsPickleFile"`) || !strings.Contains(english, `"name":"withColumn"`) {
		t.Errorf("PySpark's operators are not offered: %s", english)
	}
	if tab.click("language", "zh"); !strings.Contains(tab.told["setCompletions"].(string), "分区") {
		t.Error("the details stayed in English")
	}
}
