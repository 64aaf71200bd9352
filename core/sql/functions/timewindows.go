package functions

import "github.com/stagewalk/stagewalk/core/sql/types"

// spanOfTime types a window of time, unless its first argument is no time.
func spanOfTime(t *typing) {
	if kind := t.of(0).Kind; kind == types.String || kind == types.Date {
		t.cast(0, types.Of(types.Timestamp))
	}
	if moment := t.of(0); moment.Kind == types.Timestamp {
		t.Type = types.StructOf(types.Schema{{Name: "start", Type: moment, Nullable: true}, {Name: "end", Type: moment, Nullable: true}})
		t.Nullable = false
	}
}

// nthWindow takes a time, a duration, a slide, an offset and a number n. It counts n back from the last window that has begun,
// and is null if that one is over.
func nthWindow(c *call) value {
	moment, duration, slide := c.whole(0), c.whole(1), c.whole(2)
	start := moment - ((moment-c.whole(3))%slide+slide)%slide - c.whole(4)*slide
	if moment >= start+duration {
		return nil
	}
	return []value{start, start + duration}
}
