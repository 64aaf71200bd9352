package spelling

import "testing"

func TestNearest(t *testing.T) {
	names := []string{"reduceByKey", "count", "counts", "map", "max", "a", "词频统计", "rdd1"}
	for typed, want := range map[string]string{
		"reduce_by_key": "reduceByKey",
		"reducByKy":     "reduceByKey",
		"cuont":         "count",
		"mpa":           "map",
		"mab":           "map",
		"词频统记":          "词频统计",
		"A":             "a",
		"b":             "",
		"collect":       "",
		"_":             "",
	} {
		if got := Nearest(typed, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", typed, got, want)
		}
	}
}
