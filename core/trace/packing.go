package trace

// A packedValue is a Value without pointers: two numbers, or the halves of one.
type packedValue struct {
	kind      valueKind
	high, low int32
}

func (packedValue) value() {}

type valueKind uint8

const (
	nilKind valueKind = iota
	rddKind
	shuffleKind
	stageKind
	jobKind
	taskKind
	partitionKind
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
	// recent has the numbers of a few texts. Most are met again and again, and hashing is slow in a browser.
	recent [256]int32
	items  pages[packedValue]
}

// newPacker gives the empty text the number zero.
func newPacker() packer { return packer{texts: []string{""}, numbers: map[string]int32{}} }

func (p *packer) number(text string) int32 {
	if text == "" {
		return 0
	}
	recent := &p.recent[byte(len(text))*16+text[0]*5+text[len(text)-1]]
	if p.texts[*recent] == text {
		return *recent
	}
	number, known := p.numbers[text]
	if !known {
		number = int32(len(p.texts))
		p.numbers[text], p.texts = number, append(p.texts, text)
	}
	*recent = number
	return number
}

func whole(kind valueKind, n int64) packedValue { return packedValue{kind, int32(n >> 32), int32(n)} }

func (p *packer) pack(value Value) packedValue {
	switch v := value.(type) {
	case RDD:
		return whole(rddKind, int64(v))
	case Shuffle:
		return whole(shuffleKind, int64(v))
	case Stage:
		return whole(stageKind, int64(v))
	case Job:
		return whole(jobKind, int64(v))
	case Task:
		return whole(taskKind, int64(v))
	case Partition:
		return packedValue{partitionKind, int32(v.RDD), int32(v.Index)}
	case Executor:
		return packedValue{kind: executorKind, low: p.number(string(v))}
	case Location:
		return packedValue{locationKind, p.number(v.Host), p.number(v.Executor)}
	case Line:
		return whole(lineKind, int64(v))
	case Number:
		return whole(numberKind, int64(v))
	case Bytes:
		return whole(bytesKind, int64(v))
	case Duration:
		return whole(durationKind, int64(v))
	case Text:
		return packedValue{kind: textKind, low: p.number(string(v))}
	case Code:
		return packedValue{kind: codeKind, low: p.number(string(v))}
	case List:
		items := p.packAll(v)
		return packedValue{listKind, items.first, items.count}
	case Message:
		args := p.packAll(v.Args)
		return packedValue{messageKind, p.number(v.Key), p.items.add(packedValue{listKind, args.first, args.count})}
	case packedValue:
		return v
	case nil:
		return packedValue{}
	}
	panic("a kind of value cannot be packed")
}

func (p *packer) unpack(v packedValue) Value {
	switch n := int64(v.high)<<32 | int64(uint32(v.low)); v.kind {
	case rddKind:
		return RDD(n)
	case shuffleKind:
		return Shuffle(n)
	case stageKind:
		return Stage(n)
	case jobKind:
		return Job(n)
	case taskKind:
		return Task(n)
	case partitionKind:
		return Partition{int(v.high), int(v.low)}
	case executorKind:
		return Executor(p.texts[n])
	case locationKind:
		return Location{p.texts[v.high], p.texts[v.low]}
	case lineKind:
		return Line(n)
	case numberKind:
		return Number(n)
	case bytesKind:
		return Bytes(n)
	case durationKind:
		return Duration(n)
	case textKind:
		return Text(p.texts[n])
	case codeKind:
		return Code(p.texts[n])
	case listKind:
		return List(p.unpackAll(packedList{v.high, v.low}))
	case messageKind:
		args := p.items.at(v.low)
		return Message{p.texts[v.high], p.unpackAll(packedList{args.high, args.low})}
	}
	return nil
}

// A packedList is a run of a packer's items.
type packedList struct{ first, count int32 }

func (p *packer) packAll(values []Value) packedList {
	list := packedList{p.items.length, int32(len(values))}
	p.items.grow(list.count) // room comes first, since an item may have items of its own
	for i, value := range values {
		*p.items.at(list.first + int32(i)) = p.pack(value)
	}
	return list
}

func (p *packer) unpackAll(list packedList) []Value {
	if list.count == 0 {
		return nil
	}
	values := make([]Value, list.count)
	for i := range list.count {
		values[i] = p.unpack(*p.items.at(list.first + i))
	}
	return values
}
