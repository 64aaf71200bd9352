//go:build js

package main

import (
	"errors"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/wasm/internal/dom"
)

// mostTableBytes bounds the tables that are kept.
const mostTableBytes = 64 << 20

// parquetReader returns a function that has a worker read a Parquet file. It keeps the answer, since every edit runs the program again.
func parquetReader() func(content string) (string, error) {
	type answer struct {
		table string
		err   error
	}
	answers, kept := map[string]answer{}, 0
	return func(content string) (string, error) {
		if known, ok := answers[content]; ok {
			return known.table, known.err
		}
		table, err := dom.ReadParquet(content)
		if errors.Is(err, dom.ErrUnreachable) {
			return "", data.ErrNoParquetReader
		}
		if kept += len(content) + len(table); kept > mostTableBytes {
			clear(answers)
			kept = len(content) + len(table)
		}
		answers[content] = answer{string(table), err}
		return string(table), err
	}
}
