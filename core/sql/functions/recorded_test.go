package functions_test

import (
	"math"
	"slices"
	"strconv"
	"testing"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/sqltest"
)

// notKnown has the recorded columns that are not modelled. They must be marked as unknown.
var notKnown = []string{"try_sum(i)", "try_avg(i)", "from_utc_timestamp(at, Asia/Tokyo)"}

// lastDigitDiffers has those for which Java does not give the nearest double, as Stagewalk does.
var lastDigitDiffers = []string{"POWER(2, d)", "SIN(d)"}

func nearlyEqual(a, b string) bool {
	x, _ := strconv.ParseFloat(a, 64)
	y, err := strconv.ParseFloat(b, 64)
	return a == b || err == nil && math.Nextafter(x, y) == y
}

func TestExpressionsAgreeWithSpark(t *testing.T) {
	for _, c := range sqltest.Cases(t, "testdata/*.jsonl") {
		plan, err := sqltest.Analyze("SELECT " + c.Select + " " + c.From)
		if err != nil || c.Refused != "" {
			if err == nil || c.Refused == "" {
				t.Errorf("%s: refused with %v, and by Spark with %q", c.Select, err, c.Refused)
			}
			continue
		}
		var columns [][]string
		thrown := sqltest.Task(func(p data.Part) { columns = sqltest.Columns(sqltest.Schema(plan), sqltest.Evaluate(p, plan)) })
		if thrown != c.Thrown || len(columns) != len(c.Columns) {
			t.Errorf("%s: %d columns and error %q, want %d and %q", c.Select, len(columns), thrown, len(c.Columns), c.Thrown)
			continue
		}
		for i, want := range c.Columns {
			name := plan.Output()[i].Name()
			if slices.Contains(notKnown, name) && slices.Contains(columns[i], "?") {
				continue
			} else if slices.Contains(lastDigitDiffers, name) && slices.EqualFunc(columns[i], want, nearlyEqual) {
				continue
			} else if !slices.Equal(columns[i], want) {
				t.Errorf("\n got %q\nwant %q", columns[i], want)
			}
		}
	}
}
