package expr

// ID is that of a Column or an Alias, and 0 for anything else.
func (e *Expr) ID() int {
	switch op := e.Op.(type) {
	case Column:
		return op.ID
	case Alias:
		return op.ID
	}
	return 0
}

// Name is that of a Column or an Alias, and "" for anything else.
func (e *Expr) Name() string {
	switch op := e.Op.(type) {
	case Column:
		return op.Name
	case Alias:
		return op.Name
	}
	return ""
}

// IsOpen reports whether e stands for the columns of a missing table that nobody has named.
func (e *Expr) IsOpen() bool {
	column, _ := e.Op.(Column)
	alias, _ := e.Op.(Alias)
	return column.Open || alias.Open
}

// AsColumn is the Column by which the operators above refer to a resolved Alias or Column.
func (e *Expr) AsColumn() *Expr {
	alias, ok := e.Op.(Alias)
	if !ok {
		return e
	}
	return &Expr{Op: Column(alias), At: e.At, Resolved: true, Type: e.Type, Nullable: e.Nullable}
}

// Qualified is a Column under another qualifier.
func (e *Expr) Qualified(qualifier string) *Expr {
	changed, column := *e, e.Op.(Column)
	column.Qualifier = qualifier
	changed.Op = column
	return &changed
}

// OrNull is e, said to be nullable or not.
func (e *Expr) OrNull(nullable bool) *Expr {
	if e.Nullable == nullable {
		return e
	}
	changed := *e
	changed.Nullable = nullable
	return &changed
}
