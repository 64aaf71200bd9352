package sources

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Sink is how a query's rows are written. Its Format must be Modelled.
type Sink struct {
	Format  string
	Options Options
	Schema  types.Schema
	// PartitionBy has the indexes of the columns that become folders.
	PartitionBy []int
}

// stored leaves out what becomes folders.
func stored[T any](s Sink, row []T) (kept []T) {
	for i, item := range row {
		if !slices.Contains(s.PartitionBy, i) {
			kept = append(kept, item)
		}
	}
	return kept
}

// Refusal says why Spark would not write these columns, or is nil.
func (s Sink) Refusal() *vocab.Message {
	columns := stored(s, s.Schema)
	for i, column := range columns {
		if column.Type.Kind != types.Unknown && !formatNamed(s.Format, nil).stores(column.Type) {
			return new(vocab.Say("sources.unsupportedType", vocab.Code(s.Format), vocab.Code(column.Name), vocab.Code(column.Type.SQL())))
		} else if indexOf(columns, column.Name) < i {
			return new(vocab.Say("sources.sameName", vocab.Code(column.Name)))
		}
	}
	if s.Format == "text" && len(columns) != 1 {
		return new(vocab.Say("sources.oneColumn", vocab.Number(len(columns))))
	}
	return nil
}

// Write gives the part files for the *types.Row of one task, by their paths within the folder. They are not known if a value is not.
// As in Spark, only the first task writes a file when it has no rows. The caller adds _SUCCESS. Nothing is compressed.
func (s Sink) Write(task int, rows []data.Row) (files []data.File, _ *data.Gap) {
	var folders []string
	if task == 0 && len(s.PartitionBy) == 0 {
		folders = []string{""}
	}
	within := map[string][][]types.Value{}
	for _, row := range rows {
		values := row.(*types.Row).Values
		if gap := types.GapIn(values...); gap != nil {
			return nil, gap
		}
		folder := s.folderOf(values)
		if within[folder] = append(within[folder], stored(s, values)); len(within[folder]) == 1 {
			folders = append(folders, folder)
		}
	}
	options := s.Options.lowered()
	most, _ := strconv.Atoi(options["maxrecordsperfile"])
	for _, folder := range slices.Compact(folders) {
		chunks := [][][]types.Value{within[folder]}
		if most > 0 && len(within[folder]) > most {
			chunks = slices.Collect(slices.Chunk(within[folder], most))
		}
		for i, chunk := range chunks {
			content, gap := formatNamed(s.Format, options).write(stored(s, s.Schema), chunk)
			if gap != nil {
				return nil, gap
			}
			name := fmt.Sprintf("part-%05d-c%03d.%s", task, i, strings.Replace(s.Format, "text", "txt", 1))
			files = append(files, data.File{Path: path.Join(folder, name), Content: content})
		}
	}
	return files, nil
}

func (s Sink) folderOf(values []types.Value) (folder string) {
	for _, i := range s.PartitionBy {
		text := nullFolder
		if values[i] != nil && values[i] != "" {
			text = escapedInPath(s.Schema[i].Type.Text(values[i]))
		}
		folder = path.Join(folder, escapedInPath(s.Schema[i].Name)+"="+text)
	}
	return folder
}

func escapedInPath(text string) string {
	var escaped []byte
	for _, b := range []byte(text) {
		if b < ' ' || strings.IndexByte("\"#%'*/:=?\\\x7f{[]^", b) >= 0 {
			escaped = fmt.Appendf(escaped, "%%%02X", b)
		} else {
			escaped = append(escaped, b)
		}
	}
	return string(escaped)
}
