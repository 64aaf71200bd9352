package execute

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
)

// A branch is one line of what explain prints, and those under it.
type branch struct {
	text string
	// inner are the plans that it holds, such as subqueries, and inputs those that it reads.
	inner, inputs []branch
}

func (b branch) write(out *strings.Builder, first, rest string) {
	out.WriteString(first + b.text + "\n")
	beside := "   "
	if len(b.inputs) > 0 {
		beside = ":  "
	}
	writeBranches(out, b.inner, rest+beside)
	writeBranches(out, b.inputs, rest)
}

func writeBranches(out *strings.Builder, branches []branch, indent string) {
	for i, b := range branches {
		if i < len(branches)-1 {
			b.write(out, indent+":- ", indent+":  ")
		} else {
			b.write(out, indent+"+- ", indent+"   ")
		}
	}
}

// String ends with an empty line.
func (b branch) String() string {
	var out strings.Builder
	b.write(&out, "", "")
	return out.String() + "\n"
}

var withIDs = terms.Speller{IDs: true}

func line(name, arguments string) string {
	if strings.HasPrefix(arguments, "(keys=") || strings.HasPrefix(arguments, "(limit=") {
		return name + arguments
	}
	return strings.TrimSpace(name + " " + arguments)
}

// Explain gives the plan in the shape that Spark prints it in. The numbers of columns are this run's own, and a scan's details are left out.
func (q *Query) Explain(mode string) (text string) {
	q.act(false, func() {
		columns := terms.Map(q.written.Output(), func(column *expr.Expr) string { return column.Name() + ": " + column.Type.String() })
		switch mode {
		case "extended":
			text = "== Analyzed Logical Plan ==\n" + strings.Join(columns, ", ") + "\n" + logicalBranch(q.written, nil).String() +
				"== Optimized Logical Plan ==\n" + logicalBranch(q.optimized, nil).String()
		case "cost":
			text = "== Optimized Logical Plan ==\n" + logicalBranch(q.optimized, estimate.Sizes{}).String()
		}
		text += "== Physical Plan ==\n" + q.main.branch().String()
	})
	return text
}

func logicalBranch(p *logical.Plan, sizes estimate.Sizes) branch {
	b := branch{text: line(physical.NameOf(p.Op), logicalArguments(p, withIDs))}
	if sizes != nil {
		b.text += ", Statistics(sizeInBytes=" + inBinaryUnits(sizes.Of(p).Bytes) + ")"
	}
	below := func(p *logical.Plan) branch { return logicalBranch(p, sizes) }
	b.inner, b.inputs = terms.Map(terms.Map(terms.Find(p.Exprs, terms.Is[expr.Subquery]), terms.PlanIn), below), terms.Map(p.Inputs, below)
	return b
}

func inBinaryUnits(bytes float64) string {
	units := strings.Fields("B KiB MiB GiB TiB PiB EiB")
	for bytes >= 2048 && len(units) > 1 {
		bytes, units = bytes/1024, units[1:]
	}
	return fmt.Sprintf("%.1f %s", bytes, units[0])
}

func (x *execution) branch() branch {
	var code map[*physical.Node]int
	if x.final {
		code = codeNumbers(x.plan)
	}
	current := x.physicalBranch(x.plan, code)
	if !x.adaptive {
		return current
	} else if !x.final {
		return branch{text: "AdaptiveSparkPlan isFinalPlan=false", inputs: []branch{current}}
	}
	return branch{text: "AdaptiveSparkPlan isFinalPlan=true", inputs: []branch{
		{text: "== Final Plan ==", inputs: []branch{current}},
		{text: "== Initial Plan ==", inputs: []branch{x.physicalBranch(x.initial, nil)}},
	}}
}

// generated lists the operators that Spark fuses into generated code, and marks with a star and the number of that code.
var generated = strings.Fields(`Project Filter HashAggregate Sort Range Expand Generate Sample LocalLimit GlobalLimit
	BroadcastHashJoin SortMergeJoin ShuffledHashJoin BroadcastNestedLoopJoin`)

// codeNumbers numbers the pieces of generated code, each once all below it have their numbers.
func codeNumbers(root *physical.Node) map[*physical.Node]int {
	numbers, last := map[*physical.Node]int{}, 0
	var walk func(n *physical.Node) (piece []*physical.Node)
	end := func(piece []*physical.Node) {
		if piece != nil {
			last++
		}
		for _, n := range piece {
			numbers[n] = last
		}
	}
	walk = func(n *physical.Node) (piece []*physical.Node) {
		fused := slices.Contains(generated, n.Name()) || physical.Is[logical.LogicalRDD](n)
		for _, input := range inputsShown(n) {
			if below := walk(input); fused && n.Name() != physical.SortMerge && n.Name() != physical.ShuffledHash {
				piece = append(piece, below...)
			} else {
				end(below)
			}
		}
		if !fused {
			return nil
		}
		return append(piece, n)
	}
	end(walk(root))
	return numbers
}

func inputsShown(n *physical.Node) []*physical.Node {
	if stage, ok := n.Op.(*physical.Stage); ok {
		return []*physical.Node{stage.Plan}
	}
	return n.Inputs
}

func (x *execution) physicalBranch(n *physical.Node, code map[*physical.Node]int) branch {
	b := branch{text: line(n.Name(), n.Arguments(withIDs))}
	if physical.Is[physical.Scan](n) {
		b.text = "File" + b.text
	} else if code[n] > 0 {
		b.text = "*(" + strconv.Itoa(code[n]) + ") " + b.text
	}
	if cached, ok := physical.CacheOf(n); ok {
		b.inner = []branch{{text: "InMemoryRelation", inner: []branch{cached.Cache.(*Cache).planned().main.branch()}}}
	}
	for _, e := range terms.Find(n.Exprs, terms.Is[expr.Subquery]) {
		b.inner = append(b.inner, branch{text: "Subquery", inputs: []branch{x.subqueryOf(e).branch()}})
	}
	b.inputs = terms.Map(inputsShown(n), func(input *physical.Node) branch { return x.physicalBranch(input, code) })
	return b
}
