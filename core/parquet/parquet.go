// Package parquet reads real Parquet files. Its library is large, so the page loads it only when a program reads one.
package parquet

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// maxCells bounds the memory that a small, well compressed file can take.
const maxCells = 5_000_000

// Read gives a file's table, as the text that package sources reads.
func Read(content string) (text string, err error) {
	defer func() {
		if thrown := recover(); thrown != nil { // the library trusts some of what a file says
			err = fmt.Errorf("the Parquet file is damaged: %v", thrown)
		}
	}()
	file, err := parquet.OpenFile(strings.NewReader(content), int64(len(content)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return "", err
	}
	row, cells := group(file.Root(), 0, 0), int64(0)
	table := sources.Table{Columns: row.Type.Fields}
	for i, rows := range file.RowGroups() {
		chunks, size := file.Metadata().RowGroups[i].Columns, int64(0)
		for _, chunk := range chunks {
			cells, size = cells+chunk.MetaData.NumValues, size+chunk.MetaData.TotalCompressedSize
		}
		if cells > maxCells {
			return "", fmt.Errorf("it has more than %d values, which is the limit", maxCells)
		}
		start := cmp.Or(chunks[0].MetaData.DictionaryPageOffset, chunks[0].MetaData.DataPageOffset)
		values, err := readGroup(rows, row)
		if err != nil {
			return "", err
		}
		table.Groups = append(table.Groups, sources.RowGroup{Middle: start + size/2, Rows: values})
	}
	return table.String(), nil
}

func readGroup(group parquet.RowGroup, row reader) (values [][]types.Value, err error) {
	rows, batch := group.Rows(), make([]parquet.Row, 256)
	defer rows.Close()
	for err == nil {
		var count int
		count, err = rows.ReadRows(batch)
		for _, flat := range batch[:count] {
			var leaves [][]parquet.Value
			flat.Range(func(_ int, cells []parquet.Value) bool {
				leaves = append(leaves, cells)
				return true
			})
			values = append(values, row.read(leaves).([]types.Value))
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return values, err
}
