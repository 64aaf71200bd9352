package conformance

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
)

// A servedQuery is what the History Server's SQL API says of one.
type servedQuery struct {
	ID                                         int
	SuccessJobIDs, FailedJobIDs, RunningJobIDs []int
	Nodes                                      []servedNode
	Edges                                      []struct{ FromID, ToID int }
}

type servedNode struct {
	NodeID   int
	NodeName string
	Metrics  []struct{ Name, Value string }
}

func TestPlansOfEventLogsAgreeWithTheHistoryServer(t *testing.T) {
	recordings, _ := filepath.Glob("testdata/eventlogs/*.sql.json")
	if len(recordings) < 11 {
		t.Fatalf("found only %d recordings", len(recordings))
	}
	for _, recording := range recordings {
		t.Run(filepath.Base(recording), func(t *testing.T) {
			var served []servedQuery
			if text, err := os.ReadFile(recording); err != nil || json.Unmarshal(text, &served) != nil {
				t.Fatalf("cannot read it: %v", err)
			}
			forms, _ := filepath.Glob(strings.TrimSuffix(recording, ".sql.json") + "/*")
			h := readEventLog(t, forms[0]).Report().History
			if len(h.Queries) != len(served) {
				t.Fatalf("there are %d queries, want %d", len(h.Queries), len(served))
			}
			for _, want := range served {
				q := h.Query(want.ID)
				if jobs := slices.Sorted(slices.Values(slices.Concat(want.SuccessJobIDs, want.FailedJobIDs, want.RunningJobIDs))); !slices.Equal(q.Jobs, jobs) {
					t.Errorf("query %d has the jobs %v, want %v", q.ID, q.Jobs, jobs)
				}
				want.compare(t, q.Final().Root, want.root())
			}
		})
	}
}

func (q servedQuery) root() servedNode {
	nodes := slices.DeleteFunc(slices.Clone(q.Nodes), func(n servedNode) bool { return strings.HasPrefix(n.NodeName, "WholeStageCodegen") })
	return q.through(slices.MinFunc(nodes, func(a, b servedNode) int { return a.NodeID - b.NodeID }))
}

// through passes over the nodes that the server draws and Stagewalk does not.
func (q servedQuery) through(n servedNode) servedNode {
	if slices.Contains([]string{"AdaptiveSparkPlan", "ColumnarToRow", "Subquery", "SubqueryBroadcast"}, n.NodeName) {
		return q.inputs(n)[0]
	}
	return n
}

func (q servedQuery) inputs(n servedNode) (inputs []servedNode) {
	for _, edge := range q.Edges {
		if edge.ToID == n.NodeID {
			inputs = append(inputs, q.through(q.Nodes[slices.IndexFunc(q.Nodes, func(n servedNode) bool { return n.NodeID == edge.FromID })]))
		}
	}
	return inputs
}

func (q servedQuery) compare(t *testing.T, op *history.Operator, n servedNode) {
	if op.Name == "ReusedExchange" && strings.HasSuffix(n.NodeName, "Exchange") { // the server draws an edge to the original
		return
	}
	got, inputs := slices.Concat(op.Inputs, op.Subqueries), q.inputs(n)
	if !strings.HasPrefix(n.NodeName, op.Name) || len(got) != len(inputs) {
		t.Errorf("query %d has %s with %d inputs, want %s with %d", q.ID, op.Name, len(got), n.NodeName, len(inputs))
		return
	}
	work := history.Work{Rows: history.Unmeasured, Bytes: history.Unmeasured}
	if op.Work != nil {
		work = *op.Work
	}
	for names, figure := range map[string]float64{
		"number of output rows|shuffle records written": float64(work.Rows),
		"data size|size of files read|written output":   float64(work.Bytes),
		"spill size": float64(work.Spilled),
		"(sort|scan|aggregate|shuffle write) time|time (in aggregation|to) (build|collect|broadcast)": work.Took.Seconds() * 1000,
	} {
		if want, slack := n.total(names); math.Abs(max(0, figure)-want) > slack {
			t.Errorf("in query %d, %s has %v for %q, want %v", q.ID, op.Name, figure, names, want)
		}
	}
	for i, input := range inputs {
		q.compare(t, got[i], input)
	}
}

// total adds up the metrics whose names begin so, in bytes or milliseconds. The slack is what the server's rounding hides.
func (n servedNode) total(names string) (total, slack float64) {
	units := map[string]float64{"B": 1, "KiB": 1 << 10, "MiB": 1 << 20, "GiB": 1 << 30, "ms": 1, "s": 1000, "m": 60_000}
	wanted := regexp.MustCompile(`^(` + names + `)( total.*| \(.*)?$`)
	for _, metric := range n.Metrics {
		if !wanted.MatchString(metric.Name) {
			continue
		}
		words := strings.Fields(metric.Value[strings.LastIndex(metric.Value, "\n")+1:])
		amount, _ := strconv.ParseFloat(strings.ReplaceAll(words[0], ",", ""), 64)
		if len(words) > 1 {
			amount, slack = amount*units[words[1]], slack+1+units[words[1]]/20
		}
		total += amount
	}
	return total, slack
}

func TestEveryFindingLeadsToALesson(t *testing.T) {
	for kind, lesson := range logreport.Lessons() {
		if found, _ := filepath.Glob("../../lessons/*-" + lesson); len(found) != 1 {
			t.Errorf("%s leads to %s, which is no lesson", kind, lesson)
		}
	}
}
