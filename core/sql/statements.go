package sql

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// SQL is spark.sql. A query gives its frame, and runs nothing yet. Any other statement takes effect at once.
func (s *Session) SQL(statement parser.Statement) *Frame {
	switch c := statement.Command.(type) {
	case parser.Query:
		return s.Frame(c.Plan)
	case parser.CreateView:
		if !c.IfNotExists || !s.Exists(c.Name) {
			s.defineView(c.Name, c.Plan, c.Replace, c.Global)
		}
	case parser.CreateTable:
		s.createTable(c)
	case parser.Insert:
		s.insert(c)
	case parser.Drop:
		s.drop(c)
	case parser.Cache:
		s.cacheTable(c)
	case parser.Uncache:
		if c.Name == nil {
			s.ClearCache()
		} else if !c.IfExists || s.Exists(c.Name) {
			s.Table(c.Name).Unpersist()
		}
	case parser.Set:
		return s.set(statement.At, c)
	case parser.Reset:
		s.reset(c.Key)
	case parser.Use:
		s.catalog.database = strings.ToLower(c.Name[len(c.Name)-1])
	case parser.Explain:
		if query, ok := c.Statement.Command.(parser.Query); ok {
			return s.texts("plan", []types.Value{s.Frame(query.Plan).Explain(cmp.Or(c.Mode, "simple"))})
		}
		return s.unknown(statement.At, "EXPLAIN")
	case parser.Describe:
		return s.describe(statement.At, c)
	case parser.Show:
		return s.unknown(statement.At, "SHOW "+strings.ToUpper(c.What))
	case parser.Other:
		if !c.Quiet {
			s.host.Warn(statement.At, vocab.Say("query.statement", vocab.Code(c.Verb)))
		}
		return s.unknown(statement.At, c.Verb)
	}
	return s.Local(nil, nil)
}

// texts is a small result whose columns, named with spaces between them, all hold text.
func (s *Session) texts(names string, rows ...[]types.Value) *Frame {
	schema := terms.Map(strings.Fields(names), func(name string) types.Field {
		return types.Field{Name: name, Type: types.Of(types.String), Nullable: true}
	})
	return s.Local(schema, terms.Map(rows, func(values []types.Value) *types.Row { return &types.Row{Values: values} }))
}

// unknown is the result of a statement that is not modelled.
func (s *Session) unknown(at vocab.Span, verb string) *Frame {
	gap := &data.Gap{At: at, Message: vocab.Say("rows.notModelled", vocab.Code(verb))}
	return s.Frame(logical.New(at, &logical.LocalRelation{Gap: gap}, s.OpenColumns(verb)))
}

// defineView keeps the query as it is written, once it is found to be valid.
func (s *Session) defineView(name []string, plan *logical.Plan, replace, global bool) *Frame {
	f := s.Frame(plan)
	if s.readsTable(plan, viewName(name)) { // as written, it would now name itself
		plan = f.plan
	}
	s.createView(name, plan, replace, global)
	return f
}

func (s *Session) readsTable(plan *logical.Plan, name string) bool {
	table, ok := plan.Op.(logical.Table)
	return ok && viewName(table.Parts) == name || slices.ContainsFunc(plan.Inputs, func(input *logical.Plan) bool { return s.readsTable(input, name) })
}

func writingOf(name []string, storage parser.Storage) Writing {
	return Writing{
		Format: storage.Format, Path: storage.Options["path"], Table: name, Options: storage.Options,
		PartitionBy: storage.PartitionBy, BucketBy: storage.BucketBy, Buckets: storage.Buckets,
	}
}

func (s *Session) createTable(c parser.CreateTable) {
	w := writingOf(c.Name, c.Storage)
	if c.Replace {
		w.Mode = "overwrite"
	}
	reading := Reading{Format: cmp.Or(w.Format, "parquet"), Paths: []string{w.Path}, Options: w.Options, Schema: c.Schema}
	switch exists := s.Exists(c.Name); {
	case c.IfNotExists && exists:
	case c.Temporary && c.Query != nil:
		s.defineView(c.Name, c.Query, c.Replace, false)
	case c.Temporary:
		s.runner.Command("CreateTempViewUsing", func() { s.Read(reading).CreateView(viewName(c.Name), c.Replace, false) })
	case c.Query != nil:
		s.Frame(c.Query).Write(w)
	case exists && !c.Replace:
		s.refuse(s.at(), "TABLE_OR_VIEW_ALREADY_EXISTS", vocab.Say("query.exists", vocab.Code(viewName(c.Name))))
	case w.Path != "":
		w.Format = reading.Format
		s.runner.Command("CreateDataSourceTableCommand", func() { s.catalog.register(w, s.Read(reading)) })
	default:
		empty := s.Local(c.Schema, nil)
		w.Mode = "overwrite"
		_, w, _ = s.intoTable(empty, w)
		s.save(w, sources.Sink{Schema: c.Schema}, nil, nil, 0, false)
		s.catalog.register(w, empty)
	}
}

func (s *Session) insert(c parser.Insert) {
	w, f, at := writingOf(c.Table, c.Storage), s.Frame(c.Query), s.at()
	if w.Mode, w.ByPosition, w.PartitionBy = "append", c.Table != nil, nil; c.Overwrite {
		w.Mode = "overwrite"
	}
	if t := s.catalog.tables[s.catalog.qualified(c.Table)]; c.Table != nil && t != nil && t.schema != nil && !f.IsOpen() && (c.Columns != nil || len(c.Static) > 0) {
		if c.Overwrite && len(c.Static) > 0 {
			s.refuse(at, "", vocab.Say("query.statement", vocab.Code("INSERT OVERWRITE … PARTITION")))
		}
		f = f.Then(logical.Project{}, s.insertedColumns(c, t, f.Plan().Output())...)
	}
	w.Format = cmp.Or(w.Format, "parquet")
	f.Write(w)
}

// insertedColumns gives a value for each column of a table: a stated one, one of the query's, or null.
func (s *Session) insertedColumns(c parser.Insert, t *table, given []*expr.Expr) []*expr.Expr {
	names := terms.Map(c.Columns, strings.ToLower)
	static := sources.Options(c.Static)
	for _, field := range t.schema {
		if c.Columns == nil && option(static, field.Name) == "" {
			names = append(names, strings.ToLower(field.Name))
		}
	}
	if len(names) != len(given) {
		s.refuse(s.at(), "INSERT_COLUMN_ARITY_MISMATCH", vocab.Say("query.insertWidth", vocab.Code(viewName(c.Table)), vocab.Number(len(names)), vocab.Number(len(given))))
	}
	return terms.Map(t.schema, func(field types.Field) *expr.Expr {
		if i := slices.Index(names, strings.ToLower(field.Name)); i >= 0 {
			return given[i]
		} else if value := option(static, field.Name); value != "" {
			return functions.Literal(s.at(), value, types.Of(types.String))
		}
		return functions.Literal(s.at(), nil, field.Type)
	})
}

func (s *Session) drop(c parser.Drop) {
	if s.DropView(c.Name) {
		return
	}
	name := s.catalog.qualified(c.Name)
	if t := s.catalog.tables[name]; t != nil && strings.HasPrefix(t.Path, warehouse+"/") {
		delete(s.unknownFolders, t.Path)
		s.host.Save(t.Path, nil, nil, true)
	} else if s.catalog.dropped[name] && !c.IfExists {
		s.refuse(s.at(), "TABLE_OR_VIEW_NOT_FOUND", vocab.Say("sql.no-table", vocab.Code(name)))
	}
	delete(s.catalog.tables, name)
	s.catalog.dropped[name] = true
}

// cacheTable fills the cache at once, by a count, unless it is lazy.
func (s *Session) cacheTable(c parser.Cache) {
	var f *Frame
	if c.Query != nil {
		f = s.defineView(c.Name, c.Query, false, false)
	} else {
		f = s.Table(c.Name)
	}
	if f.Persist(cmp.Or(strings.ToUpper(c.Level), DefaultLevel)); !c.Lazy {
		f.Count()
	}
}

func (s *Session) set(at vocab.Span, c parser.Set) *Frame {
	if c.Assigns {
		s.Set(c.Key, c.Value)
	}
	if text, known := s.Setting(c.Key); known {
		return s.texts("key value", []types.Value{c.Key, text})
	}
	return s.unknown(at, "SET")
}

func (s *Session) reset(name string) {
	if name == "" {
		s.runner.Settings = s.outcome.SQL()
	} else {
		s.Unset(name)
	}
}

func (s *Session) describe(at vocab.Span, c parser.Describe) *Frame {
	f := s.Frame(c.Plan)
	if f.IsOpen() || c.Extended || types.StructOf(f.Schema()).Holds(types.Unknown) {
		return s.unknown(at, "DESCRIBE")
	}
	return s.texts("col_name data_type comment", terms.Map(f.Schema(), func(field types.Field) []types.Value {
		return []types.Value{field.Name, field.Type.String(), nil}
	})...)
}
