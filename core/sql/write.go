package sql

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Writing is what a DataFrameWriter has been told.
type Writing struct {
	// Format is in lower case. One that is not modelled, such as "delta" or "jdbc", runs its tasks and keeps nothing.
	Format string
	// Path is the folder, and Table the name for saveAsTable and insertInto. Either may be empty.
	Path  string
	Table []string
	// Mode is "overwrite", "append", "ignore", or anything else for an error if there is something already.
	Mode    string
	Options sources.Options
	// ByPosition is set for insertInto, which takes the table's own format and folders, and pays no heed to the columns' names.
	ByPosition            bool
	PartitionBy, BucketBy []string
	Buckets               int
}

// warehouse is the folder of the tables that are given no path.
const warehouse = "spark-warehouse"

// Write runs the query, and saves a file for each task.
func (f *Frame) Write(w Writing) {
	s := f.session
	exists := w.Path != "" && s.host.Occupied(w.Path)
	if w.Table != nil {
		f, w, exists = s.intoTable(f, w)
	}
	switch {
	case !exists || w.Mode == "overwrite" || w.Mode == "append":
	case w.Mode == "ignore":
		return
	case w.Table != nil:
		s.refuse(s.at(), "TABLE_OR_VIEW_ALREADY_EXISTS", vocab.Say("query.exists", vocab.Code(strings.Join(w.Table, "."))))
	default:
		s.refuse(s.at(), "PATH_ALREADY_EXISTS", vocab.Say("query.pathExists", vocab.Code(w.Path)))
	}
	folders, buckets := f.indexes(w.PartitionBy), f.indexes(w.BucketBy)
	sink := sources.Sink{Format: w.Format, Options: w.Options, Schema: f.Schema(), PartitionBy: folders}
	if sources.Modelled(w.Format) && !f.IsOpen() {
		if refusal := sink.Refusal(); refusal != nil {
			s.refuse(s.at(), "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE", *refusal)
		}
	}
	q := s.newQuery(f.Plan())
	q.Sink, q.SortedBy = sinkName(w), slices.Concat(folders, buckets)
	written, bytes := q.Write()
	if s.writes++; w.Path != "" {
		s.save(w, sink, buckets, written, bytes, f.IsOpen())
	}
	if w.Table != nil && (!exists || w.Mode == "overwrite" && !w.ByPosition) {
		s.catalog.register(w, f)
	} else if w.Table != nil {
		s.refresh(s.catalog.tables[s.catalog.qualified(w.Table)])
	}
}

func sinkName(w Writing) string {
	switch {
	case w.Format == "noop" && w.Mode == "overwrite":
		return "OverwriteByExpression"
	case w.Format == "noop":
		return "AppendData"
	case sources.Modelled(w.Format) || w.Format == "orc" || w.Format == "avro":
		return "InsertIntoHadoopFsRelationCommand"
	}
	return "SaveIntoDataSourceCommand"
}

// indexes finds columns by their names. A missing table gains those that it lacks.
func (f *Frame) indexes(names []string) (indexes []int) {
	columns := terms.Map(names, func(name string) *expr.Expr {
		return f.Column(expr.New(f.session.at(), expr.Name{Parts: []string{name}}))
	})
	for _, column := range columns {
		indexes = append(indexes, max(terms.Index(f.Plan().Output(), column), 0))
	}
	return indexes
}

// intoTable completes a Writing for a table, and fits the frame to one that is there.
func (s *Session) intoTable(f *Frame, w Writing) (_ *Frame, _ Writing, exists bool) {
	name := s.catalog.qualified(w.Table)
	t := s.catalog.tables[name]
	if t == nil || !w.ByPosition && w.Mode != "append" {
		w.Format, w.Path = cmp.Or(w.Format, "parquet"), cmp.Or(w.Path, path.Join(warehouse, strings.Replace(name, ".", ".db/", 1)))
		if t == nil && w.ByPosition {
			w.Path, w.Table = "", nil // the table is not here, and stays so
		}
		return f, w, t != nil
	}
	w.Format, w.Path, w.Options, w.PartitionBy, w.BucketBy, w.Buckets = t.Format, t.Path, t.Options, t.PartitionBy, t.BucketBy, t.Buckets
	if t.schema == nil || f.IsOpen() {
		return f, w, true
	}
	at, given := s.at(), f.Plan().Output()
	if len(given) != len(t.schema) {
		s.refuse(at, "INSERT_COLUMN_ARITY_MISMATCH", vocab.Say("query.insertWidth", vocab.Code(name), vocab.Number(len(t.schema)), vocab.Number(len(given))))
	}
	columns := make([]*expr.Expr, len(given))
	for i, field := range t.schema {
		if columns[i] = given[i]; !w.ByPosition {
			columns[i] = expr.New(at, expr.Name{Parts: []string{field.Name}})
		}
		if !field.Type.Holds(types.Unknown) {
			columns[i] = expr.New(at, expr.Cast{To: field.Type}, columns[i])
		}
		columns[i] = expr.New(at, expr.Alias{Name: field.Name}, columns[i])
	}
	return f.Then(logical.Project{}, columns...), w, true
}

// save hands the host the files, or says that they are not known.
func (s *Session) save(w Writing, sink sources.Sink, bucketBy []int, written []data.Partition, bytes int64, open bool) {
	folder, replace := data.CleanPath(w.Path), w.Mode == "overwrite"
	if s.rewrites[folder]++; replace {
		delete(s.unknownFolders, folder)
	}
	files, gap := []data.File{{Path: "_SUCCESS"}}, data.Gather(written).Gap
	mode, _ := s.Setting("spark.sql.sources.partitionOverwriteMode")
	if replace && w.PartitionBy != nil && s.host.Occupied(folder) && strings.EqualFold(cmp.Or(option(w.Options, "partitionOverwriteMode"), mode), "dynamic") {
		gap = &data.Gap{At: s.at(), Message: vocab.Say("rows.notModelled", vocab.Code("partitionOverwriteMode"))}
	}
	if earlier := s.unknownFolders[folder]; earlier != nil {
		gap, bytes = earlier.gap, bytes+earlier.bytes
	} else if !sources.Modelled(w.Format) {
		gap = cmp.Or(gap, &data.Gap{At: s.at(), Message: vocab.Say("rows.notModelled", vocab.Code(w.Format))})
	}
	for task := 0; task < len(written) && gap == nil; task++ {
		var own []data.File
		own, gap = taskFiles(sink, task, written[task].Rows, bucketBy, w.Buckets)
		for _, file := range own {
			if w.Mode == "append" { // Spark's names have a random part, so that no write meets another's files
				file.Path = path.Join(path.Dir(file.Path), strings.Replace(path.Base(file.Path), "-c", fmt.Sprintf("-w%03d-c", s.writes), 1))
			}
			files = append(files, file)
		}
	}
	if gap != nil {
		if files, s.unknownFolders[folder] = nil, (&unknownFolder{gap: gap, bytes: bytes}); !open {
			s.unknownFolders[folder].schema = asStored(sink.Schema, w.PartitionBy)
		}
	}
	s.host.Save(folder, files, gap, replace)
}

// asStored is the columns as they are read back: all may be null, and those of the folders come last.
func asStored(schema types.Schema, partitionBy []string) types.Schema {
	place := func(f types.Field) int {
		return slices.IndexFunc(partitionBy, func(name string) bool { return strings.EqualFold(name, f.Name) })
	}
	return slices.SortedStableFunc(slices.Values(types.StructOf(schema).AsNullable().Fields), func(a, b types.Field) int { return place(a) - place(b) })
}

// taskFiles are those of one task, which in a bucketed table writes some for each bucket.
func taskFiles(sink sources.Sink, task int, rows []data.Row, bucketBy []int, buckets int) (files []data.File, _ *data.Gap) {
	if buckets == 0 {
		return sink.Write(task, rows)
	}
	byBucket := map[int][]data.Row{}
	for _, row := range rows {
		key := terms.Map(bucketBy, func(i int) types.Value { return row.(*types.Row).Values[i] })
		if gap := types.GapIn(key...); gap != nil {
			return nil, gap
		}
		bucket := data.Modulo(int64(types.Hash(terms.Map(bucketBy, func(i int) types.Field { return sink.Schema[i] }), key)), buckets)
		byBucket[bucket] = append(byBucket[bucket], row)
	}
	for _, bucket := range slices.Sorted(maps.Keys(byBucket)) {
		own, gap := sink.Write(task, byBucket[bucket])
		if gap != nil {
			return nil, gap
		}
		for _, file := range own {
			files = append(files, data.File{Path: sources.InBucket(file.Path, bucket), Content: file.Content})
		}
	}
	return files, nil
}
