package sources_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/sqltest"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

const megabyte = 1 << 20

func TestReadingAgreesWithSpark(t *testing.T) {
	for _, c := range sqltest.Cases(t, "testdata/read.jsonl") {
		// Where one file is cut must not change its rows.
		for _, pieceBytes := range []int64{128 * megabyte, 7}[:3-min(len(c.Files), 2)] {
			columns, thrown := sqltest.Read(t, c.Files, c, pieceBytes)
			if diff := cmp.Diff(c.Columns, columns, cmpopts.EquateEmpty()); diff != "" || thrown != c.Thrown {
				t.Errorf("%q %v in pieces of %d: error %q, want %q%s (-want +got):\n%s", c.Files, c.Options, pieceBytes, thrown, c.Thrown, c.Refused, diff)
			}
		}
	}
}

func written(t *testing.T, sink sources.Sink, values [][]types.Value) []data.File {
	t.Helper()
	var rows []data.Row
	for _, row := range values {
		rows = append(rows, &types.Row{Values: row})
	}
	files, gap := sink.Write(0, rows)
	if gap != nil {
		t.Fatal(gap.Message)
	}
	return files
}

func TestWritingAgreesWithSpark(t *testing.T) {
	for _, c := range sqltest.Cases(t, "testdata/write.jsonl") {
		schema, rows := sqltest.Table(t, c.Query)
		sink := sources.Sink{Format: c.Format, Options: c.Options, Schema: schema}
		if refusal := sink.Refusal(); (refusal != nil) != (c.Refused != "") {
			t.Errorf("%s: refused with %v, and by Spark with %q", c.Query, refusal, c.Refused)
		} else if refusal == nil && written(t, sink, rows)[0].Content != c.Text {
			t.Errorf("%s %v: got\n%s\nwant\n%s", c.Format, c.Options, written(t, sink, rows)[0].Content, c.Text)
		}
	}
}

func TestParquetThatARunWritesIsReadBackWithoutAReader(t *testing.T) {
	schema, rows := sqltest.Table(t, `SELECT * FROM VALUES
		(1.1F, double('NaN'), -1.50, 'a\n"b', X'00FF', TIMESTAMP '2024-01-02 03:04:05.000006', map(1, array(DATE '2024-01-02', NULL)), struct(1Y), 'a/b'),
		(NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL) AS t(f, d, m, s, x, at, kv, r, folder)`)
	files := data.FolderOf(written(t, sources.Sink{Format: "parquet", Schema: schema, PartitionBy: []int{8}}, rows))
	got, _ := sqltest.Read(t, files, sqltest.Case{Format: "parquet"}, megabyte)
	if diff := cmp.Diff(sqltest.Columns(types.StructOf(schema).AsNullable().Fields, rows), got); diff != "" || len(files) != 2 {
		t.Errorf("%d files (-want +got):\n%s", len(files), diff)
	}
}

func TestWhatCannotBeReadSaysWhy(t *testing.T) {
	files := data.Folder{"a.parquet": "PAR1", "a.csv": "1", "a.csv.gz": "no", "a.csv.bz2": ""}
	for _, c := range []struct {
		format, path string
		options      sources.Options
		want         string
	}{
		{"csv", "b.csv", nil, "rows.missingFile"},
		{"orc", "a.csv", nil, "rows.notModelled"},
		{"csv", "a.csv.bz2", nil, "rows.notModelled"},
		{"csv", "a.csv", sources.Options{"Encoding": "UTF-16"}, "rows.notModelled"},
		{"csv", "a.csv.gz", nil, "rows.unreadable"},
		{"parquet", "a.parquet", nil, "sources.noParquetReader"},
	} {
		source, gap := sources.Open(files, c.format, []string{c.path}, c.options)
		if gap == nil {
			_, gap = source.Infer()
		}
		if gap == nil || gap.Message.Key != c.want {
			t.Errorf("%s as %s: got %v, want %s", c.path, c.format, gap, c.want)
		}
	}
}

// The numbers of partitions are real Spark's, on four cores.
func TestFilesAreSplitAsSparkSplitsThem(t *testing.T) {
	by := sources.Splitting{MaxPartitionBytes: 128 * megabyte, OpenCost: 4 * megabyte, MinPartitions: 4}
	for _, c := range []struct{ files, bytes, want int }{{1, 100, 1}, {1, 11*megabyte + megabyte/10, 3}, {3, 100, 3}, {40, 100, 4}} {
		files := slices.Repeat([]sources.File{{Entry: data.Entry{Size: int64(c.bytes)}}}, c.files)
		if got := len(by.Pack(files)); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}
