// Package sources reads and writes the files of a query: CSV, JSON, text and Parquet.
package sources

import (
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A format is one kind of file.
type format interface {
	// infer finds the columns of some files.
	infer(contents []string) (types.Schema, *data.Gap)
	// records reads a part of a file as some columns.
	records(p data.Part, part data.Split, columns types.Schema, needed []bool, yield func(record) bool)
	// write gives the content of a file.
	write(columns types.Schema, rows [][]types.Value) (string, *data.Gap)
	// stores reports whether a column may have a type.
	stores(t types.Type) bool
}

func formatNamed(name string, o Options) format {
	switch name {
	case "csv":
		return newCSV(o)
	case "json":
		return newJSON(o)
	case "text":
		return text{o}
	case "parquet":
		return parquet{}
	}
	return nil
}

// Modelled reports whether files of a format, named in lower case, can be read and written.
func Modelled(format string) bool { return formatNamed(format, nil) != nil }

// A Source is the files that one read names. The gaps that it gives have no place: that is the caller's to set.
type Source struct {
	Format string
	// Files are in the order of their paths.
	Files []File
	// Partitions are the columns that come from the names of folders, such as year=2024.
	Partitions types.Schema

	files    data.Files
	options  Options
	contents map[string]string
}

// A File has its values of the source's Partitions.
type File struct {
	data.Entry
	Partition []types.Value
}

// Open lists the files under some paths or patterns. It gives a gap if the format is not modelled, or one with a Path if that is missing.
func Open(files data.Files, format string, paths []string, options Options) (*Source, *data.Gap) {
	s := &Source{Format: format, files: files, options: options.lowered(), contents: map[string]string{}}
	var folders [][]string
	for _, name := range paths {
		matches := data.Glob(files, name)
		if len(matches) == 0 {
			return nil, &data.Gap{Message: vocab.Say("rows.missingFile", vocab.Code(name)), Path: name}
		}
		for _, match := range matches {
			s.walk(match, nil, func(file data.Entry, within []string) {
				s.Files, folders = append(s.Files, File{Entry: file}), append(folders, within)
			})
		}
	}
	if !Modelled(format) {
		return nil, notModelled(format)
	}
	s.discoverPartitions(folders)
	return s, nil
}

func notModelled(what string) *data.Gap {
	return &data.Gap{Message: vocab.Say("rows.notModelled", vocab.Code(what))}
}

// maxFolderDepth stops a walk that links lead in a circle.
const maxFolderDepth = 16

// walk enters only the folders of partitions, unless it is asked to enter all.
func (s *Source) walk(entry data.Entry, within []string, found func(file data.Entry, within []string)) {
	if !entry.Folder {
		if fits, _ := path.Match(s.options.get("*", "pathglobfilter"), path.Base(entry.Path)); fits {
			found(entry, within)
		}
		return
	}
	for _, child := range s.files.List(entry.Path) {
		switch name := path.Base(child.Path); {
		case name[0] == '.' || name[0] == '_' && !strings.Contains(name, "=") || strings.Count(child.Path, "/") > maxFolderDepth:
		case !child.Folder || s.options.flag("recursivefilelookup", false):
			s.walk(child, within, found)
		case strings.Contains(name, "="):
			s.walk(child, append(slices.Clip(within), name), found)
		}
	}
}

// nullFolder stands for null in the name of a partition's folder.
const nullFolder = "__HIVE_DEFAULT_PARTITION__"

func (s *Source) discoverPartitions(folders [][]string) {
	for level := 0; len(folders) > 0 && !slices.ContainsFunc(folders, func(within []string) bool { return len(within) <= level }); level++ {
		column, texts := types.Field{Type: types.Of(types.Null), Nullable: true}, make([]string, len(folders))
		for i, within := range folders {
			if column.Name, texts[i], _ = strings.Cut(within[level], "="); texts[i] == nullFolder {
				continue
			} else if unescaped, err := url.PathUnescape(texts[i]); err == nil {
				texts[i] = unescaped
			}
			column.Type = folderType(column.Type, texts[i])
		}
		s.Partitions = append(s.Partitions, column)
		for i, text := range texts {
			var v types.Value
			if text != nullFolder {
				v = column.Type.Parse(text)
			}
			s.Files[i].Partition = append(s.Files[i].Partition, v)
		}
	}
}

// folderType is what CSV would infer, but never a Boolean, and a moment only if it is written in full.
func folderType(soFar types.Type, text string) types.Type {
	t := newCSV(nil).widen(soFar, text)
	if t.Kind == types.Boolean || t.Kind == types.Timestamp && len(text) < len("2024-01-02") {
		return types.Of(types.String)
	}
	return t
}

// Bytes is the size of all the files.
func (s *Source) Bytes() (total int64) {
	for _, file := range s.Files {
		total += file.Size
	}
	return total
}

// AsText is the same files as lines, without the columns of their folders.
func (s *Source) AsText() *Source {
	text := &Source{Format: "text", files: s.files, options: Options{"encoding": s.options.get("utf-8", "encoding", "charset")}, contents: s.contents}
	for _, file := range s.Files {
		text.Files = append(text.Files, File{Entry: file.Entry})
	}
	return text
}

// Infer finds the columns: those in the files, and then the Partitions. It runs no job.
func (s *Source) Infer() (types.Schema, *data.Gap) {
	var contents []string
	for _, file := range s.inferenceOrder() {
		content, gap := s.content(file)
		if gap != nil {
			return nil, gap
		}
		contents = append(contents, content)
	}
	columns, gap := formatNamed(s.Format, s.options).infer(contents)
	return s.Given(columns), gap
}

// inferenceOrder starts with the file that the first task reads first, which is the largest. Of Parquet one file is enough.
func (s *Source) inferenceOrder() []File {
	switch s.Format {
	case "text":
		return nil
	case "parquet":
		if !s.options.flag("mergeschema", false) {
			return s.Files[:min(len(s.Files), 1)]
		}
		return s.Files
	}
	return slices.SortedStableFunc(slices.Values(s.Files), func(a, b File) int { return int(b.Size - a.Size) })
}

// Given is the columns of a source whose schema the program states. All are nullable, and the Partitions come last.
func (s *Source) Given(schema types.Schema) types.Schema {
	columns, partitions := types.StructOf(schema).AsNullable().Fields, slices.Clone(s.Partitions)
	for i, partition := range partitions {
		if at := indexOf(columns, partition.Name); at >= 0 {
			partitions[i].Type = columns[at].Type
			columns = slices.Delete(columns, at, at+1)
		}
	}
	return append(columns, partitions...)
}

func indexOf(columns types.Schema, name string) int {
	return slices.IndexFunc(columns, func(f types.Field) bool { return strings.EqualFold(f.Name, name) })
}

// Options are those of a reader or a writer. The case of a key does not matter.
type Options map[string]string

func (o Options) lowered() Options {
	lower := Options{}
	for _, key := range slices.Sorted(maps.Keys(o)) {
		lower[strings.ToLower(key)] = o[key]
	}
	return lower
}

// get is the value under the first of some keys that is there.
func (o Options) get(otherwise string, keys ...string) string {
	for _, key := range keys {
		if value, ok := o[key]; ok {
			return value
		}
	}
	return otherwise
}

func (o Options) flag(key string, otherwise bool) bool {
	value, ok := o[key]
	return strings.EqualFold(value, "true") || !ok && otherwise
}
