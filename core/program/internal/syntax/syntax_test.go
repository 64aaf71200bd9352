package syntax

import (
	"testing"

	"github.com/stagewalk/stagewalk/core/vocab"
)

func TestSpan(t *testing.T) {
	src := NewSource("\uFEFFab\r\n名 c\rd\n")
	for _, want := range []vocab.Span{
		{Start: 4, End: 5, Line: 1, Column: 2},
		{Start: 11, End: 12, Line: 2, Column: 3},
		{Start: 13, End: 14, Line: 3, Column: 1},
		{Start: 15, End: 15, Line: 4, Column: 1},
	} {
		if got := src.Span(Range{want.Start, want.End}); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

func TestExcerptOfAnExcerpt(t *testing.T) {
	const text = "> f(“a”) // b"
	first := Cutter{From: whole(text)}
	first.Keep(Range{2, 4})
	first.Replace(Range{4, 7}, `"`)
	first.Keep(Range{7, 8})
	first.Replace(Range{8, 11}, `"`)
	first.Keep(Range{11, len(text)})
	second := Cutter{From: first.Excerpt()}
	second.Keep(Range{1, 6})

	excerpt := second.Excerpt()
	origin := excerpt.Origin(Range{1, 4})
	if excerpt.Text != `("a")` || text[origin.Start:origin.End] != "“a”" {
		t.Errorf("got %q, with its string from %v", excerpt.Text, origin)
	}
	if got := NewSource(text).WithCode(excerpt).Of(origin); got != `"a"` {
		t.Errorf("the string's code is %q", got)
	}
}
