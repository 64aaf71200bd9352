package frames

import (
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/show"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// SessionMember finds a member of the SparkSession that makes frames. Any other is unknown.
func (f *Front) SessionMember(at *value.Call) Value {
	if found := memberAt(f, sessionMethods(), f, at); found != nil {
		return found
	}
	return &Unknown{}
}

func sessionMethods() []method[*Front] {
	return append(cacheMethods(), []method[*Front]{
		{"read", attribute, func(_ *call, f *Front) Value { return &reader{front: f} }},
		{"readStream streams", attribute, refuseStream[*Front]},
		{"createDataFrame createDataset/scala", "data|rows|rowRDD schema? samplingRatio? verifySchema?", createDataFrame},
		{"range", "start end? step? numPartitions?", numberRange},
		{"emptyDataFrame/scala emptyDataset/scala", "", func(c *call, _ *Front) Value {
			return c.frameOf(c.spark.Session().Local(c.schemaOf(c.typeArgument()), nil)).of(c.typeArgument())
		}},
		{"table", "tableName", func(c *call, _ *Front) Value { return c.table(c.args["tableName"]) }},
		{"sql", "sqlQuery|sqlText args? **", runSQL},
		{"udf", attribute, func(_ *call, f *Front) Value {
			return &namespace{f, "UDFRegistration", []method[*Front]{{"register", "name f returnType?", register}}}
		}},
		{"registerFunction/py", "name f returnType?", register},
		{"catalog", attribute, func(_ *call, f *Front) Value { return &namespace{f, "Catalog", catalogMethods()} }},
		{"sqlContext/scala sparkSession", attribute, func(c *call, _ *Front) Value { return c.spark.SessionValue() }},
		{"time/scala", "f", func(c *call, _ *Front) Value {
			c.println(&Unknown{Sketch: "Time taken: " + value.Mark + " ms", Why: c.notModelled()})
			return c.args["f"].Value
		}},
	}...)
}

// A namespace is a group of the session's methods, such as spark.catalog. It is only partly modelled.
type namespace struct {
	front   *Front
	class   string
	methods []method[*Front]
}

func (n *namespace) TypeName() string { return n.class }

func (n *namespace) Member(at *value.Call) Value {
	if found := memberAt(n.front, n.methods, n.front, at); found != nil {
		return found
	}
	return &Unknown{}
}

// tableName is the code that gives the name, if nothing is known of that.
func (c *call) tableName(arg value.Arg) []string {
	if isBlank(arg.Value) {
		return []string{c.Source(arg.Span)}
	}
	return parsed(c, parser.TableName, c.sqlText(arg))
}

func (c *call) table(name value.Arg) *frame {
	return c.plan(logical.Table{Parts: c.tableName(name)}, nil)
}

func runSQL(c *call, _ *Front) Value {
	query := c.args["sqlQuery"]
	if unknown, ok := query.Value.(*Unknown); ok && !strings.Contains(strings.TrimSpace(unknown.Sketch), " ") && !strings.Contains(c.Label(query), " ") || isBlank(query.Value) {
		c.Warn(query.Span, vocab.Say("frames.unknownQuery", vocab.Code(c.Source(query.Span))))
		return c.standIn(query.Span, c.Source(query.Span))
	}
	text := c.sqlText(query)
	if given, stated := c.arg("args"); stated {
		text.Parameters = c.parameters(given)
	}
	for _, arg := range c.options { // PySpark fills these in as str.format does
		text.SQL = strings.ReplaceAll(text.SQL, "{"+arg.Name+"}", c.asSQL(arg))
	}
	return c.run(parsed(c, parser.OneStatement, text))
}

// run gives the frame of a statement. A command has been carried out by then.
func (c *call) run(statement parser.Statement) *frame {
	jobs := c.spark.Context().Jobs()
	result := c.frameOf(c.spark.Session().SQL(statement))
	switch command := statement.Command.(type) {
	case parser.Query:
		return result
	case parser.Insert, parser.Cache:
		c.acted = true
	case parser.CreateTable:
		c.acted = c.acted || command.Query != nil && c.spark.Context().Jobs() > jobs
	}
	result.used = true
	return result
}

func (c *call) parameters(given value.Arg) map[string]*expr.Expr {
	parameters := map[string]*expr.Expr{}
	if _, byName := given.Value.(*value.Map); byName {
		names, values, _ := c.entries(given)
		for i, name := range names {
			parameters[c.textOf(name)] = c.operand(values[i])
		}
		return parameters
	}
	for i, arg := range c.spread(given) {
		parameters[strconv.Itoa(i+1)] = c.operand(arg)
	}
	return parameters
}

// asSQL writes a value, a column or a frame as a part of a query.
func (c *call) asSQL(arg value.Arg) string {
	switch v := arg.Value.(type) {
	case *frame:
		c.frame(arg).CreateView(arg.Name+"#", true, false)
		return "`" + arg.Name + "#`"
	case *column:
		return "`" + functions.Name(v.Expr) + "`"
	case Str, *Unknown:
		return "'" + strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(c.textOf(arg)) + "'"
	}
	return c.spelled(arg.Value)
}

// Script prints the rows of each query. A notebook asks for only the first of them, and the SQL shell for all.
func (f *Front) Script(at *value.Call, text string, isCell bool) {
	statements, err := parser.Script(parser.Text{SQL: text, Program: f.program, At: at.Span})
	for _, statement := range statements {
		c := f.callAt(statement.At, "sql")
		c.do(func() Value { return c.present(statement, isCell) })
	}
	f.newCall(at).checkParsed(err)
}

func (c *call) present(statement parser.Statement, isCell bool) Value {
	result := c.run(statement)
	switch command := statement.Command.(type) {
	case parser.Query, parser.Describe, parser.Show:
	case parser.Set:
		if command.Assigns {
			return nil
		}
	case parser.Explain:
		if plan := result.Collect(); len(plan.Rows) == 1 {
			return c.println(c.valueOf(plan.Rows[0].(*types.Row).Values[0], asText, value.Type{}))
		}
	default:
		return nil
	}
	if c.acted = true; isCell {
		return result.display(c)
	}
	rows := result.Collect()
	if rows.Gap != nil {
		return result.printTable(c, "", rows.Gap)
	}
	text, gap := show.Marked(result.Schema(), rows.Rows, show.Options{Rows: notebookRows, Unknown: value.Mark})
	return result.printTable(c, text, gap)
}

// command runs a statement about the table that the call names.
func command(words string) func(*call, *Front) Value {
	return func(c *call, _ *Front) Value {
		text := parser.Text{SQL: words, At: c.at()}
		if name, given := c.arg("tableName"); given {
			text.SQL += " `" + strings.Join(c.tableName(name), "`.`") + "`"
		}
		c.frameOf(c.spark.Session().SQL(parsed(c, parser.OneStatement, text))).used = true
		return nil
	}
}

func cacheMethods() []method[*Front] {
	return []method[*Front]{
		{"cacheTable", "tableName storageLevel?", func(c *call, _ *Front) Value {
			table := c.table(c.args["tableName"])
			table.used = true
			persist(c, table)
			return nil
		}},
		{"uncacheTable", "tableName", command("UNCACHE TABLE")},
		{"clearCache", "", command("CLEAR CACHE")},
	}
}

func catalogMethods() []method[*Front] {
	return append(cacheMethods(), []method[*Front]{
		{"isCached", "tableName", func(c *call, _ *Front) Value {
			table := c.table(c.args["tableName"])
			table.used = true
			return Bool(table.StorageLevel() != "")
		}},
		{"dropTempView dropGlobalTempView", "viewName", func(c *call, _ *Front) Value {
			return Bool(c.spark.Session().DropView(append(pick(c.Name == "dropTempView", nil, []string{"global_temp"}), c.text("viewName", ""))))
		}},
		{"tableExists", "tableName dbName?", func(c *call, _ *Front) Value {
			if !c.has("dbName") && c.spark.Session().Exists(c.tableName(c.args["tableName"])) {
				return Bool(true)
			}
			return &Unknown{Guess: Bool(true), Why: &value.Gap{At: c.NameSpan, Message: vocab.Say("frames.metastore")}}
		}},
		{"listTables listDatabases listColumns listFunctions databaseExists currentDatabase", "*rest **", func(c *call, _ *Front) Value {
			return &Unknown{NotNone: true, Why: &value.Gap{At: c.NameSpan, Message: vocab.Say("frames.metastore")}}
		}},
		{"setCurrentDatabase", "tableName|dbName", command("USE")},
		{"refreshTable refreshByPath recoverPartitions", "name", nothing[*Front]},
	}...)
}
