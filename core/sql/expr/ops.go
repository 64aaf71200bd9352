package expr

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// These stand only in a query as it is written. Analysis replaces them.
type (
	// A Name is a column as written, such as orders.customer.city.
	Name struct{ Parts []string }
	// A Star is * or orders.*. Its arguments are the Names that it leaves out.
	Star struct{ Qualifier []string }
	// Aliases name the several columns of their one argument, a generator such as posexplode.
	// Without Names they keep their own.
	Aliases struct {
		Names     []string
		Qualifier string
	}
	// Columns is a star that has been expanded to its arguments, as by df["*"].
	Columns struct{}
	// A Filtered is an aggregate, and the condition on the rows that it sees.
	Filtered struct{}
)

type (
	// A Literal has its Type from the start.
	Literal struct{ Value types.Value }
	// A Column is an output of the operator below. Its ID tells it from all others of the session.
	Column struct {
		ID        int
		Name      string
		Qualifier string
		// Open marks a column that stands for all those of a missing table that nobody has named. Its Name is "…".
		// It follows so many Named columns of that table.
		Open  bool
		Named int
	}
	// An Outer is a Column of the query around a subquery.
	Outer struct {
		ID   int
		Name string
	}
	// An Alias makes its one argument a new column. Its ID is 0 until analysis.
	Alias struct {
		ID   int
		Name string
		// Qualifier is kept where analysis itself renames a column.
		Qualifier string
		// An Open one stands, as an open Column does, for the fields that nobody has named of its argument, whose type is unknown.
		Open  bool
		Named int
	}
	// A Call is a function or an operator under its name in SQL, in lower case: "upper", "sum", "explode", "+", "=", "and", "not",
	// "isnull", "in", "like". "case" takes pairs of a condition and a value, and then perhaps the default. "getitem" reads an
	// element of an array, a value of a map or a field of a struct.
	Call struct {
		Name     string
		Distinct bool
	}
	// A Cast converts its one argument. An Implicit one was added by analysis, and a Try gives null where it would fail.
	Cast struct {
		To            types.Type
		Implicit, Try bool
		// InSQL is set if it was written as text. Its column is then named a little differently.
		InSQL bool
	}
	// An Order sorts by its one argument.
	Order struct{ Descending, NullsFirst bool }
	// An Over is a window function. Its arguments are the function, so many Keys to partition by, and then Orders.
	Over struct {
		Keys  int
		Frame *Frame // nil for the default
	}
	// A Lambda is the function given to transform or filter. Its one argument is its body.
	Lambda struct{ Parameters []string }
	// A Variable is a parameter of a Lambda around it.
	Variable struct{ Name string }
	// A Subquery holds a *logical.Plan. The first arguments of an In are what is looked for.
	// The last arguments are the Columns that the plan uses as Outers: so many Correlated.
	Subquery struct {
		Kind       SubqueryKind
		Plan       any
		Correlated int
		// Column is the one that a Scalar takes of its plan, once the optimiser has merged several into one.
		Column int
	}
	// A UDF is one of the program's own functions. Run is called in a task.
	UDF struct {
		Name    string
		Returns types.Type
		// Python is set if it runs in a Python worker, and so in an operator of its own.
		Python bool
		// Arrow is set if it takes its rows in batches, as a pandas_udf does.
		Arrow bool
		// Nullable, if set, says whether it can give null for some resolved arguments. Otherwise it always can.
		Nullable func(args []*Expr) bool
		Run      func(p data.Part, args []types.Value, argTypes []types.Type) types.Value
	}
)

// A Frame is the rows around the current one that a window function sees. A bound is an offset; the least and greatest int64 are no bound.
type Frame struct {
	ByRange  bool
	From, To int64
	// InTime is set, until analysis, if the bounds are intervals in microseconds.
	InTime bool
}

type SubqueryKind int

const (
	Scalar SubqueryKind = iota
	Exists
	In
)

func (Name) isOp()     {}
func (Star) isOp()     {}
func (Columns) isOp()  {}
func (Aliases) isOp()  {}
func (Filtered) isOp() {}
func (Outer) isOp()    {}
func (Literal) isOp()  {}
func (Column) isOp()   {}
func (Alias) isOp()    {}
func (Call) isOp()     {}
func (Cast) isOp()     {}
func (Order) isOp()    {}
func (Over) isOp()     {}
func (Lambda) isOp()   {}
func (Variable) isOp() {}
func (Subquery) isOp() {}
func (*UDF) isOp()     {}
