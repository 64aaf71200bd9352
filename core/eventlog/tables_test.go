package eventlog

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
)

func TestRowsAreChosenAndSorted(t *testing.T) {
	s := oneStage()
	s.task(0, 0, 900, "Success", `"Disk Bytes Spilled":2048,"Output Metrics":{"Bytes Written":7}`)
	s.task(0, 1, 80, "FetchFailed", "")
	s.task(0, 2, 1000, "Success", `"Disk Bytes Spilled":900`)
	told := reportOf(t, s.String())
	table, say := told.Table("tasks"), messages.Load(messages.English).About(told.History)
	for selection, want := range map[logreport.Selection][]int{
		{SortBy: "duration"}:                  {2, 0, 1},
		{SortBy: "duration", Ascending: true}: {1, 0, 2},
		{SortBy: "spill"}:                     {0, 2, 1},
		{OnlyFailed: true}:                    {1},
		{Search: "DRIVER place"}:              {1},
		{Search: "status=success output=7"}:   {0},
		{Search: "stage=1"}:                   nil,
	} {
		if got := table.Select(selection, say.Text); !slices.Equal(got, want) {
			t.Errorf("%+v keeps %v, want %v", selection, got, want)
		}
	}
}

func TestEveryColumnHasAHeading(t *testing.T) {
	told, english := reportOf(t, recorded(t, lostExecutor)), messages.Load(messages.English)
	for _, name := range logreport.TableNames() {
		for _, column := range told.Table(name).Columns {
			if !english.Has(column.Heading().Key) || !english.Has("log.table."+name) {
				t.Errorf("%s or its column %s has no name", name, column.Name)
			}
		}
	}
}

func TestLateMomentsCanBeToldApart(t *testing.T) {
	if got := messages.Load(messages.English).About(nil).Text(logreport.Moment(340_213 * time.Millisecond)); got != "0:05:40.213" {
		t.Errorf("got %s", got)
	}
}

func TestASkippedStageHasItsOwnCountOfTasks(t *testing.T) {
	s := newScript()
	s.startJob(0, "", `{"Stage ID":0,"Number of Tasks":1,"RDD Info":[{"RDD ID":0,"Number of Partitions":200}]}`)
	if tasks := reportOf(t, s.String()).Stages[0].Tasks; tasks != 1 {
		t.Errorf("got %d", tasks)
	}
}

func TestTwoLogsAreCompared(t *testing.T) {
	skewed, mended := reportOf(t, application(t, "skew-4.1")), reportOf(t, application(t, "skew-mended-4.1"))
	c, say := logreport.Compare(skewed, mended), messages.Load(messages.English).About(nil)
	var got []string
	for _, d := range []logreport.Difference{c.Totals[0], c.Totals[9], c.Stages[0].Figures[1], c.Stages[len(c.Stages)-1].Figures[0]} {
		got = append(got, strings.TrimSpace(say.Text(d.Name)+" "+say.Text(d.Both())+" "+say.Text(d.Change())))
	}
	for _, outline := range c.Plans[0].Outlines {
		for _, line := range outline {
			if line.Differs {
				got = append(got, line.Name)
			}
		}
	}
	want := []string{
		"Duration 5.8 s → 2.1 s −64%", "Shuffle write 16.5 MiB → 367 B −99%", "Duration 4 s", "Stage 3 → 2",
		"SortMergeJoin", "Sort", "Exchange", "Sort", "Exchange", "BroadcastHashJoin", "BroadcastExchange",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if same := logreport.Compare(skewed, skewed); len(same.Plans) > 0 || same.SamePlans != 1 || len(same.Stages) != 4 {
		t.Errorf("beside itself a log gives %+v", same)
	}
}
