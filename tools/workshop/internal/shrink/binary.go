package shrink

import "encoding/binary"

// A reader reads WebAssembly's binary format. It panics past the end.
type reader struct {
	bytes []byte
	at    int
}

func (r *reader) done() bool { return r.at == len(r.bytes) }

func (r *reader) next(n int) []byte {
	r.at += n
	return r.bytes[r.at-n : r.at : r.at]
}

func (r *reader) byte() byte { return r.next(1)[0] }

func (r *reader) unsigned() int {
	n, size := binary.Uvarint(r.bytes[r.at:])
	r.at += size
	return int(n)
}

func (r *reader) signed() int64 {
	var n int64
	for shift := 7; ; shift += 7 {
		b := r.byte()
		n |= int64(b&0x7f) << (shift - 7)
		if b < 0x80 {
			spare := max(0, 64-shift)
			return n << spare >> spare
		}
	}
}

// sized reads bytes that follow their count.
func (r *reader) sized() []byte { return r.next(r.unsigned()) }

func appendUnsigned(to []byte, n int) []byte { return binary.AppendUvarint(to, uint64(n)) }

func appendSigned(to []byte, n int64) []byte {
	for ; n < -64 || n >= 64; n >>= 7 {
		to = append(to, byte(n)|0x80)
	}
	return append(to, byte(n)&0x7f)
}

func appendSized(to, content []byte) []byte {
	return append(appendUnsigned(to, len(content)), content...)
}

// appendEach appends the count of the items, and then each.
func appendEach[T any](to []byte, items []T, appendOne func([]byte, T) []byte) []byte {
	to = appendUnsigned(to, len(items))
	for _, item := range items {
		to = appendOne(to, item)
	}
	return to
}

// segmentStart reads the constant that says where a segment of data or of the table goes.
func (r *reader) segmentStart() instruction {
	r.byte() // its flags
	start := r.instruction()
	r.instruction() // end
	return start
}

func appendSegmentStart(to []byte, start instruction) []byte {
	const flags = 0
	return do(end).appendTo(start.appendTo(append(to, flags)))
}
