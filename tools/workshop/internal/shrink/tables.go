package shrink

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
)

// This file reads the tables in which Go's runtime looks up a function. The layouts are those of
// package runtime, whose names are in brackets.

var le = binary.LittleEndian

const tablesMagic = "\xf1\xff\xff\xff\x00\x00\x01\x08"

// places says where the tables are in memory [moduledata].
type places struct {
	Header                                                   uint64
	Names, Units, Files, Series, Descriptions, FunctionIndex span
	Buckets                                                  uint64
	_                                                        [20]uint64
	Attachments, End                                         uint64
}

// A span is a slice in the program's memory.
type span struct{ Start, Length, _ uint64 }

// A record is the part of a function's description that has a fixed size [_func].
type record struct {
	Entry, Name, ArgumentsSize, DeferReturn uint32
	FrameSizes, Files, Lines, SeriesCount   uint32
	Unit, StartLine                         uint32
	Kind, Flags, _, AttachmentCount         uint8
}

// The series and attachments that the collector, stack copying and defer need. Stack traces alone read the others.
const (
	stackMapSeries = 1
	keptSeries     = 2

	inlineTree      = 3
	keptAttachments = 5

	noAttachment = ^uint32(0)
)

// A description is what the runtime must know about a function.
type description struct {
	record
	name string
	// These have a value for each program counter: the frame's size, and which map says where its pointers are.
	frameSizes, stackMaps series
	// attachments are the maps of pointers and the like, as offsets from places.Attachments [funcdata].
	attachments []uint32
}

func (d *description) isAssembly() bool { return d.Flags&4 != 0 }

// tables has a description of each function, in the linker's order.
type tables struct {
	places
	memory       []byte
	descriptions []description
}

func readTables(memory []byte) *tables {
	t := &tables{memory: memory, places: findPlaces(memory)}
	for i := range t.FunctionIndex.Length - 1 {
		at := le.Uint32(memory[t.FunctionIndex.Start+8*i+4:])
		t.descriptions = append(t.descriptions, t.describe(memory[t.Descriptions.Start+uint64(at):]))
	}
	return t
}

// findPlaces looks for the pointer to the tables' header, followed by the one to the names after that.
func findPlaces(memory []byte) (p places) {
	const headerSize = 72
	for header := 0; header+len(tablesMagic) <= len(memory); header += 8 {
		if string(memory[header:][:len(tablesMagic)]) != tablesMagic {
			continue
		}
		pointers := le.AppendUint64(le.AppendUint64(nil, uint64(header)), uint64(header+headerSize))
		if at := bytes.Index(memory, pointers); at >= 0 {
			read(memory[at:], &p)
			return p
		}
	}
	panic(errors.New("the runtime's tables are missing"))
}

func (t *tables) describe(from []byte) (d description) {
	from = read(from, &d.record)
	seriesAt := make([]uint32, d.SeriesCount)
	d.attachments = make([]uint32, d.AttachmentCount)
	read(read(from, seriesAt), d.attachments)

	name, _, _ := bytes.Cut(t.memory[t.Names.Start+uint64(d.Name):], []byte{0})
	d.name = string(name)
	d.frameSizes = t.series(d.FrameSizes)
	if len(seriesAt) > stackMapSeries {
		d.stackMaps = t.series(seriesAt[stackMapSeries])
	}
	return d
}

// read fills a value of a fixed size, and returns the bytes after it.
func read(from []byte, value any) []byte {
	size, err := binary.Decode(from, le, value)
	if err != nil {
		panic(err)
	}
	return from[size:]
}

// A series has a value for each program counter of a function [pcvalue]. The last stands for all greater ones.
type series []int64

func (s series) at(pc int) int64 { return s[min(pc, len(s)-1)] }

// series reads pairs of a change in value, from -1, and how long that holds. Offset 0 is no series.
func (t *tables) series(offset uint32) (s series) {
	r := reader{t.memory, int(t.Series.Start) + int(offset)}
	for value := int64(-1); offset > 0; {
		change, size := binary.Varint(r.bytes[r.at:])
		if r.at += size; change == 0 && s != nil {
			break
		}
		value += change
		s = append(s, slices.Repeat(series{value}, r.unsigned())...)
	}
	return s
}

// encode lets the last value hold for as long as a function can be, so that more series are equal.
func (s series) encode() []byte {
	var encoded []byte
	for previous := int64(-1); len(s) > 0; {
		length := slices.IndexFunc(s, func(value int64) bool { return value != s[0] })
		encoded = binary.AppendVarint(encoded, s[0]-previous)
		if length < 0 {
			return append(appendUnsigned(encoded, 1<<pcBits), 0)
		}
		encoded, previous, s = appendUnsigned(encoded, length), s[0], s[length:]
	}
	return nil
}

// renumber follows a function whose program counters now number the routine's landings.
func (d *description) renumber(r *routine) {
	counters := r.counters()
	d.DeferReturn = uint32(counters[r.recovery])
	d.frameSizes = series{0, r.frameSize()}
	if d.stackMaps == nil {
		return
	}
	// The runtime asks for the map just before a return address. Other landings repeat a neighbour's.
	var maps series
	for i, b := range r.blocks {
		if b.returnPC > 0 {
			maps = append(maps, slices.Repeat(series{d.stackMaps.at(b.returnPC - 1)}, counters[i]+1-len(maps))...)
		}
	}
	d.stackMaps = maps
}
