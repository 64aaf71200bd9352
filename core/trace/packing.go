package trace

import (
	"fmt"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A packedValue is a Value without pointers: two numbers, or the halves of one.
type packedValue struct {
	kind      valueKind
	high, low int32
}

type valueKind uint8

const (
	nilKind valueKind = iota
	rddKind
	shuffleKind
	stageKind
	jobKind
	taskKind
	partitionKind
	rowKind
	operatorKind
	executorKind
	locationKind
	lineKind
	numberKind
	bytesKind
	durationKind
	textKind
	codeKind
	listKind
	messageKind
)

// A packer holds what does not fit in a packedValue: each distinct text, and the items of lists.
type packer struct {
	texts   []string
	numbers map[string]int32
	items   pages[packedValue]
}

// newPacker gives the empty text the number zero.
func newPacker() packer { return packer{texts: []string{""}, numbers: map[string]int32{"": 0}} }

func (p *packer) number(text string) int32 {
	number, known := p.numbers[text]
	if !known {
		number = int32(len(p.texts))
		p.numbers[text], p.texts = number, append(p.texts, text)
	}
	return number
}

func whole(kind valueKind, n int64) packedValue { return packedValue{kind, int32(n >> 32), int32(n)} }

func (p *packer) pack(value vocab.Value) packedValue {
	switch v := value.(type) {
	case vocab.RDD:
		return whole(rddKind, int64(v))
	case vocab.Shuffle:
		return whole(shuffleKind, int64(v))
	case vocab.Stage:
		return whole(stageKind, int64(v))
	case vocab.Job:
		return whole(jobKind, int64(v))
	case vocab.Task:
		return whole(taskKind, int64(v))
	case vocab.Partition:
		return packedValue{partitionKind, int32(v.RDD), int32(v.Index)}
	case vocab.Row:
		return packedValue{kind: rowKind, low: p.number(string(v))}
	case vocab.Operator:
		return packedValue{operatorKind, int32(v.Query), p.items.add(packedValue{high: int32(v.Plan), low: int32(v.Index)})}
	case vocab.Executor:
		return packedValue{kind: executorKind, low: p.number(string(v))}
	case vocab.Location:
		return packedValue{locationKind, p.number(v.Host), p.number(v.Executor)}
	case vocab.Line:
		return whole(lineKind, int64(v))
	case vocab.Number:
		return whole(numberKind, int64(v))
	case vocab.Bytes:
		return whole(bytesKind, int64(v))
	case vocab.Duration:
		return whole(durationKind, int64(v))
	case vocab.Text:
		return packedValue{kind: textKind, low: p.number(string(v))}
	case vocab.Code:
		return packedValue{kind: codeKind, low: p.number(string(v))}
	case vocab.List:
		items := p.packAll(v)
		return packedValue{listKind, items.first, items.count}
	case vocab.Message:
		args := p.packAll(v.Args)
		return packedValue{messageKind, p.number(v.Key), p.items.add(packedValue{listKind, args.first, args.count})}
	case nil:
		return packedValue{}
	}
	panic(fmt.Sprintf("a %T cannot be packed", value))
}

func (p *packer) unpack(v packedValue) vocab.Value {
	switch n := int64(v.high)<<32 | int64(uint32(v.low)); v.kind {
	case rddKind:
		return vocab.RDD(n)
	case shuffleKind:
		return vocab.Shuffle(n)
	case stageKind:
		return vocab.Stage(n)
	case jobKind:
		return vocab.Job(n)
	case taskKind:
		return vocab.Task(n)
	case partitionKind:
		return vocab.Partition{RDD: int(v.high), Index: int(v.low)}
	case rowKind:
		return vocab.Row(p.texts[n])
	case operatorKind:
		place := p.items.at(v.low)
		return vocab.Operator{Query: int(v.high), Plan: int(place.high), Index: int(place.low)}
	case executorKind:
		return vocab.Executor(p.texts[n])
	case locationKind:
		return vocab.Location{Host: p.texts[v.high], Executor: p.texts[v.low]}
	case lineKind:
		return vocab.Line(n)
	case numberKind:
		return vocab.Number(n)
	case bytesKind:
		return vocab.Bytes(n)
	case durationKind:
		return vocab.Duration(n)
	case textKind:
		return vocab.Text(p.texts[n])
	case codeKind:
		return vocab.Code(p.texts[n])
	case listKind:
		return vocab.List(p.unpackAll(packedList{v.high, v.low}))
	case messageKind:
		args := p.items.at(v.low)
		return vocab.Message{Key: p.texts[v.high], Args: p.unpackAll(packedList{args.high, args.low})}
	case nilKind:
		return nil
	}
	panic(fmt.Sprintf("kind %d cannot be unpacked", v.kind))
}

// A packedList is a run of a packer's items.
type packedList struct{ first, count int32 }

func (p *packer) packAll(values []vocab.Value) packedList {
	list := packedList{p.items.length, int32(len(values))}
	p.items.grow(list.count) // room comes first, since an item may have items of its own
	for i, value := range values {
		*p.items.at(list.first + int32(i)) = p.pack(value)
	}
	return list
}

func (p *packer) unpackAll(list packedList) []vocab.Value {
	if list.count == 0 {
		return nil
	}
	values := make([]vocab.Value, list.count)
	for i := range list.count {
		values[i] = p.unpack(*p.items.at(list.first + i))
	}
	return values
}
