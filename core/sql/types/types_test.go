package types

import (
	"math"
	"testing"

	"github.com/shopspring/decimal"
)

func TestRowSize(t *testing.T) {
	text, whole := Of(String), Of(Integer)
	for _, c := range []struct {
		of    Type
		value Value
		// beyond is what it takes after the null bits and its own word.
		beyond int64
	}{
		{whole, int64(1), 0},
		{text, nil, 0},
		{text, "12345678", 8},
		{text, "123456789", 16},
		{DecimalOf(18, 2), decimal.Zero, 0},
		{DecimalOf(19, 2), nil, 16},
		{ArrayOf(whole, true), []Value{int64(1), nil, int64(3)}, 8 + 8 + 16},
		{ArrayOf(text, true), []Value{"a"}, 8 + 8 + 8 + 8},
		{StructOf(Schema{{Type: text}}), []Value{"a"}, 8 + 8 + 8},
		{MapOf(whole, whole, false), []Value{[]Value{int64(1), int64(2)}}, 8 + 2*(8+8+8)},
	} {
		if got := (Schema{{Type: c.of}}).RowSize([]Value{c.value}); got != 16+c.beyond {
			t.Errorf("%s %v takes %d bytes, want %d", c.of, c.value, got, 16+c.beyond)
		}
	}
}

// Each list is in ascending order, and the values within one item are equal.
func TestValuesShareAKeyJustIfTheyCompareEqual(t *testing.T) {
	for _, ascending := range [][][]Value{
		{{nil}, {math.Inf(-1)}, {0.0, math.Copysign(0, -1)}, {math.Inf(1)}, {math.NaN(), -math.NaN()}},
		{{nil}, {""}, {"-"}, {"Z"}, {"a"}, {"é"}},
		{{decimal.New(-1, 0)}, {decimal.New(15, -1), decimal.New(150, -2)}},
		{{nil}, {[]Value{}}, {[]Value{nil}}, {[]Value{"a", "bc"}}, {[]Value{"ab", "c"}}},
	} {
		for i, equals := range ascending {
			for j, others := range ascending {
				a, b := equals[0], others[len(others)-1]
				if Compare(a, b) != min(max(i-j, -1), 1) || (Key(a) == Key(b)) != (i == j) {
					t.Errorf("%v and %v compare as %d, with keys %q and %q", a, b, Compare(a, b), Key(a), Key(b))
				}
			}
		}
	}
}

func TestATreeStopsAtALevel(t *testing.T) {
	schema := Schema{{"tags", ArrayOf(ArrayOf(Of(String), true), false), true}}
	want := "root\n |-- tags: array (nullable = true)\n |    |-- element: array (containsNull = false)\n"
	if got := schema.Tree(2); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
