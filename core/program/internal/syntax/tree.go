// Package syntax is the one syntax tree that both parsers build:
//
//	scala.Parse(src *syntax.Source) (*syntax.Block, *syntax.Error)
//	python.Parse(src *syntax.Source) (*syntax.Block, *syntax.Error)
//
// Statements, expressions and patterns are all Nodes. Each knows its bytes in the
// text that the user typed, so that messages can point at it and edits can replace it.
// Types are checked for form and kept as text. No tree is deeper than MaxDepth.
//
// # Patterns
//
// A pattern stands in Assign.Targets, Clause.Target, Case.Pattern and Param.Pattern.
// It is made of the nodes that the same text would be as an expression:
//
//	x, _            Name: binds it
//	1, "a"          Literal: matches an equal value
//	None, a.B, `x`  Pin: matches a value equal to the expression
//	(a, b), [a, b]  Collection
//	*rest, _*       Star, in a Collection or a Call
//	Some(x)         Call: an extractor
//	x: Int          Typed
//	h :: t, 1 | 2   Binary
//	x @ p, p as x   Binary with Op "@" and the Name as X
//
// The target of an assignment may also be a Select, an Index or, in Scala, a Call: a(i) = v.
package syntax

// A Node is a pointer to one of the structs in this file that embed a Range.
type Node interface{ Where() Range }

// A Range is a stretch of a Source, in bytes. End is exclusive.
type Range struct{ Start, End int }

// Where returns r. It makes a Node of each struct that embeds a Range.
func (r Range) Where() Range { return r }

// A Name is an identifier, `this` and `super` included, without any backquotes.
type Name struct {
	Range
	Name string
}

// A Literal is a constant. Its Value is an int64, *big.Int, float64, string, bool, Char, Bytes, Unit,
// Symbol, Opaque, or nil for Scala's null and Python's None. A sign is part of a number in
// Scala and in patterns; elsewhere in Python it is a Unary.
type Literal struct {
	Range
	Value any
}

type (
	// Char is Scala's 'c'.
	Char rune
	// Bytes is Python's b"...".
	Bytes string
	// Long is Scala's 1L. Its 1f is a float32.
	Long int64
	// Unit is Scala's (), and Python's pass.
	Unit struct{}
	// Symbol is Scala's 'name.
	Symbol string
	// Opaque is a constant whose value is not kept, such as 1j.
	Opaque struct{}
)

// An Interpolation is s"a $b" or f"a {b}".
type Interpolation struct {
	Range
	Prefix string // "s", "f", "raw", "$", ...; "f" or "t" in Python
	Parts  []Part
}

// A Part of an Interpolation is Text if X is nil, else a value with its Format.
type Part struct {
	Text   string
	X      Node
	Format string // as written: "%.2f" in Scala; "!r", ":.2f" or "!r:>9" in Python
}

// A Paren is (X). It is kept so that the range of whatever holds it has both brackets.
type Paren struct {
	Range
	X Node
}

// A Select is X.Name, or Scala's `X Name`.
type Select struct {
	Range
	X    Node
	Name *Name
}

// A Call applies Fn to one list of arguments, so f(a)(b) is two Calls. These are Calls too:
// Scala's `a map f` (of a Select), `f { x }`, Python's `assert x` and Python 2's `print x`.
type Call struct {
	Range
	Fn      Node
	Args    []Arg
	ArgList Range // with its brackets, if it has any
	Infix   bool  // written `a map f`
}

// An Arg is one argument. Name is nil unless it is given by name.
type Arg struct {
	Name  *Name
	Value Node
}

// A Star is *X or Scala's `X: _*`; if Double, **X.
type Star struct {
	Range
	X      Node
	Double bool
}

// A TypeApply is Scala's X[Types].
type TypeApply struct {
	Range
	X     Node
	Types []string
}

// A Typed is `X: Type`.
type Typed struct {
	Range
	X    Node
	Type string
}

// An Index is Python's X[Index].
type Index struct {
	Range
	X, Index Node
}

// A Slice is Low:High:Step in an Index. Each may be nil.
type Slice struct {
	Range
	Low, High, Step Node
}

// A Unary is Op X, for "-", "+", "~", "!" (also Python's not), "await",
// and "_" for Scala's method value `X _`.
type Unary struct {
	Range
	Op string
	X  Node
}

// A Binary is X Op Y. Python's and and or are "&&" and "||"; "in", "not in", "is"
// and "is not" are as written, and <> is "!=". In Scala, Op is any symbolic operator,
// such as "++", "->" or "::", with the operands in the order written.
// An item of a Dict is a Binary with Op ":".
type Binary struct {
	Range
	Op      string
	OpRange Range
	X, Y    Node
}

// A Compare is Python's chain of two or more comparisons: a < b <= c.
type Compare struct {
	Range
	Operands []Node
	Ops      []string
}

// A Kind is a kind of collection.
type Kind int

const (
	NoKind Kind = iota
	Tuple
	List
	Set
	Dict
	Generator // Python's (x for ...)
	Same      // Scala's for-yield: the kind of its first generator
)

// A Collection is (a, b), [a, b], {a, b} or {a: b}.
type Collection struct {
	Range
	Kind  Kind
	Items []Node
	// Frozen marks a Python set that is only searched or looped over, as in `x in {1, 2}`.
	Frozen bool
}

// A Pin is a pattern that matches the value of X.
type Pin struct {
	Range
	X Node
}

// A Func is a def, or a function literal if Name is nil. Scala's `_ + _` is a Func
// with the parameters "_$1" and "_$2", and `{ case ... }` is a Func with Cases set, whose
// one parameter "_$case" is the subject of its Body, a Match. `{ x => ... }` is a Func too.
type Func struct {
	Range
	Name       *Name
	Params     [][]Param // one list in Python and in literals; any number for a Scala def
	Result     string    // the declared type
	Body       Node      // nil if abstract. A Python def has a Block; a Python lambda has none.
	Cases      bool
	Implicit   bool
	Decorators []Node // Python's
}

// A Param is one parameter. Its Pattern is a Name, except in Python 2's `lambda (a, b):`.
type Param struct {
	Pattern     Node
	Type        string // without the marks that ByName and Rest stand for
	Default     Node
	Rest        bool // *args, or xs: T*
	Keywords    bool // **kwargs
	KeywordOnly bool // after * or *args
	ByName      bool // x: => T
	Implicit    bool
	Mutable     bool // a var of a Scala class
}

// An Assign gives Value to each of its Targets: several in `a = b = 1` and `val a, b = 1`.
// Python's (x := 1) is one too.
type Assign struct {
	Range
	Keyword  string // Scala's "val", "var" or "lazy val"; "" if it declares nothing
	Targets  []Node
	Op       string // "+" for +=, "++" for ++=, and so on; "" for =
	Type     string // the declared type
	Value    Node   // nil in `x: int`, `val x: Int` and `var x: Int = _`
	Implicit bool
}

// A Block is a list of statements: a program, an indented suite, or { ... } with its braces.
// Type aliases and package clauses leave nothing in it.
type Block struct {
	Range
	Stmts []Node
}

// An If is a statement or an expression. Else may be nil.
type If struct {
	Range
	Cond, Then, Else Node
}

// A While is a loop. Else is Python's, and may be nil.
type While struct {
	Range
	Cond, Body, Else Node
	BodyFirst        bool // do ... while
}

// A For is a loop if Yield is NoKind. Otherwise it is a comprehension, which collects
// the values of Body: for a Dict, a Binary with Op ":".
type For struct {
	Range
	Clauses []Clause // the first is a generator
	Body    Node
	Yield   Kind
	Else    Node // Python's; may be nil
}

// A Clause of a For is a generator (Target <- X), a definition (Target = X, with Define set)
// or a guard (if X, with no Target). In a With it is `X as Target`, and Target may be nil.
type Clause struct {
	Target, X Node
	Define    bool
}

// A Match runs the first of its Cases that fits X.
type Match struct {
	Range
	X     Node
	Cases []Case
}

// A Case is one arm of a Match or a Try. Guard may be nil.
// Python's `except E as e` has the pattern `e: E`, and a bare except has `_`.
type Case struct {
	Pattern, Guard, Body Node
}

// A Try has a Body; the rest may be nil.
type Try struct {
	Range
	Body          Node
	Catches       []Case
	Else, Finally Node
}

// A With is Python's with statement.
type With struct {
	Range
	Items []Clause
	Body  Node
}

// A Jump is "return", "break", "continue", "throw" (also Python's raise),
// "yield" or "yield from". X may be nil.
type Jump struct {
	Range
	Keyword string
	X       Node
	Cause   Node // of Python's `raise X from Cause`; may be nil
}

// A Declare is Python's "global", "nonlocal" (of Names) or "del" (of any targets).
type Declare struct {
	Range
	Keyword string
	Targets []Node
}

// A Class is a "class", "case class", "trait" or "object" (case and package objects too).
// Scala's auxiliary constructors are Funcs named "this" in its Body.
type Class struct {
	Range
	Keyword              string
	Name                 *Name
	Params               [][]Param
	Parents              []Node // each a Name or Select, in Scala inside a Call for each list of arguments
	Body                 *Block // never nil
	CaseObject, Implicit bool
	Decorators           []Node
}

// A New is Scala's `new A(x) with B { ... }`.
type New struct {
	Range
	Parents []Node // as in a Class; empty in `new { ... }`
	Type    string // the first parent with its type arguments: "Array[Int]"
	Body    *Block // nil if it has none
}

// An Import brings in names.
type Import struct {
	Range
	Items []Imported
}

// An Imported is the dotted Path, known from here on as As. For a wildcard, Path is what
// holds the names and As is "*". Python's `import a.b` has Path "a" and As "a".
type Imported struct{ Path, As string }

// A Script is SQL that stands by itself: a notebook's cell, or a whole file. Only package paste makes one.
type Script struct {
	Range
	Text   string
	IsCell bool
}
