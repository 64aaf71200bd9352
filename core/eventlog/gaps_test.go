package eventlog

import (
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
)

// dropping removes the first few events of a kind.
func dropping(log, kind string, count int) string {
	return strings.Join(slices.DeleteFunc(strings.SplitAfter(log, "\n"), func(line string) bool {
		if count > 0 && strings.Contains(line, `"SparkListener`+kind+`"`) {
			count--
			return true
		}
		return false
	}), "")
}

func wantSteps(t *testing.T, told *logreport.Report, sentences ...string) {
	t.Helper()
	say, all := messages.Load(messages.English).About(told.History), ""
	for i := range told.Trace.Len() {
		all += messages.Plain(say.Sentence(told.Trace.Step(i).Message())) + "\n"
	}
	for _, sentence := range sentences {
		if !strings.Contains(all, sentence) {
			t.Errorf("no step says %q:\n%s", sentence, all)
		}
	}
}

func TestDroppedEventsAreWarnedOf(t *testing.T) {
	for kind, want := range map[string]string{
		"TaskEnd": "the ends of at least 1 task.", "StageSubmitted": "the start of 1 stage.", "StageCompleted": "the end of 1 stage.",
		"JobEnd": "the end of 1 job.", "JobStart": "the start of the jobs that",
	} {
		log := folder{"log": dropping(wordCount(t, ""), kind, 1)}.mustRead(t)
		if len(log.Warnings) != 1 || !strings.Contains(describe(&log.Warnings[0]), want) || !strings.Contains(describe(&log.Warnings[0]), "its queue is full") {
			t.Errorf("without a %s the warnings are %v", kind, log.Warnings)
		}
		if slices.ContainsFunc(log.Report().History.Stages, (*history.Stage).Skipped) {
			t.Errorf("without a %s a stage passes for skipped", kind)
		}
	}
}

func TestFiguresThatRestOnAGapAreQualified(t *testing.T) {
	log := dropping(strings.Join(linesOf(t, application(t, "cached-4.1")), "\n"), "TaskEnd", 2)
	wantNotes(t, log, "The log lacks the ends of at least 2 of the tasks of stage 0", "[recorded, events missing] Stage 0 took", "The log has only 2 of its successful tasks.", "[recorded] Stage 1 took")
	told := reportOf(t, log)
	wantSteps(t, told, "The log does not hold all of its tasks' figures.")
	say := messages.Load(messages.English).About(told.History)
	if longest, took := say.Text(told.Table("stages").Column("longest").Cell(0)), say.Text(told.Table("tasks").Column("duration").Cell(0)); !strings.HasPrefix(longest, "≥") || took != "?" {
		t.Errorf("the longest task took %s, and one without an end %s", longest, took)
	}
}

func TestAJobWhoseEndIsLostDoesNotRunOn(t *testing.T) {
	log := dropping(recorded(t, "edges-4.1/local-1798211500257"), "JobEnd", 1)
	if h := reportOf(t, log).History; h.Job(0).Status.Last() != history.JobUnknown || h.Job(0).Until > h.Job(1).From {
		t.Errorf("got %+v", h.Job(0))
	}
	wantNotes(t, log, "The log lacks the end of job 0, so its outcome and its duration are not known.")
}

func TestAMissingValueIsNotZero(t *testing.T) {
	s := newScript()
	s.event("JobStart", `"Job ID":0,"Stage Infos":[{"Stage ID":0},{"Stage ID":1,"Parent IDs":[0]}]`)
	s.submit(0)
	for index := range 3 {
		s.task(0, index, 5, "Success", "")
	}
	s.complete(0, 585)
	s.event("JobEnd", `"Job ID":0,"Job Result":{"Result":"JobSucceeded"}`)
	wantNotes(t, s.String(), "The log has no times for job 0. Its stages span 585 ms.")
	told := reportOf(t, s.String())
	wantSteps(t, told, "Job 0 succeeds.", "The log does not give its cores.", "The log does not hold all of its tasks' figures.")
	if cell := messages.Load(messages.English).About(nil).Text(told.Table("stages").Column("input").Cell(0)); cell != "?" {
		t.Errorf("the input of tasks without metrics is %s", cell)
	}
}
