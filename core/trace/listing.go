package trace

import (
	"strings"
)

// A Listing is the pseudocode of one stepped function.
type Listing struct {
	Owner  string // the class, such as DAGScheduler
	Name   string
	Params []string
	Lines  []ListingLine
}

// A ListingLine is one line of pseudocode. Steps stop only on lines that have a name.
type ListingLine struct {
	Name string
	Text string // with its indentation
}

// NewListing reads a signature such as "DAGScheduler.submitStage(stage)" and a body
// whose lines are "name | text". The name may be left out.
func NewListing(signature, body string) *Listing {
	name, params, _ := strings.Cut(strings.TrimSuffix(signature, ")"), "(")
	listing := &Listing{Name: name, Params: strings.Fields(strings.ReplaceAll(params, ",", " "))}
	if owner, method, ok := strings.Cut(name, "."); ok {
		listing.Owner, listing.Name = owner, method
	}
	for row := range strings.Lines(strings.TrimSpace(body)) {
		name, text, _ := strings.Cut(strings.TrimRight(row, "\n"), "| ")
		listing.Lines = append(listing.Lines, ListingLine{Name: strings.TrimSpace(name), Text: text})
	}
	return listing
}

// A mark is how code names a line: "pop", or "pop.again" for one of several
// things that the line can do. Each mark has its own message.
func lineOf(mark string) string {
	line, _, _ := strings.Cut(mark, ".")
	return line
}
