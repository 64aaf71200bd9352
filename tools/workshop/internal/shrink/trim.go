package shrink

import (
	"encoding/binary"
	"errors"
	"slices"
)

// anonymous is the name of every compiled function. It has the form of a method's, because the runtime
// takes a name apart to report a call through a nil pointer. It also knows some assembly by name.
const anonymous = "go.(*type).method"

// A trimmedRecord has the same size for every function, so the index of them can be computed.
type trimmedRecord struct {
	record
	Series      [keptSeries]uint32
	Attachments [keptAttachments]uint32
}

// A pool holds each distinct run of bytes once. Offset 0 means none.
type pool struct {
	bytes   []byte
	offsets map[string]uint32
}

func newPool() *pool { return &pool{[]byte{0}, map[string]uint32{"": 0}} }

func (p *pool) add(content []byte) uint32 {
	offset, known := p.offsets[string(content)]
	if !known {
		offset = uint32(len(p.bytes))
		p.offsets[string(content)], p.bytes = offset, append(p.bytes, content...)
	}
	return offset
}

// trim rewrites the tables in their places, without files, lines, inlined calls and most names.
// It leaves out the numbers that only count up, and returns a function that fills those in.
func (t *tables) trim() *function {
	names, allSeries, attachments := newPool(), newPool(), newPool()
	attachment := t.attachmentsByOffset()
	var records []trimmedRecord
	for _, d := range t.descriptions {
		if !d.isAssembly() {
			d.name = anonymous
		}
		r := trimmedRecord{record: record{
			Name: names.add([]byte(d.name + "\x00")), Kind: d.Kind, Flags: d.Flags,
			ArgumentsSize: d.ArgumentsSize, DeferReturn: d.DeferReturn, FrameSizes: allSeries.add(d.frameSizes.encode()),
			SeriesCount: keptSeries, AttachmentCount: keptAttachments,
		}}
		r.Series[stackMapSeries] = allSeries.add(d.stackMaps.encode())
		for i := range r.Attachments {
			r.Attachments[i] = noAttachment
			if i < len(d.attachments) && i != inlineTree && d.attachments[i] != noAttachment {
				r.Attachments[i] = attachments.add(attachment[d.attachments[i]])
			}
		}
		records = append(records, r)
	}

	// The index ends with the address after the last function, which stays.
	lastEntry := t.FunctionIndex.Start + 8*uint64(len(records))
	recordsStart := lastEntry + 8
	encoded, _ := binary.Append(nil, le, records)
	t.replace(t.Names.Start, t.Series.Start, names.bytes)
	t.replace(t.Series.Start, t.FunctionIndex.Start, allSeries.bytes)
	t.replace(t.FunctionIndex.Start, lastEntry, nil)
	t.replace(recordsStart, t.Attachments, encoded)
	t.replace(t.Attachments, t.End, attachments.bytes)
	return t.counter(int(recordsStart))
}

// attachmentsByOffset cuts the attachments apart. Each ends where the next starts.
func (t *tables) attachmentsByOffset() map[uint32][]byte {
	starts := []uint32{uint32(t.Buckets - t.Attachments)}
	for _, d := range t.descriptions {
		starts = append(starts, d.attachments...)
	}
	slices.Sort(starts)
	starts = slices.DeleteFunc(slices.Compact(starts), func(start uint32) bool { return start == noAttachment })
	cut := map[uint32][]byte{}
	for i, start := range starts[:len(starts)-1] {
		cut[start] = t.memory[t.Attachments:][start:starts[i+1]]
	}
	return cut
}

// replace puts content at the start of a part of memory, and zeros after it.
func (t *tables) replace(start, end uint64, content []byte) {
	part := t.memory[start:end]
	if len(content) > len(part) {
		panic(errors.New("a table has outgrown its place"))
	}
	clear(part[copy(part, content):])
}

// counter returns a function that writes, for each function, the numbers that follow from its place:
// its address in its record and in the index, where its record is, and where a search for it starts.
func (t *tables) counter(recordsStart int) *function {
	const (
		place = 0 // the only local
		// A function's addresses span 16 buckets of 20 bytes [findfuncbucket]. A search reads only the first.
		bucketsSize = 16 * 20
	)
	code := []instruction{do(loop, noResult)}
	count := func(table, stride, first, step int) {
		code = append(code,
			do(localGet, place), do(i32Const, stride), do(i32Mul),
			do(localGet, place), do(i32Const, step), do(i32Mul), do(i32Const, first), do(i32Add),
			do(i32Store, table))
	}
	recordSize, firstEntry := binary.Size(trimmedRecord{}), int(t.descriptions[0].Entry)
	count(recordsStart, recordSize, firstEntry, 1)
	count(int(t.FunctionIndex.Start), 8, firstEntry, 1)
	count(int(t.FunctionIndex.Start)+4, 8, recordsStart-int(t.Descriptions.Start), recordSize)
	count(int(t.Buckets), bucketsSize, 0, 1)
	return &function{locals: []byte{i32Type}, code: append(code,
		do(localGet, place), do(i32Const, 1), do(i32Add), do(localTee, place),
		do(i32Const, len(t.descriptions)), do(i32Sub), do(brIf, 0), do(end), do(end))}
}
