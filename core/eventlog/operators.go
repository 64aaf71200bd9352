package eventlog

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history"
)

var (
	// noise is what differs between two runs of one plan, or says nothing.
	noise     = regexp.MustCompile(`,? \[(plan_id=|id=#)\d+\]|#\d+L?|, ENSURE_REQUIREMENTS| NULLS FIRST`)
	joinType  = regexp.MustCompile(`\b(Inner|Cross|(Left|Right|Full)Outer|Left(Semi|Anti|Single)|ExistenceJoin)\b`)
	buildSide = regexp.MustCompile(`\bBuild(Left|Right)\b`)
	exchange  = regexp.MustCompile(`(?i)^(hash|range|roundrobin)partitioning\((?:.*, )?(\d+)\)`)
)

func isCodegen(n *event.Node) bool { return strings.HasPrefix(n.Name, "WholeStageCodegen") }

// isWrapper reports whether a node only marks how Spark runs its one child.
func isWrapper(n *event.Node) bool {
	return len(n.Children) == 1 && (isCodegen(n) || strings.HasSuffix(n.Name, "QueryStage") ||
		slices.Contains([]string{"AdaptiveSparkPlan", "InputAdapter", "ColumnarToRow"}, n.Name))
}

func unwrapped(n *event.Node) *event.Node {
	for isWrapper(n) {
		n = n.Children[0]
	}
	return n
}

func isSubquery(n *event.Node) bool { return strings.HasPrefix(n.Name, "Subquery") }

func isJoin(op *history.Operator) bool {
	return strings.Contains(op.Name, "Join") || op.Name == "CartesianProduct"
}

// isShuffleRead recognises the reader that adaptive execution adds, also by its name before Spark 3.2.
func isShuffleRead(op *history.Operator) bool {
	return op.Name == "AQEShuffleRead" || op.Name == "CustomShuffleReader"
}

// describeOperator reads an operator's name and traits from its line in the plan.
func describeOperator(n *event.Node) *history.Operator {
	name := n.Name[:strings.IndexAny(n.Name+" ", " (")]
	text := noise.ReplaceAllString(n.Text, "")
	detail := strings.TrimSpace(text[strings.IndexAny(text+" ", " ("):])
	if inner, bracketed := strings.CutPrefix(detail, "(key"); bracketed {
		detail = "key" + strings.TrimSuffix(inner, ")")
	}
	op := &history.Operator{Name: event.OneLine(name), Estimate: history.Unmeasured}
	switch {
	case name == "Scan":
		detail, _, _ = strings.Cut(detail, " Batched: ")
		op.Format, op.Path, _ = strings.Cut(event.OneLine(strings.TrimPrefix(n.Name, name)), " ")
	case name == "Exchange" && strings.HasPrefix(detail, "SinglePartition"):
		op.Partitioning, op.Partitions = "single", 1
	case name == "Exchange":
		if found := exchange.FindStringSubmatch(detail); found != nil {
			op.Partitioning = strings.Replace(strings.ToLower(found[1]), "roundrobin", "round robin", 1)
			op.Partitions, _ = strconv.Atoi(found[2])
		}
	case isShuffleRead(op):
		op.Mode = event.OneLine(detail)
	case strings.HasSuffix(name, "Aggregate") && strings.Contains(detail, "partial_"):
		op.Mode = "partial"
	case isJoin(op):
		op.Type, op.Build = joinType.FindString(detail), strings.ToLower(strings.TrimPrefix(buildSide.FindString(detail), "Build"))
	}
	op.Detail = event.OneLine(detail)
	return op
}

// nameOperators names a piece of a plan by those of its operators that say most, in the order in which rows pass them.
func nameOperators(ops []*history.Operator, separator string) string {
	var telling, plain []string
	for _, op := range ops {
		source := pick(op.Path == "" || strings.Contains(op.Path, " "), op.Format, op.Path)
		name := strings.TrimSpace(op.Name + " " + source)
		if isShuffleRead(op) || slices.Contains([]string{"Project", "Filter", "Exchange", "ReusedExchange"}, op.Name) {
			plain = append(plain, name)
		} else if !slices.Contains(telling, name) {
			telling = append(telling, name)
		}
	}
	return event.OneLine(strings.Join(pick(len(telling) > 0, telling, slices.Compact(plain)), separator))
}
