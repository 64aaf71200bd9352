package edit

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
)

// A text remembers where each of its bytes stood before the edit, so a site can be found again.
type text struct {
	bytes   string
	origins []int
}

// The origins of bytes that the edit wrote.
const (
	written = -1
	newSite = -2 // the first of the call that it added
)

func literal(s string) text { return text{s, slices.Repeat([]int{written}, len(s))} }

func concat(parts ...text) (all text) {
	var bytes strings.Builder
	for _, part := range parts {
		bytes.WriteString(part.bytes)
		all.origins = append(all.origins, part.origins...)
	}
	all.bytes = bytes.String()
	return all
}

func (t text) between(start, end int) text { return text{t.bytes[start:end], t.origins[start:end]} }

func (t text) of(n syntax.Node) text { return t.between(n.Where().Start, n.Where().End) }

// A splice replaces a stretch of the text, which may be empty.
type splice struct {
	start, end int
	with       text
}

func replace(n syntax.Node, with string) splice {
	return splice{n.Where().Start, n.Where().End, literal(with)}
}

func insert(at int, with ...text) splice { return splice{at, at, concat(with...)} }

// apply makes splices all at once. One that lies inside another is dropped.
func (p *Program) apply(splices ...splice) *Program {
	slices.SortStableFunc(splices, func(a, b splice) int { return a.start - b.start })
	var parts []text
	done := 0
	for _, s := range splices {
		if s.start >= done {
			parts, done = append(parts, p.between(done, s.start), s.with), s.end
		}
	}
	return p.with(concat(append(parts, p.between(done, len(p.bytes)))...))
}
