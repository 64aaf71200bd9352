package shrink

import "bytes"

// gap is the shortest run of zeros that is left out of the data. The linker cuts around far
// shorter ones, and the addresses of its 100,000 pieces compress worse than the zeros do.
const gap = 1024

func decodeMemory(r *reader, segments int) []byte {
	var memory []byte
	for range segments {
		address, data := int(r.segmentStart().arg), r.sized()
		memory = append(memory, make([]byte, max(0, address+len(data)-len(memory)))...)
		copy(memory[address:], data)
	}
	return memory
}

func encodeMemory(memory []byte) []byte {
	var count int
	var segments []byte
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		data, after, _ := bytes.Cut(rest, make([]byte, gap))
		segments = appendSized(appendSegmentStart(segments, do(i32Const, len(memory)-len(rest))), data)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(appendUnsigned(nil, count), segments...)
}
