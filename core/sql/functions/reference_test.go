package functions

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var update = flag.Bool("update", false, "rewrite docs/functions.md")

const referencePath = "../../../docs/functions.md"

const referenceIntroduction = `# Functions

These are the functions that Stagewalk computes in a query, under their names in SQL. Their types, nulls, casts, column names and errors
are those of Spark 4.1.2 with its default settings: ANSI mode is on, so an overflow or a malformed cast is an error, and the time zone is UTC.

Any other function of Spark's gives an unknown column, which ~show~ prints as ~?~. The plan and its stages still stand. These are unknown too:

- The current date and time, and ~rand~ or ~randn~ without a seed.
- A time zone that is a region, such as ~Asia/Tokyo~. A fixed offset such as ~+09:00~ is known.
- ~approx_count_distinct~ between about 400 and 2,500, at its default accuracy.
- ~window~ anywhere but in a key of a grouping.
- ~mode~ where values tie, ~collect_set~ of arrays or structs, and ~listagg~ with ~WITHIN GROUP~.
- The rarer letters of a date's pattern, and the rarer options of a few functions.

Powers, exponentials and angles can differ from Spark's in the last of their 16 or 17 digits. An error has Spark's class, and a shorter text.

This page is generated. To add to it, see [Adding a function](architecture.md#adding-a-function).

| Family | Functions, with other names for the same in brackets |
|---|---|
`

// internalNames are those under which the fronts call what has no name in SQL.
var internalNames = []string{"getitem", "withfield", "dropfields", "nthwindow"}

func referencePage() string {
	page := strings.ReplaceAll(referenceIntroduction, "~", "`")
	for _, family := range families() {
		var entries []string
		for _, f := range family.functions {
			names := mapped(strings.Fields(f.names), func(name string) string { return "`" + strings.ReplaceAll(name, "|", `\|`) + "`" })
			if len(names) > 1 {
				names[0] += " (" + list(names[1:]) + ")"
			}
			if !slices.Contains(internalNames, f.names) {
				entries = append(entries, names[0])
			}
		}
		page += fmt.Sprintf("| %s | %s |\n", family.title, list(entries))
	}
	return page
}

func TestTheReferenceIsUpToDate(t *testing.T) {
	if *update {
		if err := os.WriteFile(referencePath, []byte(referencePage()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	written, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(referencePage(), string(written)); diff != "" {
		t.Errorf("run go test ./core/sql/functions -update (-want +got):\n%s", diff)
	}
}

func TestNoNameIsInTwoRows(t *testing.T) {
	seen := map[string]bool{}
	for _, family := range append(families(), notModelled()...) {
		for _, f := range family.functions {
			for name := range strings.FieldsSeq(f.names) {
				if seen[name] {
					t.Errorf("%s is in two rows", name)
				}
				seen[name] = true
			}
		}
	}
}
