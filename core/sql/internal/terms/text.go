package terms

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A Speller writes expressions as plans show them. With IDs, each column has its own, as in explain.
type Speller struct{ IDs bool }

// List puts commas between them.
func (s Speller) List(list []*expr.Expr) string { return strings.Join(Map(list, s.Text), ", ") }

var infix = strings.Fields("+ - * / % div = != < <= > >= <=> and or & | ^")

func (s Speller) Text(e *expr.Expr) string {
	switch op := e.Op.(type) {
	case expr.Column:
		return s.named(e, op.Name, op.ID)
	case expr.Outer:
		return "outer(" + s.named(e, op.Name, op.ID) + ")"
	case expr.Alias:
		if computed := s.Text(e.Args[0]); computed != op.Name {
			return computed + " AS " + s.named(e, op.Name, op.ID)
		}
		return op.Name
	case expr.Literal:
		if op.Value == nil {
			return "null"
		}
		return types.Escaped(e.Type.Shown(op.Value))
	case expr.Cast:
		return "cast(" + s.Text(e.Args[0]) + " as " + op.To.String() + ")"
	case expr.Order:
		return s.order(e, op)
	case expr.Over:
		return s.Text(e.Args[0])
	case expr.Subquery:
		return [...]string{expr.Scalar: "scalar-subquery", expr.Exists: "exists", expr.In: "in-subquery"}[op.Kind] + "(" + s.List(e.Args) + ")"
	case *expr.UDF:
		return op.Name + "(" + s.List(e.Args) + ")"
	case expr.Call:
		return s.call(e, op)
	}
	return functions.Name(e)
}

func (s Speller) named(e *expr.Expr, name string, id int) string {
	if name = types.Escaped(name); !s.IDs {
		return name
	} else if e.Type.Kind == types.Long {
		return name + "#" + strconv.Itoa(id) + "L"
	}
	return name + "#" + strconv.Itoa(id)
}

func (s Speller) order(e *expr.Expr, op expr.Order) string {
	direction, nulls := " ASC", " NULLS LAST"
	if op.Descending {
		direction = " DESC"
	}
	if !s.IDs && op.NullsFirst != op.Descending {
		nulls = ""
	} else if op.NullsFirst {
		nulls = " NULLS FIRST"
	}
	return s.Text(e.Args[0]) + direction + nulls
}

func (s Speller) call(e *expr.Expr, op expr.Call) string {
	switch {
	case len(e.Args) == 2 && slices.Contains(infix, op.Name):
		return "(" + s.Text(e.Args[0]) + " " + strings.ToUpper(op.Name) + " " + s.Text(e.Args[1]) + ")"
	case op.Name == "not":
		return "NOT " + s.Text(e.Args[0])
	case op.Name == "in":
		return s.Text(e.Args[0]) + " IN (" + s.List(e.Args[1:]) + ")"
	case op.Distinct:
		return op.Name + "(distinct " + s.List(e.Args) + ")"
	}
	return op.Name + "(" + s.List(e.Args) + ")"
}

// Arguments is what a plan shows after the name of a logical operator, or of the physical one that does the same.
func (s Speller) Arguments(op any, exprs []*expr.Expr) string {
	list := func(list []*expr.Expr) string { return "[" + s.List(list) + "]" }
	switch op := op.(type) {
	case logical.Filter:
		return s.List(exprs)
	case logical.Aggregate:
		return list(exprs[:op.Keys]) + ", " + list(exprs[op.Keys:])
	case logical.Join:
		return strings.TrimSuffix(string(op.Type)+", "+s.List(exprs), ", ")
	case logical.Sort:
		return list(exprs) + ", " + strconv.FormatBool(op.Global)
	case logical.Range:
		return fmt.Sprintf("(%d, %d, step=%d, splits=%d)", op.Start, op.End, op.Step, op.Partitions)
	case logical.Window:
		return list(exprs) + ", " + list(WindowKeys(exprs[0])) + ", " + list(WindowOrders(exprs[0]))
	case logical.WindowGroupLimit:
		return list(WindowKeys(exprs[0])) + ", " + list(WindowOrders(exprs[0])) + ", " + s.List(exprs) + ", " + strconv.Itoa(op.Count)
	case logical.Generate:
		return s.Text(exprs[0]) + ", " + list(exprs[1:])
	case logical.Expand:
		return "[" + strings.Join(Map(ExpandedRows(op, exprs), list), ", ") + "], " + list(exprs[:op.Columns])
	case logical.Repartition:
		if op.Partitions > 0 {
			return strings.TrimPrefix(list(exprs)+", "+strconv.Itoa(op.Partitions), "[], ")
		}
	case logical.Sample:
		return fmt.Sprint(op.Lower, ", ", op.Upper, ", ", op.WithReplacement)
	case logical.Limit, logical.LocalLimit, logical.Offset, logical.Coalesce, logical.SubqueryAlias, logical.Hint:
		return strings.Trim(fmt.Sprint(op), "{}") // each has one field
	}
	if len(exprs) == 0 {
		return ""
	}
	return list(exprs)
}
