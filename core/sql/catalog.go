package sql

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/analysis"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// A catalog is what a session knows by name. All names are in lower case.
type catalog struct {
	session *Session
	// views holds the plan of each: analysed if it is a frame's, and as written if it is SQL, which Spark analyses again at each use.
	views     map[string]*logical.Plan
	tables    map[string]*table
	functions map[string]*expr.UDF
	// dropped holds the names that are known to be of nothing. Any other may be a table that is not here.
	dropped, missing map[string]bool
	database         string
}

// A table is files that the catalog has a name and columns for. The schema is nil if those are not known.
type table struct {
	Writing
	schema types.Schema
	// readings are the sources of the plans that read it.
	readings []*physical.Files
}

const defaultDatabase, globalViews = "default", "global_temp"

func newCatalog(s *Session) catalog {
	return catalog{
		session: s, views: map[string]*logical.Plan{}, tables: map[string]*table{}, functions: map[string]*expr.UDF{},
		dropped: map[string]bool{}, missing: map[string]bool{}, database: defaultDatabase,
	}
}

func viewName(name []string) string { return strings.ToLower(strings.Join(name, ".")) }

// qualified gives one spelling for all the ways to name a table.
func (c *catalog) qualified(name []string) string {
	if len(name) == 1 {
		name = []string{c.database, name[0]}
	}
	return strings.TrimPrefix(strings.TrimPrefix(viewName(name), "spark_catalog."), defaultDatabase+".")
}

func (c *catalog) Function(name string) *expr.UDF  { return c.functions[name] }
func (c *catalog) Choose(guess analysis.Guess) int { return c.session.host.Choose(guess) }

// Table takes a name that it does not know for a table that is not here, unless it looks like a slip for a view.
func (c *catalog) Table(at vocab.Span, name []string) (*logical.Plan, []string) {
	s, full := c.session, c.qualified(name)
	if view := cmp.Or(c.views[viewName(name)], c.views[full]); view != nil {
		return view, nil
	} else if t := c.tables[full]; t != nil {
		return s.tableRelation(at, t), nil
	} else if format := strings.ToLower(name[0]); len(name) == 2 && (sources.Modelled(format) || format == "delta" || format == "orc") {
		return s.relation(at, Reading{Format: format, Paths: name[1:]}), nil
	}
	known := slices.Sorted(maps.Keys(c.views))
	near := spelling.Nearest(full, known)
	isSlip := near != "" && !c.missing[full] && !strings.ContainsAny(full+near, "0123456789_") && len(full) > 3
	if c.dropped[full] || isSlip || name[0] == globalViews {
		return nil, known
	}
	c.missing[full] = true
	return s.missingTable(at, full), nil
}

func (s *Session) tableRelation(at vocab.Span, t *table) *logical.Plan {
	files := s.openTable(at, t)
	t.readings = append(t.readings, files)
	return s.relationOf(at, files)
}

// refresh shows a table's new files to the frames that were made before they were written, and empties the caches of those.
func (s *Session) refresh(t *table) {
	for _, files := range t.readings {
		*files = *s.openTable(s.at(), t)
	}
	for _, entry := range s.cached {
		if reads(entry.plan, t.readings) {
			plan := s.analyzer.Settle(entry.plan)
			entry.cache = entry.cache.Renewed(s.runner.NewQuery(plan, plan))
		}
	}
}

func reads(p *logical.Plan, sources []*physical.Files) bool {
	relation, _ := p.Op.(logical.Relation)
	files, _ := relation.Source.(*physical.Files)
	subqueries := terms.Map(terms.Find(p.Exprs, terms.Is[expr.Subquery]), terms.PlanIn)
	return slices.Contains(sources, files) || slices.ContainsFunc(append(subqueries, p.Inputs...), func(p *logical.Plan) bool { return reads(p, sources) })
}

func (s *Session) openTable(at vocab.Span, t *table) *physical.Files {
	files := s.open(at, Reading{Format: t.Format, Paths: []string{t.Path}, Options: t.Options, Schema: t.schema})
	if t.Buckets > 0 && t.schema != nil {
		files.Buckets, files.BucketBy = t.Buckets, terms.Map(t.BucketBy, func(name string) int {
			return slices.IndexFunc(files.Schema, func(f types.Field) bool { return strings.EqualFold(f.Name, name) })
		})
	}
	return files
}

func (c *catalog) register(w Writing, f *Frame) {
	t := &table{Writing: w}
	if !f.IsOpen() {
		t.schema = asStored(f.Schema(), w.PartitionBy)
	}
	c.tables[c.qualified(w.Table)] = t
	delete(c.dropped, c.qualified(w.Table))
}

// Table is spark.table.
func (s *Session) Table(name []string) *Frame {
	return s.Frame(logical.New(s.at(), logical.Table{Parts: name}, nil))
}

// CreateView gives the frame a name for SQL. That of a global view is used after "global_temp.".
func (f *Frame) CreateView(name string, replace, global bool) {
	f.session.createView([]string{name}, f.plan, replace, global)
}

func (s *Session) createView(name []string, plan *logical.Plan, replace, global bool) {
	if global {
		name = append([]string{globalViews}, name...)
	}
	if s.catalog.views[viewName(name)] != nil && !replace {
		s.refuse(s.at(), "TEMP_TABLE_OR_VIEW_ALREADY_EXISTS", vocab.Say("query.exists", vocab.Code(viewName(name))))
	}
	s.catalog.views[viewName(name)] = plan
	delete(s.catalog.dropped, viewName(name))
}

// DropView also frees its cache. It reports whether there was such a view.
func (s *Session) DropView(name []string) bool {
	plan := s.catalog.views[viewName(name)]
	if plan != nil && plan.Analyzed {
		(&Frame{session: s, plan: plan}).Unpersist()
	}
	if delete(s.catalog.views, viewName(name)); plan != nil {
		s.catalog.dropped[viewName(name)] = !s.catalog.missing[viewName(name)]
	}
	return plan != nil
}

// Exists reports whether the program has made a view or a table of a name. If it has not, one may still be in a catalog that is not here.
func (s *Session) Exists(name []string) bool {
	return s.catalog.views[viewName(name)] != nil || s.catalog.tables[s.catalog.qualified(name)] != nil
}
