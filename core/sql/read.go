package sql

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/execute"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Reading is what a DataFrameReader has been told.
type Reading struct {
	// Format is in lower case. One that is not modelled, such as "delta" or "jdbc", is read as data that is not here.
	Format string
	// Paths may be patterns. A source without a path gives some other name for itself, such as that of its table.
	Paths   []string
	Options sources.Options
	// Schema is nil unless the program states it.
	Schema types.Schema
	// Gap is set if the program's paths or options are not known.
	Gap *data.Gap
}

// An unknownFolder was written with rows that are not known.
type unknownFolder struct {
	schema types.Schema
	gap    *data.Gap
	bytes  int64
}

// Read runs the jobs that list the files and find their columns.
func (s *Session) Read(r Reading) *Frame { return s.Frame(s.relation(s.at(), r)) }

// Missing is a frame of a table that is not here, or that the program uses and never defines.
func (s *Session) Missing(name string) *Frame { return s.Frame(s.missingTable(s.at(), name)) }

func (s *Session) missingTable(at vocab.Span, name string) *logical.Plan {
	files := s.sized(&physical.Files{Name: name, Key: name, Format: "parquet", Bytes: cluster.AssumedFileBytes, Assumed: true})
	files.Gap = &data.Gap{At: at, Message: vocab.Say("query.missingTable", vocab.Code(name))}
	return s.analyzer.OpenRelation(at, name, files)
}

// sized gives a source the size that the learner has chosen for it, if any.
func (s *Session) sized(files *physical.Files) *physical.Files {
	if bytes, chosen := s.outcome.Cluster.ChosenSizeOf(files.Name); chosen {
		files.Bytes, files.Assumed = bytes, true
	}
	return files
}

func (s *Session) relation(at vocab.Span, r Reading) *logical.Plan {
	files := s.open(at, r)
	if r.Schema == nil {
		s.inferenceJobs(at, r, files)
	}
	return s.relationOf(at, files)
}

func (s *Session) relationOf(at vocab.Span, files *physical.Files) *logical.Plan {
	if files.Schema == nil {
		return s.analyzer.OpenRelation(at, files.Name, files)
	}
	return logical.New(at, logical.Relation{Source: files}, s.analyzer.Columns(at, files.Schema))
}

// open finds the files, and their columns if it can.
func (s *Session) open(at vocab.Span, r Reading) *physical.Files {
	files := &physical.Files{Name: strings.Join(r.Paths, ", "), Format: r.Format, Gap: r.Gap, Bytes: cluster.AssumedFileBytes, Assumed: true}
	if r.Schema != nil {
		files.Schema = types.StructOf(r.Schema).AsNullable().Fields
	} else if r.Format == "text" {
		files.Schema = types.Schema{{Name: "value", Type: types.Of(types.String), Nullable: true}}
	}
	if r.Format == "jdbc" {
		partitions, _ := strconv.Atoi(option(r.Options, "numPartitions"))
		if files.Connections = 1; option(r.Options, "partitionColumn") != "" {
			files.Connections = max(partitions, 1)
		}
	}
	if folder := s.unknownFolders[data.CleanPath(files.Name)]; folder != nil {
		files.Gap, files.Bytes = folder.gap, max(folder.bytes, 1)
		if files.Schema == nil && r.Format != "csv" && r.Format != "json" {
			files.Schema = folder.schema
		}
	} else if files.Gap == nil {
		s.find(files, r)
	}
	if files.Gap != nil && r.Format != "parquet" && sources.Modelled(r.Format) {
		files.Connections = s.host.AssumePartitions(files.Name)
	}
	if files.Gap != nil && files.Gap.At.Line == 0 {
		placed := *files.Gap
		placed.At, files.Gap = at, &placed
	}
	files.Key = fmt.Sprint(files.Format, r.Paths, r.Options, files.Schema, s.rewrites[data.CleanPath(files.Name)])
	return s.sized(files)
}

func option(options sources.Options, name string) string {
	for _, key := range slices.Sorted(maps.Keys(options)) {
		if strings.EqualFold(key, name) {
			return options[key]
		}
	}
	return ""
}

func (s *Session) find(files *physical.Files, r Reading) {
	source, gap := sources.Open(s.host, r.Format, r.Paths, r.Options)
	if files.Gap = gap; gap != nil {
		return
	}
	s.listingJobs(r.Paths, source)
	files.Bytes, files.Assumed = source.Bytes(), false
	if r.Schema != nil {
		files.Source, files.Schema = source, source.Given(r.Schema)
	} else if schema, gap := source.Infer(); gap != nil {
		files.Gap = gap
	} else {
		files.Source, files.Schema = source, append(types.Schema{}, schema...)
	}
}

// mostListedByDriver is the most paths that the driver lists itself.
const mostListedByDriver = 32

// listingJobs lists in parallel if there are many paths, or many folders within one.
func (s *Session) listingJobs(paths []string, source *sources.Source) {
	var roots []data.Entry
	for _, name := range paths {
		roots = append(roots, data.Glob(s.host, name)...)
	}
	var list func(entries []data.Entry, levels int)
	list = func(entries []data.Entry, levels int) {
		if len(entries) > mostListedByDriver {
			s.chore(len(entries), rdd.ForListing)
			return
		}
		for _, entry := range entries {
			if entry.Folder && levels > 0 {
				list(terms.Where(s.host.List(entry.Path), func(child data.Entry) bool { return child.Folder }), levels-1)
			}
		}
	}
	list(roots, len(source.Partitions))
}

// chore runs a job whose tasks look at files and read no rows.
func (s *Session) chore(tasks int, purpose rdd.Purpose) {
	paths := s.sc.Parallelize(min(tasks, 10_000), rdd.FromOperator).Slices(data.Partition{})
	paths.Map("mapPartitions").Does(data.Unchanged).Run(purpose)
}

// inferenceJobs runs the jobs by which Spark finds the columns. The driver has worked those out already.
func (s *Session) inferenceJobs(at vocab.Span, r Reading, files *physical.Files) {
	switch r.Format {
	case "parquet", "orc":
		s.chore(1, rdd.ForSchema)
	case "csv", "json":
		lines := *files
		lines.Format, lines.Schema = "text", types.Schema{{Name: "value", Type: types.Of(types.String), Nullable: true}}
		if files.Source != nil {
			if lines.Source = files.Source.AsText(); len(lines.Source.Files) > mostListedByDriver {
				s.chore(len(lines.Source.Files), rdd.ForListing)
			}
		}
		text := s.Frame(s.relationOf(at, &lines))
		if r.Format == "json" {
			inExecution(text.internal().Unlisted()).Map("mapPartitions").Does(data.Unchanged).Run(rdd.ForSchema)
			return
		}
		first := text.Then(logical.Limit{Count: 1}).internal()
		first.Formats = true // it filters them, which takes an RDD just the same
		first.Collect(rdd.ForSchema)
		tokens := asObjects(text.internal().Unlisted()).Map("rdd").Does(data.Unchanged).Map("mapPartitions").Does(data.Unchanged)
		if strings.EqualFold(option(r.Options, "inferSchema"), "true") {
			tokens.Run(rdd.ForSchema)
		}
	}
}

func (f *Frame) internal() *execute.Query {
	q := f.session.runner.NewQuery(f.plan, f.plan)
	q.Internal = true
	return q
}
