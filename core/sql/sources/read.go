package sources

import (
	"compress/gzip"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// maxFileBytes bounds the memory that one file takes.
const maxFileBytes = 64 << 20

// unmodelledOptions change what is read in ways that are not followed.
var unmodelledOptions = strings.Fields(`allowcomments allowunquotedfieldnames allownumericleadingzeros allowunquotedcontrolchars
	allowbackslashescapinganycharacter prefersdecimal infertimestamp dropfieldifallnull timezone locale modifiedbefore modifiedafter basepath
	unescapedquotehandling`)

// content is a file's text, or the table in a Parquet file.
func (s *Source) content(file File) (string, *data.Gap) {
	if content, read := s.contents[file.Path]; read {
		return content, nil
	}
	for _, key := range unmodelledOptions {
		if !slices.Contains([]string{"", "false", "utc", "en-us"}, strings.ToLower(s.options[key])) {
			return "", notModelled(key)
		}
	}
	tooLarge := &data.Gap{Message: vocab.Say("rows.limit.ownFile", vocab.Code(file.Path), vocab.Bytes(maxFileBytes)), Limit: true}
	if file.Size > maxFileBytes {
		return "", tooLarge
	}
	content, err := s.files.Read(file.Path)
	switch extension := path.Ext(file.Path); {
	case err != nil:
	case s.Format == "parquet" && !strings.HasPrefix(content, tableMark):
		content, err = s.files.ReadParquet(file.Path)
	case extension == ".gz":
		content, err = unzipped(content)
	case slices.Contains([]string{".bz2", ".snappy", ".lz4", ".zst", ".deflate"}, extension):
		return "", notModelled(extension)
	}
	if err == data.ErrNoParquetReader {
		return "", &data.Gap{Message: vocab.Say("sources.noParquetReader", vocab.Code(file.Path))}
	} else if err != nil {
		return "", &data.Gap{Message: vocab.Say("rows.unreadable", vocab.Code(file.Path), vocab.Text(err.Error()))}
	} else if len(content) > maxFileBytes {
		return "", tooLarge
	}
	switch encoding := s.options.get("utf-8", "encoding", "charset"); strings.ToLower(strings.ReplaceAll(encoding, "-", "")) {
	case "utf8":
	case "iso88591", "latin1":
		content, _ = charmap.ISO8859_1.NewDecoder().String(content) // every byte is a character
	default:
		return "", notModelled(encoding)
	}
	s.contents[file.Path] = content
	return content, nil
}

func unzipped(content string) (string, error) {
	reader, err := gzip.NewReader(strings.NewReader(content))
	if err != nil {
		return "", err
	}
	bytes, err := io.ReadAll(io.LimitReader(reader, maxFileBytes+1))
	return string(bytes), err
}

// A record is a row as a format has read it.
type record struct {
	values []types.Value
	// source is the text of one that is malformed.
	source    string
	malformed bool
}

// Read gives the *types.Row of some pieces. The schema is from Infer or Given. A row holds just the wanted columns, which are indexes
// into it: as in Spark, a record is not malformed for a cell that is not wanted. The task gives up, at a place, on a file that is not known.
func (s *Source) Read(p data.Part, at vocab.Span, pieces []Piece, schema types.Schema, wanted []int) data.Rows {
	columns := schema[:len(schema)-len(s.Partitions)]
	corrupt := -1
	if s.Format == "csv" || s.Format == "json" {
		corrupt = indexOf(columns, s.options.corruptColumn())
	}
	needed := make([]bool, len(schema))
	for _, column := range wanted {
		needed[column] = true
	}
	format, mode := formatNamed(s.Format, s.options), strings.ToUpper(s.options["mode"])
	return func(yield func(data.Row) bool) {
		for _, piece := range pieces {
			more, partition := true, s.PartitionValues(piece.File, schema[len(columns):])
			format.records(p, s.part(p, at, piece), columns, needed, func(r record) bool {
				p.Allow(1)
				switch {
				case r.malformed && mode == "DROPMALFORMED":
					return true
				case r.malformed && mode == "FAILFAST":
					p.Throw("SparkException", "[FAILED_READ_FILE.NO_HINT] Encountered error while reading file file://"+s.files.Absolute(piece.Path)+
						". A record is malformed, and the mode is FAILFAST: "+r.source)
				case r.malformed && corrupt >= 0:
					r.values[corrupt] = r.source
				}
				more = yield(selected(append(r.values, partition...), wanted, at))
				return more
			})
			if !more {
				return
			}
		}
	}
}

func (o Options) corruptColumn() string { return o.get("_corrupt_record", "columnnameofcorruptrecord") }

// PartitionValues are a file's, in the types that the program may have stated.
func (s *Source) PartitionValues(file File, as types.Schema) []types.Value {
	values := slices.Clone(file.Partition)
	for i, v := range values {
		if found := s.Partitions[i].Type; v != nil && !found.Same(as[i].Type) {
			values[i] = as[i].Type.Parse(found.Text(v))
		}
	}
	return values
}

// part is the content that a piece stands for. A file that is read whole may be longer than it is on the disk.
func (s *Source) part(p data.Part, at vocab.Span, piece Piece) data.Split {
	content, gap := s.content(piece.File)
	if gap != nil {
		gap.At = at
		p.GiveUp(gap)
	}
	if piece.End == piece.Size {
		piece.End = max(piece.End, int64(len(content)))
	}
	return data.Split{Text: content, Start: int(piece.Start), End: int(piece.End)}
}

func selected(values []types.Value, wanted []int, at vocab.Span) *types.Row {
	row := &types.Row{Values: make([]types.Value, len(wanted))}
	for i, column := range wanted {
		if row.Values[i] = values[column]; types.GapIn(values[column]) != nil {
			row.Values[i] = &data.Gap{At: at, Message: types.GapIn(values[column]).Message}
		}
	}
	return row
}

// whole is all of a file's content.
func whole(content string) data.Split { return data.Split{Text: content, End: len(content)} }

// lines yields those of a part of a file. They end as the option lineSep says, or else as Hadoop has it.
func (o Options) lines(part data.Split, yield func(line string) bool) {
	separator := o["linesep"]
	if separator == "" || separator == "\n" {
		part.Lines(func(_ int, line string) bool { return yield(line) })
		return
	}
	start := 0
	for line := range strings.SplitSeq(strings.TrimSuffix(part.Text, separator), separator) {
		if (start > part.Start || part.Start == 0) && start <= part.End && !yield(data.Decode(line)) {
			return
		}
		start += len(line) + len(separator)
	}
}

// Amount is the bytes of some pieces, and about how many rows they hold. It parses none.
func (s *Source) Amount(pieces []Piece) (total data.Amount) {
	for _, piece := range pieces {
		content, _ := s.content(piece.File) // the task that reads it will tell why it cannot
		total.Bytes += piece.End - piece.Start
		if s.Format == "parquet" {
			total.Rows += int64(strings.Count(content, "\n")) * (piece.End - piece.Start) / max(piece.Size, 1)
		} else if piece.Start < int64(len(content)) {
			total.Rows += int64(strings.Count(content[piece.Start:min(piece.End, int64(len(content)))], "\n"))
		}
		if s.Format == "csv" && piece.Start == 0 && s.options.flag("header", false) {
			total.Rows = max(total.Rows-1, 0)
		}
	}
	return total
}
