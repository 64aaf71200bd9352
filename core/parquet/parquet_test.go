package parquet

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/sqltest"
)

func content(t *testing.T, name string) string {
	t.Helper()
	bytes, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(bytes)
}

func TestFilesAreReadAsSparkReadsThem(t *testing.T) {
	for _, c := range sqltest.Cases(t, "testdata/files.jsonl") {
		files := data.WithParquet(data.Folder{c.File: content(t, c.File)}, Read)
		// However the file is cut, one piece reads each row group.
		for _, pieceBytes := range []int64{1 << 20, 500} {
			got, _ := sqltest.Read(t, files, sqltest.Case{Format: "parquet"}, pieceBytes)
			if diff := cmp.Diff(c.Columns, got); diff != "" {
				t.Errorf("%s (-want +got):\n%s", c.File, diff)
			}
		}
	}
}

func TestADamagedFileIsAnError(t *testing.T) {
	whole := content(t, "default.parquet")
	for _, damaged := range []string{"", "id,name\n1,Ada\n", whole[:len(whole)/2], whole[:4] + whole[400:]} {
		if _, err := Read(damaged); err == nil {
			t.Errorf("%d bytes were read without an error", len(damaged))
		}
	}
}
