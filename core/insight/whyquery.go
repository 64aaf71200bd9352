package insight

import (
	"reflect"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// NameOfQuery names a query by its action.
func NameOfQuery(q *history.Query) vocab.Value {
	return place(history.Call{Operator: q.Action, Site: q.Site, Label: q.Label})
}

// NameOfPlan names a version by its phase, and by the rule that made it.
func NameOfPlan(plan *history.Plan) vocab.Value {
	phase := vocab.Say("planPicture.phase." + string(plan.Phase))
	if plan.Rule == "" {
		return phase
	}
	return vocab.Say("planPicture.phaseIs", phase, vocab.Code(plan.Rule))
}

// Measured lists what is known by a step of an operator's work, the most telling first.
func Measured(op *history.Operator, step int) (figures vocab.List) {
	w := op.Work
	if w == nil || w.Step > step {
		return nil
	}
	if w.Rows != history.Unmeasured {
		figures = append(figures, vocab.Say("machines.rows", vocab.Number(w.Rows)))
	}
	if w.Bytes != history.Unmeasured && w.Assumed {
		figures = append(figures, vocab.Say("machines.about", vocab.Bytes(w.Bytes)))
	} else if w.Bytes != history.Unmeasured {
		figures = append(figures, vocab.Bytes(w.Bytes))
	}
	if w.Spilled > 0 {
		figures = append(figures, vocab.Say("why.operator.spilled", vocab.Bytes(w.Spilled)))
	}
	if w.Took > 0 {
		figures = append(figures, vocab.Duration(w.Took))
	}
	return figures
}

// roles has the names of the operators, logical and physical, that each sentence "why.role.KEY" describes.
var roles = map[string]string{
	"scan":       "Scan FileScan BatchScan Relation",
	"local":      "LocalTableScan LocalRelation OneRowRelation",
	"rdd":        "LogicalRDD ExistingRDD RDDScan",
	"range":      "Range",
	"cache":      "InMemoryTableScan InMemoryRelation",
	"project":    "Project",
	"filter":     "Filter",
	"group":      "Aggregate Deduplicate Distinct",
	"partial":    "partial",
	"final":      "final",
	"join":       "Join",
	"broadcast":  "BroadcastHashJoin",
	"merge":      "SortMergeJoin",
	"hash":       "ShuffledHashJoin",
	"pairs":      "BroadcastNestedLoopJoin CartesianProduct",
	"exchange":   "Exchange Repartition RepartitionByExpression",
	"send":       "BroadcastExchange",
	"reused":     "ReusedExchange",
	"read":       "AQEShuffleRead",
	"sort":       "Sort",
	"top":        "TakeOrderedAndProject",
	"limit":      "Limit LocalLimit GlobalLimit CollectLimit",
	"window":     "Window",
	"groupLimit": "WindowGroupLimit",
	"union":      "Union",
	"coalesce":   "Coalesce",
	"generate":   "Generate",
	"expand":     "Expand",
	"python":     "BatchEvalPython ArrowEvalPython",
}

// roleOf says what any operator of its kind does. It has no key for a rare one.
func roleOf(op *history.Operator) vocab.Message {
	name := op.Kind()
	if strings.HasSuffix(name, "Aggregate") && op.Mode != "" {
		name = op.Mode
	}
	for key, names := range roles { // at most one has it
		if among(name, names) {
			return vocab.Say("why.role." + key)
		}
	}
	return vocab.Message{}
}

func (r *Reading) whyOperator(e *Explanation, name vocab.Operator, op *history.Operator) {
	q := r.h.Query(name.Query)
	e.Title, e.Step = vocab.Code(strings.TrimSpace(op.Name+" "+op.Detail)), q.Plans[name.Plan].Step
	e.explain(op)
	if op.Site.Line > 0 {
		e.say("why.operator.line", vocab.Line(op.Site.Line))
	}
	if ran := r.stagesThatRan(q, op); len(ran) > 0 {
		e.say("why.operator.stage", ran)
	}
	if op.Shuffles() && op.Work != nil && op.Work.Shuffle >= 0 {
		e.say("why.writes", vocab.Shuffle(op.Work.Shuffle))
	}
	if op.Estimate == history.Boundless {
		e.say("why.operator.boundless")
	} else if op.Estimate != history.Unmeasured {
		e.say("why.operator.estimate", vocab.Bytes(op.Estimate))
	}
	if figures := Measured(op, trace.Never); len(figures) > 0 {
		e.say("why.operator.measured", figures)
	}
}

// A PlanLine is one line of a plan in text, and how deep it is indented.
type PlanLine struct {
	Depth int
	Text  vocab.Value
}

// TellPlan gives the plan that ran as Spark prints one, with each operator above its inputs. Then come the changes at run time.
func (r *Reading) TellPlan(q *history.Query) []PlanLine {
	lines, told := []PlanLine{{0, vocab.Say("why.plan", NameOfQuery(q))}}, map[*history.Operator]bool{}
	var tell func(*history.Operator, int)
	tell = func(op *history.Operator, depth int) {
		text, facts := vocab.Value(vocab.Code(strings.TrimSpace(op.Name+" "+op.Detail))), slices.Concat(r.stagesThatRan(q, op), Measured(op, trace.Never))
		for _, fact := range facts {
			text = vocab.Say("planPicture.stage", text, fact)
		}
		if lines = append(lines, PlanLine{depth, text}); told[op] {
			return
		}
		told[op] = true
		for _, reason := range op.Reasons {
			lines = append(lines, PlanLine{depth, vocab.Say("why.plan.reason", reason)})
		}
		for _, input := range slices.Concat(op.Inputs, op.Subqueries) {
			tell(input, depth+1)
		}
	}
	tell(q.Final().Root, 1)
	for _, plan := range q.Plans {
		said := func(line PlanLine) bool { return reflect.DeepEqual(line.Text, vocab.Say("why.plan.reason", plan.Why)) }
		if plan.Phase == history.Adapted && plan.Rule != "" && !slices.ContainsFunc(lines, said) {
			lines = append(lines, PlanLine{1, vocab.Say("why.plan.adapted", plan.Why)})
		}
	}
	return lines
}

func (r *Reading) stagesThatRan(q *history.Query, op *history.Operator) (stages vocab.List) {
	for _, stage := range r.h.StagesOf(q, op) {
		if stage.Ran() {
			stages = append(stages, vocab.Stage(stage.ID))
		}
	}
	return stages
}

func whyPlanned(e *Explanation, record *history.RDD) {
	e.say("why.rdd.planned", place(record.Call))
	if op := record.Operator; op != nil {
		e.explain(op)
	}
}

func (e *Explanation) explain(op *history.Operator) {
	if role := roleOf(op); role.Key != "" {
		e.Reasons = append(e.Reasons, role)
	}
	e.Reasons = append(e.Reasons, op.Reasons...)
}

// operatorsAt returns those that a line asked for, in the last query that ran any.
func (r *Reading) operatorsAt(line vocab.Line) (names vocab.List, step int) {
	for _, q := range slices.Backward(r.h.Queries) {
		for i, op := range q.Final().Root.Tree() {
			if op.Site.Line == int(line) && !q.Internal {
				names = append(names, vocab.Operator{Query: q.ID, Plan: len(q.Plans) - 1, Index: i})
			}
		}
		if names != nil {
			return names, q.Final().Step
		}
	}
	return nil, trace.Never
}
