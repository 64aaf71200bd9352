package eval

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file tells, by how it is used, that something which the program does not show is a DataFrame.

var (
	// onlyOnFrames are the methods that nothing else is likely to have.
	onlyOnFrames = strings.Fields(`selectExpr withColumn withColumns withColumnRenamed dropDuplicates printSchema toPandas crossJoin
		unionByName createOrReplaceTempView createTempView registerTempTable writeStream`)
	// notOnRDDs and alsoOnRDDs are the other methods that are often called on a DataFrame.
	notOnRDDs  = strings.Fields(`select where agg orderBy sort show write na fillna dropna limit explain drop drop_duplicates groupby describe`)
	alsoOnRDDs = strings.Fields(`filter groupBy join union distinct cache persist repartition coalesce count collect alias as rdd columns`)
	// takesFrames are the functions whose first argument is a DataFrame.
	takesFrames = strings.Fields(`join crossJoin union unionAll unionByName except exceptAll subtract intersect broadcast`)
)

func tellsOfFrame(method string) bool {
	return slices.Contains(onlyOnFrames, method) || slices.Contains(notOnRDDs, method)
}

func fitsFrame(method string) bool {
	return tellsOfFrame(method) || slices.Contains(alsoOnRDDs, method)
}

// namedAsFrame knows such names as df, df2, orders_df and ordersDF.
func namedAsFrame(name string) bool {
	name = strings.TrimRight(name, "0123456789")
	return name == "df" || name == "sdf" || name == "dataframe" || strings.HasPrefix(name, "df_") ||
		slices.ContainsFunc([]string{"_df", "DF", "Df", "DataFrame"}, func(end string) bool { return strings.HasSuffix(name, end) })
}

func isFrame(v Value) bool { return v != nil && v.TypeName() == "DataFrame" }

// usedAsFrame reports whether some code treats a name as a DataFrame.
func (m *machine) usedAsFrame(code syntax.Node, name string) bool {
	var received, passed, anyFrames bool
	syntax.Walk(code, func(n syntax.Node) bool {
		m.Spend(1)
		switch n := n.(type) {
		case *syntax.Select:
			if tellsOfFrame(n.Name.Name) && n.Name.Name != "write" || namedAsFrame(name) && fitsFrame(n.Name.Name) {
				anyFrames, received = true, received || startOfFrames(n) == name
			} else if writer, ok := n.X.(*syntax.Select); ok && writer.Name.Name == "write" { // which, unlike a file's, is not called
				anyFrames, received = true, received || startOfFrames(writer) == name
			}
		case *syntax.Call:
			passed = passed || len(n.Args) > 0 && slices.Contains(takesFrames, syntax.LastName(n.Fn)) && startOfFrames(n.Args[0].Value) == name
		}
		return !received
	})
	return received || passed && anyFrames
}

// startOfFrames is the name that a chain starts at, if each of its methods is a DataFrame's.
func startOfFrames(n syntax.Node) string {
	for ; before(n) != nil; n = before(n) {
		if selection, ok := n.(*syntax.Select); ok && !fitsFrame(selection.Name.Name) {
			return ""
		} else if _, called := before(n).(*syntax.Name); called && !ok {
			return ""
		}
	}
	if name, ok := n.(*syntax.Name); ok {
		return name.Name
	}
	return ""
}

func (m *machine) standInFrame(n syntax.Node, name string) Value {
	m.touch()
	m.madeFrame = true
	return m.Host.Frames().StandIn(m.newCall(n, n, name, nil))
}

// adoptFrame gives a stand-in for an unknown that is used as a DataFrame, such as a helper in another file returns, or else nil.
func (m *machine) adoptFrame(c *value.Call, n *syntax.Select) Value {
	unknown, ok := c.Receiver.(*Unknown)
	if !ok || m.task != nil || unknown.Library != "" {
		return nil
	}
	name := cmp.Or(syntax.LastName(n.X), "table")
	likely := isFrameType(unknown.Type) || m.madeFrame && namedAsFrame(name) && unknown.Type.Name == "" && c.Name != "columns"
	if !slices.Contains(onlyOnFrames, c.Name) && (!likely || !fitsFrame(c.Name) || isAlias(c.Name)) || unknown.Type.Name == "pandas" {
		return nil
	}
	unknown.Settled = m.standInFrame(n.X, name)
	return unknown.Settled
}

// isAlias knows the methods that a table of Delta Lake has too.
func isAlias(method string) bool { return method == "alias" || method == "as" }

// callOnFrame follows a call that is not understood, if its name or its arguments show that it makes or uses a DataFrame. Otherwise it returns nil.
func (m *machine) callOnFrame(c *value.Call) Value {
	unknown, isUnknown := c.Receiver.(*Unknown)
	_, ofSpark := c.Receiver.(value.Object)
	ofFrames := slices.ContainsFunc(c.Args, func(arg value.Arg) bool { return isFrame(arg.Value) || arg.Value.TypeName() == "Column" })
	switch {
	case m.task != nil || ofSpark || c.Receiver == nil:
	case c.Name == "toDF" || c.Name == "toDS":
		m.touch()
		return m.noteRows(c, m.Host.Frames().Local(c))
	case isUnknown && unknown.Library == "z" && c.Name == "show" && ofFrames: // Zeppelin's
		return m.Call(m.global("display"), c)
	case isUnknown && unknown.Library == "" && fitsFrame(c.Name) && ofFrames && unknown.Type.Name != "pandas":
		m.touch()
		named := *c
		named.Name, named.NameSpan = m.excerpt(vocab.Span{Start: c.Span.Start, End: max(c.NameSpan.Start-1, c.Span.Start)}), c.Span
		unknown.Settled = m.Host.Frames().StandIn(&named)
		c.Receiver = unknown.Settled
		if method := m.member(c); method != nil {
			return m.Call(method, c)
		}
	}
	return nil
}

func isFrameType(t value.Type) bool { return t.Name == "DataFrame" || t.Name == "Dataset" }

// likelyResult is the type of what a call that is not understood gives. One that takes a DataFrame or the session mostly gives a DataFrame.
func likelyResult(c *value.Call) value.Type {
	if unknown, ok := c.Receiver.(*Unknown); ok && (unknown.Type.Name == "pandas" || strings.HasPrefix(unknown.Library, "pandas")) {
		return infer.Of("pandas")
	} else if ok && isAlias(c.Name) {
		return unknown.Type
	} else if c.Name != "fit" && slices.ContainsFunc(c.Args, func(arg value.Arg) bool { return isFrame(arg.Value) || arg.Value.TypeName() == "SparkSession" }) {
		return infer.Of("DataFrame")
	}
	return value.Type{}
}

// nameMLlib says once that a library which runs jobs of its own is outside the model.
func (m *machine) nameMLlib(c *value.Call, library string) {
	const key = "frames.mllib"
	if isSparks(library) && strings.Contains(library, "spark.ml.") && !strings.Contains(library, ".linalg") &&
		!slices.ContainsFunc(m.Warnings, func(w Warning) bool { return w.Message.Key == key }) {
		m.Warn(c.NameSpan, vocab.Say("frames.mllib", vocab.Code(library[strings.LastIndex(library, ".")+1:])))
	}
}

// runScript runs a cell or a file of SQL.
func (m *machine) runScript(n *syntax.Script) Value {
	m.touch()
	m.madeFrame = true
	m.Host.Frames().Script(m.newCall(n, n, "sql", nil), n.Text, n.IsCell)
	return None{}
}
