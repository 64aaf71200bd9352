package value

import "github.com/stagewalk/stagewalk/core/data"

const (
	headerBytes = 2 // of a text or a collection
	wordBytes   = 8
	// sizingEffort is about how many parts of one value are looked at. It bounds the work on one that holds itself.
	sizingEffort = 256
)

// Size is about how many bytes a value takes when serialised. That of a large collection comes from a sample of its items.
func Size(v Value) int64 { return sizeOf(v, sizingEffort) }

func sizeOf(v Value, effort int) int64 {
	switch v := Current(v).(type) {
	case None, Null, Bool:
		return 1
	case Char:
		return 2
	case Int, Float32:
		return 4
	case Str:
		return headerBytes + int64(len(v))
	case *BigInt:
		return headerBytes + int64(v.BitLen()/8)
	case *Seq:
		return sizeOfAll(v.Items, effort)
	case *Map:
		return sizeOfAll(v.Keys, effort/2) + sizeOfAll(v.Values, effort/2)
	case *Instance:
		return sizeOfAll(v.Fields, effort)
	case *data.Batch:
		return sizeOfAll(v.Rows, effort)
	case data.Addressed:
		return sizeOf(v.Row, effort)
	}
	return wordBytes
}

func sizeOfAll(items []Value, effort int) int64 {
	sampled := min(len(items), effort)
	if sampled == 0 {
		return headerBytes + int64(len(items))*wordBytes
	}
	var sum float64
	for i := range sampled {
		sum += float64(sizeOf(items[i*len(items)/sampled], (effort-1)/sampled))
	}
	const most = 1 << 40 // shared parts can make a small value stand for any size
	return headerBytes + int64(min(sum*float64(len(items))/float64(sampled), most))
}
