package sql

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/execute"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/show"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Frame is a DataFrame: an analysed plan. Collect and its like share one execution of it, and so its shuffles.
// The actions that add to the plan, such as Count and Show, plan afresh each time.
type Frame struct {
	session  *Session
	plan     *logical.Plan
	executed *execute.Query
}

// Plan is analysed, and has all the columns that missing tables have gained so far.
func (f *Frame) Plan() *logical.Plan { return f.session.analyzer.Settle(f.plan) }

// Schema has a column named "…" if the frame IsOpen.
func (f *Frame) Schema() types.Schema { return f.Plan().Schema() }

// IsOpen reports whether it has columns that nobody has named, since a table is missing.
func (f *Frame) IsOpen() bool { return slices.ContainsFunc(f.Plan().Output(), (*expr.Expr).IsOpen) }

// Column is df["name"], for a name from parser.ColumnName.
func (f *Frame) Column(name *expr.Expr) *expr.Expr {
	column, err := f.session.analyzer.Column(f.plan, name)
	f.session.check(err)
	return column
}

// Then is the frame with one more operator, as it is written.
func (f *Frame) Then(op logical.Op, exprs ...*expr.Expr) *Frame {
	return f.session.Frame(logical.New(f.session.at(), op, exprs, f.Plan()))
}

func (f *Frame) query() *execute.Query {
	if f.executed == nil {
		f.executed = f.session.newQuery(f.Plan())
	}
	return f.executed
}

func (s *Session) newQuery(plan *logical.Plan) *execute.Query {
	return s.runner.NewQuery(plan, s.useCachedData(plan))
}

// Collect gives all the rows. Any of their values may be a *data.Gap.
func (f *Frame) Collect() data.Partition { return f.query().Collect(rdd.ForAction) }

// Take gives the first rows, and Tail the last.
func (f *Frame) Take(count int) data.Partition { return f.Then(logical.Limit{Count: count}).Collect() }

func (f *Frame) Tail(count int) data.Partition { return f.session.newQuery(f.Plan()).Tail(count) }

// Count is not known if it gives a gap.
func (f *Frame) Count() (int64, *data.Gap) {
	at := f.session.at()
	one := expr.New(at, expr.Literal{Value: int64(1)})
	one.Resolved, one.Type = true, types.Of(types.Integer)
	result := f.Then(logical.Aggregate{}, expr.New(at, expr.Alias{Name: "count"}, expr.New(at, expr.Call{Name: "count"}, one))).Collect()
	if result.Gap != nil {
		return 0, result.Gap
	}
	return result.Rows[0].(*types.Row).Values[0].(int64), nil
}

// IsEmpty is not known if it gives a gap.
func (f *Frame) IsEmpty() (bool, *data.Gap) {
	first := f.Then(logical.Project{}).Take(1)
	return len(first.Rows) == 0, first.Gap
}

// Show gives the text that show prints, and why if any of it is not known. There is no text if the rows are not known.
func (f *Frame) Show(options show.Options) (string, *data.Gap) {
	options.Rows = min(max(options.Rows, 0), 1<<31-2)
	q := f.Then(logical.Limit{Count: options.Rows + 1}).query()
	q.Formats = true
	first := q.Collect(rdd.ForAction)
	if first.Gap != nil {
		return "", first.Gap
	}
	return show.Marked(f.Schema(), first.Rows, options)
}

// RDD gives the rows as an RDD, for .rdd. Adaptive execution runs all but the last stage at once.
// Spark lists that as a query in Scala, where it also plans afresh, and not in PySpark.
func (f *Frame) RDD(listed bool) (rows *rdd.RDD) {
	if !listed {
		return inExecution(f.query().Unlisted())
	}
	f.session.newQuery(f.Plan()).With(func(r *rdd.RDD) { rows = asObjects(r) })
	return rows
}

// inExecution and asObjects add the RDDs through which Spark hands out a query's rows.
func inExecution(rows *rdd.RDD) *rdd.RDD {
	return rows.Derive("SQLExecutionRDD", "toRdd", false).Does(data.Unchanged)
}

func asObjects(rows *rdd.RDD) *rdd.RDD {
	return inExecution(rows.Map("deserialize").Does(data.Unchanged))
}

// With runs an action on the RDD of the rows as part of a query, as toLocalIterator and Scala's reduce and foreach do.
func (f *Frame) With(action func(rows *rdd.RDD)) { f.query().With(action) }

// Explain gives the text that explain prints, in the mode "simple", "extended", "formatted", "cost" or "codegen".
func (f *Frame) Explain(mode string) string { return f.query().Explain(mode) }

// Checkpoint gives a frame that no longer depends on this one's plan. Unless it is eager, its first job saves it.
func (f *Frame) Checkpoint(eager, local bool) *Frame {
	var saved logical.LogicalRDD
	f.With(func(rows *rdd.RDD) {
		saved = logical.LogicalRDD{RDD: rows.Map("checkpoint").Does(data.Unchanged), Origin: f.query().Outcome()}
		if local {
			saved.RDD.MarkLocalCheckpoint()
		} else {
			saved.RDD.MarkCheckpoint()
		}
		if eager {
			saved.RDD.CheckpointNow()
		}
	})
	return f.session.Frame(logical.New(f.session.at(), saved, f.Plan().Output()))
}

// maxPivotValues is the most columns that a pivot may make.
const maxPivotValues = 10_000

// PivotValues runs the query for the values of a column, as pivot does when it is given none. They are resolved literals.
func (f *Frame) PivotValues(column *expr.Expr) (values []*expr.Expr, _ *data.Gap) {
	at := f.session.at()
	selected := f.Then(logical.Project{}, column)
	key := selected.Plan().Output()[0]
	distinct := selected.Then(logical.Deduplicate{}, key).Then(logical.Limit{Count: maxPivotValues + 1})
	// The sort computes an expression anew, so the columns that it uses are carried through the aggregate.
	found := distinct.Then(logical.Sort{Global: true}, expr.New(at, expr.Order{NullsFirst: true}, terms.Unaliased(column))).Collect()
	if len(found.Rows) > maxPivotValues {
		f.session.refuse(at, "_LEGACY_ERROR_TEMP_1324", vocab.Say("query.pivotValues", vocab.Number(maxPivotValues)))
	}
	for _, row := range found.Rows {
		value := row.(*types.Row).Values[0]
		values = append(values, &expr.Expr{Op: expr.Literal{Value: value}, At: at, Resolved: true, Type: key.Type, Nullable: value == nil})
	}
	return values, found.Gap
}
