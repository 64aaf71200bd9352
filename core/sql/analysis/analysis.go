// Package analysis turns a query as it is written into one in which every name is a column and every expression has a type.
// It goes up the plan once. Each rule is a function, named after the rule of Spark's Analyzer that does the same.
//
// # What an analysed plan holds
//
// Its operators are the leaves (Relation, LocalRelation, LogicalRDD, Range, OneRowRelation), Project, Filter, Aggregate, Join, Sort,
// Limit, Offset, Deduplicate, Union, Intersect, Except, Repartition, Coalesce, Sample, Window, Generate, Expand, SubqueryAlias, Hint and
// MapPartitions. Its expressions are Literal, Column, Outer, Alias, Call, Cast, Order, Over, Lambda, Variable, Subquery and UDF,
// all resolved. Plan.Output lists an operator's columns. Further:
//
//   - Each ID is made in one place, subqueries included, and each Column is an output of an input. Tell Columns apart by ID alone.
//   - The columns of a Project or an Aggregate are each a Column or an Alias. No other Alias is within them, but for the fields of a struct.
//   - An aggregate function is only in the columns of an Aggregate, which may compute further with it and with the keys, or under an Over.
//     An Aggregate has no Sets: they have become an Expand. A pivot has become one or two Aggregates, and FILTER an "if".
//   - An Over is only right under an Alias of a Window. Its keys, orders and arguments are Columns or constants, and the Overs of one
//     Window share their keys and orders.
//   - A generator is only first in a Generate.
//   - A Join has no Using and is not Natural. A set operation has two inputs, with the same types in the same order.
//   - A Limit and an Offset have their Count, and no expression.
//   - A Hint is "broadcast", "merge", "shuffle_hash" or "shuffle_replicate_nl", for its whole input, and has no expression.
//   - A view and a table of WITH stand in full at each use, under a SubqueryAlias.
//   - A Subquery's plan is analysed. It has one column if it is Scalar, and one for each value sought if it is In.
//
// # Tables that are not here
//
// The columns of a missing table are learnt from use. It starts with one Column that is Open, which stands for all that nobody has named.
// That one passes through stars, joins, unions and views like any other. When a name is found nowhere, but an open column is within reach,
// the table gains a column of that name, whose type is Unknown. Settle puts what has been gained into a plan that was analysed earlier,
// before each open column. So the Exprs of a settled Relation are the final columns of its source, and a result has columns that nobody
// named if one of its Output IsOpen.
package analysis

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// A Catalog is what a session knows by name.
type Catalog interface {
	// Table gives the plan of a view or a table, analysed or as written. That of one whose data is missing is an OpenRelation.
	// If Spark would not find it, the plan is nil, and the names are those that it might be a slip for.
	Table(at vocab.Span, name []string) (plan *logical.Plan, others []string)
	// Function gives the function that the program registered under a name in lower case, or nil.
	Function(name string) *expr.UDF
	// Choose is told of each guess, so that it can become a stated assumption. It returns the index of the table to take: 0 to agree.
	Choose(Guess) int
}

// An Analyzer serves one session. It hands out the IDs of columns, and remembers what has been learnt of missing tables.
type Analyzer struct {
	catalog Catalog
	lastID  int
	missing missingTables
	frames  dataFrames
}

func New(catalog Catalog) *Analyzer {
	return &Analyzer{catalog: catalog, missing: newMissingTables(), frames: newDataFrames()}
}

// An Error is Spark's AnalysisException.
type Error struct {
	At vocab.Span
	// Class is Spark's, such as UNRESOLVED_COLUMN.WITH_SUGGESTION. It is empty if Spark may well take the query, and only this model does not.
	Class   string
	Message vocab.Message
}

// Error is for logs and tests. People read the Message through a catalog.
func (e *Error) Error() string {
	return fmt.Sprintf("%d:%d: [%s] %s %v", e.At.Line, e.At.Column, e.Class, e.Message.Key, e.Message.Args)
}

// Analyze resolves a plan, and returns it settled. Parts that are analysed already keep their IDs, so a front can call it for each
// new DataFrame, with one operator on top of the plan of the last. Any error is an *Error.
func (a *Analyzer) Analyze(plan *logical.Plan) (analysed *logical.Plan, err error) {
	defer catch(&err)
	checkWritten(plan)
	analysed = a.newQuery().resolve(plan)
	checkHeight(analysed, 0)
	if analysed.Frame == 0 {
		analysed.Frame = a.NewID()
	}
	return analysed, nil
}

// Column is what df["name"] gives: a column of an analysed plan, with its ID, or a field within one.
// The name is a Name or a Star, as from parser.ColumnName.
func (a *Analyzer) Column(plan *logical.Plan, name *expr.Expr) (column *expr.Expr, err error) {
	defer catch(&err)
	s := a.newQuery().scopeOf(a.Settle(plan))
	if _, ok := name.Op.(expr.Star); ok {
		return expr.New(name.At, expr.Columns{}, s.expandStars([]*expr.Expr{name})...), nil
	}
	column = s.resolve(name)
	a.frames.sources[column] = plan.Frame
	if parts := name.Op.(expr.Name).Parts; column.ID() == 0 {
		return expr.New(name.At, expr.Alias{Name: parts[len(parts)-1]}, column), nil
	}
	return column, nil
}

// NewID is for a rule elsewhere that makes a column.
func (a *Analyzer) NewID() int {
	a.lastID++
	return a.lastID
}

func catch(err *error) {
	if thrown := recover(); thrown != nil {
		failure, ok := thrown.(*Error)
		if !ok {
			panic(thrown)
		}
		*err = failure
	}
}

func fail(at vocab.Span, class string, message vocab.Message) { panic(&Error{at, class, message}) }

// suggesting adds the near match of a name to a message, if there is one.
func suggesting(message vocab.Message, name string, candidates []string) vocab.Message {
	if meant := spelling.Nearest(name, candidates); meant != "" {
		return vocab.Say("sql.did-you-mean", message, vocab.Code(meant))
	}
	return message
}

// A query is one analysis, at some depth of its WITHs, views and subqueries.
type query struct {
	*Analyzer
	with []namedPlan // the innermost last
	// outer is the operator whose expression holds this query, if it is a subquery.
	outer *correlation
	views int
	// copied counts the operators that were given new IDs.
	copied *int
}

func (a *Analyzer) newQuery() query { return query{Analyzer: a, copied: new(int)} }

func (q query) resolve(p *logical.Plan) *logical.Plan {
	if p.Analyzed {
		return q.apartFromOuter(q.Settle(p))
	}
	return q.Settle(q.resolveOperator(p))
}

func (q query) resolveOperator(p *logical.Plan) *logical.Plan {
	switch op := p.Op.(type) {
	case logical.With:
		return q.substituteCTEs(p, op)
	case logical.Having:
		return q.resolveHaving(p)
	}
	p = q.resolveInputs(p)
	switch op := p.Op.(type) {
	case logical.Table:
		return q.resolveRelation(p, op)
	case logical.Values:
		return q.resolveInlineTable(p, op)
	case logical.TableFunction:
		return q.resolveTableFunction(p)
	case logical.Range:
		return q.newRange(p.At, op)
	case logical.Project:
		return q.resolveProject(p)
	case logical.WithColumns:
		return q.resolveWithColumns(p)
	case logical.Drop:
		return q.resolveDropColumns(p)
	case logical.Rename:
		return q.resolveRename(p, op)
	case logical.Aggregate:
		return q.resolveAggregate(p, op, nil)
	case logical.Filter:
		return q.resolveFilter(p)
	case logical.Sort:
		return q.resolveSort(p, op)
	case logical.Repartition:
		return q.resolveRepartition(p)
	case logical.Deduplicate:
		return q.resolveDeduplicate(p)
	case logical.Limit, logical.Offset:
		return q.resolveLimit(p)
	case logical.Join:
		return q.resolveJoin(p, op)
	case logical.Union, logical.Intersect, logical.Except:
		return q.resolveSetOperation(p)
	case logical.Generate:
		return q.resolveGenerate(p, op)
	case logical.Pivot:
		return q.resolvePivot(p, op)
	case logical.Unpivot:
		return q.resolveUnpivot(p, op)
	case logical.Hint:
		return q.resolveHint(p, op)
	}
	return node(p.At, p.Op, p.Exprs, p.Inputs...)
}

// resolveInputs settles them all at the end, since one may teach a column of a table that another reads too.
func (q query) resolveInputs(p *logical.Plan) *logical.Plan {
	return p.On(each(each(p.Inputs, q.resolve), q.Settle)...)
}

// node makes an analysed operator.
func node(at vocab.Span, op logical.Op, exprs []*expr.Expr, inputs ...*logical.Plan) *logical.Plan {
	return &logical.Plan{Op: op, Exprs: exprs, Inputs: inputs, At: at, Analyzed: true}
}

func project(at vocab.Span, columns []*expr.Expr, input *logical.Plan) *logical.Plan {
	return node(at, logical.Project{}, columns, input)
}

// on is an analysed operator on other inputs.
func on(p *logical.Plan, inputs ...*logical.Plan) *logical.Plan {
	if slices.Equal(inputs, p.Inputs) {
		return p
	}
	return node(p.At, p.Op, p.Exprs, inputs...)
}

func each[From, To any](list []From, change func(From) To) []To {
	changed := make([]To, len(list))
	for i, item := range list {
		changed[i] = change(item)
	}
	return changed
}

func where[T any](list []T, test func(T) bool) (kept []T) {
	for _, item := range list {
		if test(item) {
			kept = append(kept, item)
		}
	}
	return kept
}
