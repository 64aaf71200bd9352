package logical

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// These stand only in a query as it is written. Analysis replaces them.
type (
	// A Table is a view, a table of the catalog, or a path with its format, as in parquet.`orders`.
	Table struct{ Parts []string }
	// A With names its first inputs for use in those after them. The last is the query.
	With struct{ Names []string }
	// A Having filters an Aggregate by its one expression, which may aggregate further.
	Having struct{}
	// A Pivot's expressions are so many Keys, the column to spread, so many Values of it, and then the aggregates.
	// Keys is -1 to group by all the columns that it does not otherwise use.
	Pivot struct{ Keys, Values int }
	// A Rename gives its input's columns new names, in order.
	// If it has names to rename From, it renames only those, and passes over any that its input lacks.
	Rename struct{ From, Names []string }
	// A TableFunction's expression is a call such as range(10), where a table should stand.
	TableFunction struct{}
	// Values are the rows of VALUES. Its expressions are their cells, so many Columns to a row.
	Values struct{ Columns int }
	// A WithColumns has Aliases. Each replaces the column of its name, or else is added after the rest.
	WithColumns struct{}
	// A Drop leaves out its expressions, which are Names or Columns, if its input has them.
	Drop struct{}
	// An Unpivot makes a row of each of several columns. Its expressions are so many Kept columns, or -1 for all the others,
	// and then the columns to make rows of, or none for all the others. An Alias of one gives its label.
	Unpivot struct {
		Kept        int
		Label, Into string // the two new columns
		DropNulls   bool
	}
)

// The expressions of a leaf are its columns.
type (
	// A Relation is files, or a table that is not here. Its Source belongs to the planner.
	Relation struct{ Source any }
	// A LocalRelation is rows in the driver, such as those of a Scala Seq or of VALUES.
	// An Adapted one has none, as adaptive execution has found.
	LocalRelation struct {
		Rows    []*types.Row
		Adapted bool
		// Gap is set if the rows are not known.
		Gap *data.Gap
	}
	// A OneRowRelation is what a SELECT without FROM reads. It has no columns.
	OneRowRelation struct{}
	// A LogicalRDD is an RDD of *types.Row.
	// The Origin of a checkpoint is what the planner knew of the plan that it replaces.
	LogicalRDD struct {
		RDD    *rdd.RDD
		Origin any
		// Objects is set if the RDD holds Scala's objects instead. It turns them into rows.
		Objects *data.Pipe
	}
	// A Range has the default number of partitions if Partitions is 0.
	Range struct {
		Start, End, Step int64
		Partitions       int
	}
)

type (
	// A Project's expressions are its columns, and a Filter's one is its condition.
	// Over a join with USING, the first so many are the Merged keys. Each side's own can still be named with its qualifier.
	Project struct{ Merged int }
	Filter  struct{}
	// An Aggregate's expressions are so many Keys, and then its columns. Sets, if any, are grouping sets, as indexes of keys.
	Aggregate struct {
		Keys int
		Sets [][]int
		// As SQL is written, a key may be the Ordinal of a column, and All groups by each column that does not aggregate.
		Ordinals, All bool
	}
	// A Join has its condition as its expression, or none. Analysis turns Using and Natural into that.
	Join struct {
		Type    JoinType
		Using   []string
		Natural bool
		// The optimiser sets the rest. Hints has the name of each side's, if any.
		Hints [2]string
		// FromSubquery is set if it stands for IN or EXISTS. Exists is the column that an ExistenceJoin adds to the left side's.
		FromSubquery bool
		Exists       *expr.Expr
	}
	// A Sort's expressions are Orders. It sorts within each partition unless it is Global.
	// As SQL is written, a number may be the Ordinal of a column.
	Sort  struct{ Global, Ordinals bool }
	Limit struct{ Count int }
	// An Offset leaves out its input's first rows.
	Offset struct{ Count int }
	// A Deduplicate keeps one row for each value of its expressions, or of all columns if it has none.
	Deduplicate struct{}
	Union       struct{ ByName, AllowMissing bool }
	Intersect   struct{ All bool }
	Except      struct{ All bool }
	// A Repartition hashes by its expressions, or takes ranges if they are Orders, or deals rows out if it has none.
	// Partitions is 0 if the number is not stated.
	// Adaptive execution may merge and split those of a Rebalance.
	Repartition struct {
		Partitions int
		Rebalance  bool
	}
	Coalesce struct{ Partitions int }
	// A Sample keeps the rows whose draw lies between two bounds.
	Sample struct {
		Lower, Upper    float64
		WithReplacement bool
		Seed            int64
		// Unseeded is set if Spark picks the seed, and so which rows it keeps is not known.
		Unseeded bool
	}
	// A Window adds its expressions, each an Alias of an Over, to its input's columns.
	Window struct{}
	// A Generate's first expression is a call such as explode. The rest are the columns that it adds to its input's.
	// As it is written, it has only the call, perhaps under Aliases.
	Generate struct{ Outer bool }
	// An Expand gives several rows for each. Its expressions are so many Columns, and then a list of as many values for each row.
	Expand struct{ Columns int }
	// A SubqueryAlias qualifies its input's columns.
	SubqueryAlias struct{ Name string }
	// A Hint is such as "broadcast". Its expressions are its parameters, which in SQL may name the tables that it is for.
	Hint struct{ Name string }
	// A MapPartitions passes rows through the program's own code, as a typed Dataset's operators do. Its expressions are its
	// columns, and Name is Spark's for the operator.
	MapPartitions struct {
		Name string
		Pipe data.Pipe
		// If it is Grouped, the first so many of its input's columns are Keys, and the Pipe gets all rows of a key together.
		Grouped bool
		Keys    int
		// Partial, if set, is run on each partition before the shuffle, and keeps the input's columns. Neither pipe's rows are then sorted.
		Partial data.Pipe
	}
)

// Only the optimiser makes these.
type (
	// A LocalLimit keeps the first rows of each partition. Once there is one, the Limit above it is Spark's GlobalLimit.
	LocalLimit struct{ Count int }
	// A WindowGroupLimit drops the rows of each window whose rank is above its Count. Its expression is the Over of that rank.
	WindowGroupLimit struct{ Count int }
	// An EvalPython adds its expressions, each an Alias of a Python function, to its input's columns.
	EvalPython struct{ Arrow bool }
)

type JoinType string

const (
	Inner      JoinType = "Inner"
	Cross      JoinType = "Cross"
	LeftOuter  JoinType = "LeftOuter"
	RightOuter JoinType = "RightOuter"
	FullOuter  JoinType = "FullOuter"
	LeftSemi   JoinType = "LeftSemi"
	LeftAnti   JoinType = "LeftAnti"
	// A LeftSingle is a LeftOuter that fails if a row has two matches. An ExistenceJoin tells of each row whether it has any.
	LeftSingle    JoinType = "LeftSingle"
	ExistenceJoin JoinType = "ExistenceJoin"
)

func (Table) isOp()            {}
func (With) isOp()             {}
func (Having) isOp()           {}
func (Pivot) isOp()            {}
func (Rename) isOp()           {}
func (WithColumns) isOp()      {}
func (Drop) isOp()             {}
func (Unpivot) isOp()          {}
func (TableFunction) isOp()    {}
func (OneRowRelation) isOp()   {}
func (Values) isOp()           {}
func (Relation) isOp()         {}
func (*LocalRelation) isOp()   {}
func (LogicalRDD) isOp()       {}
func (Range) isOp()            {}
func (Project) isOp()          {}
func (Filter) isOp()           {}
func (Aggregate) isOp()        {}
func (Join) isOp()             {}
func (Sort) isOp()             {}
func (Limit) isOp()            {}
func (Offset) isOp()           {}
func (Deduplicate) isOp()      {}
func (Union) isOp()            {}
func (Intersect) isOp()        {}
func (Except) isOp()           {}
func (Repartition) isOp()      {}
func (Coalesce) isOp()         {}
func (Sample) isOp()           {}
func (Window) isOp()           {}
func (Generate) isOp()         {}
func (Expand) isOp()           {}
func (SubqueryAlias) isOp()    {}
func (Hint) isOp()             {}
func (*MapPartitions) isOp()   {}
func (LocalLimit) isOp()       {}
func (WindowGroupLimit) isOp() {}
func (EvalPython) isOp()       {}
