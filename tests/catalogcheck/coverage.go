// Package catalogcheck checks, for tests, that listings, steps and catalogs fit one another.
package catalogcheck

import (
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// widestLine is how many characters of pseudocode fit the pane.
const widestLine = 44

// A Coverage collects the lines and messages that some runs have reached.
type Coverage struct {
	t        *testing.T
	catalogs []*messages.Catalog
	lines    map[line]bool
	keys     map[string]bool
}

type line struct {
	listing *trace.Listing
	name    string
}

// NewCoverage returns a coverage that reports to t.
func NewCoverage(t *testing.T) *Coverage {
	c := &Coverage{t: t, lines: map[line]bool{}, keys: map[string]bool{}}
	for _, language := range messages.Languages() {
		c.catalogs = append(c.catalogs, messages.Load(language))
	}
	return c
}

// Add takes in a run. Each kind of step must be on a line of its listing, and have a full sentence in each language.
func (c *Coverage) Add(steps *trace.Trace, h *history.History) {
	c.t.Helper()
	for i := range steps.Len() {
		step := steps.Step(i)
		listing, message := step.Frame.Listing, step.Message()
		if c.keys[message.Key] {
			continue
		}
		c.keys[message.Key], c.lines[line{listing, step.Line()}] = true, true
		if !slices.ContainsFunc(listing.Lines, func(l trace.ListingLine) bool { return l.Name == step.Line() }) {
			c.t.Errorf("%s is on no line of its listing", message.Key)
		}
		if len(step.Frame.Args) != len(listing.Params) {
			c.t.Errorf("%s is called with %d arguments, want %d", listing.Name, len(step.Frame.Args), len(listing.Params))
		}
		for _, catalog := range c.catalogs {
			if text := catalog.About(h).Text(message); !hasEveryKey(catalog, message) || strings.ContainsAny(text, "{}") {
				c.t.Errorf("%s has no full text in %s: %s", message.Key, catalog.Language, text)
			}
		}
	}
}

func hasEveryKey(catalog *messages.Catalog, value vocab.Value) bool {
	message, ok := value.(vocab.Message)
	return !ok || catalog.Has(message.Key) && !slices.ContainsFunc(message.Args, func(arg vocab.Value) bool { return !hasEveryKey(catalog, arg) })
}

// Require fails unless every named line of the listings was reached, and so was every
// message that the catalog file has for them, apart from the keys that are excused.
func (c *Coverage) Require(listings []*trace.Listing, catalogFile string, excused ...string) {
	c.t.Helper()
	functions := map[string]bool{}
	for _, listing := range listings {
		functions[listing.Name] = true
		for _, l := range listing.Lines {
			if l.Name != "" && !c.lines[line{listing, l.Name}] {
				c.t.Errorf("line %s of %s is never reached", l.Name, listing.Name)
			}
			if utf8.RuneCountInString(l.Text) > widestLine {
				c.t.Errorf("%q in %s is wider than %d", l.Text, listing.Name, widestLine)
			}
		}
	}
	catalog, err := os.ReadFile(catalogFile)
	if err != nil {
		c.t.Fatal(err)
	}
	for entry := range strings.Lines(string(catalog)) {
		key, _, _ := strings.Cut(entry, " = ")
		if function, _, _ := strings.Cut(key, "."); functions[function] && !c.keys[key] && !slices.Contains(excused, key) {
			c.t.Errorf("%s is never said", key)
		}
	}
}
