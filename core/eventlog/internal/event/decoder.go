package event

import (
	"iter"
	"strings"

	"github.com/go-faster/jx"
)

const (
	// longestText bounds what is kept of any text. Stack traces and plans are far longer.
	longestText = 4096
	// mostShared bounds the table of texts that are stored only once.
	mostShared = 1 << 14
)

// A Decoder reads lines. After a failure its methods return zero values, so only Decode checks for one.
type Decoder struct {
	json   jx.Decoder
	err    error
	shared map[string]string
	// These are reused, for one text and for one abridged line.
	buffer, short []byte
}

// ready reports whether there is a value to read. It takes null for an absent one.
func (d *Decoder) ready() bool {
	if d.err == nil && d.json.Next() == jx.Null {
		d.err = d.json.Null()
		return false
	}
	return d.err == nil
}

// fields yields an object's keys. The caller must read or skip each value.
func (d *Decoder) fields() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		if !d.ready() {
			return
		}
		var object jx.ObjIter
		object, d.err = d.json.ObjIter()
		for d.err == nil && object.Next() {
			if !yield(object.Key()) {
				return
			}
		}
		if d.err == nil {
			d.err = object.Err()
		}
	}
}

// only reads one field of an object, and skips the others.
func (d *Decoder) only(name string, read func()) {
	for key := range d.fields() {
		if string(key) == name {
			read()
		} else {
			d.skip()
		}
	}
}

// each has read called for every item of an array.
func (d *Decoder) each(read func()) {
	if d.ready() {
		d.err = d.json.Arr(func(*jx.Decoder) error {
			read()
			return d.err
		})
	}
}

func list[T any](d *Decoder, item func() T) (items []T) {
	d.each(func() { items = append(items, item()) })
	return items
}

func (d *Decoder) skip() {
	if d.err == nil {
		d.err = d.json.Skip()
	}
}

func (d *Decoder) long() (n int64) {
	if d.ready() {
		n, d.err = d.json.Int64()
	}
	return n
}

func (d *Decoder) int() int { return int(d.long()) }

func (d *Decoder) bool() (b bool) {
	if d.ready() {
		b, d.err = d.json.Bool()
	}
	return b
}

func (d *Decoder) float() (x float64) {
	if d.ready() {
		x, d.err = d.json.Float64()
	}
	return x
}

// wholeText is for a text that is not kept as it is.
func (d *Decoder) wholeText() string {
	if !d.ready() {
		return ""
	}
	d.buffer, d.err = d.json.StrAppend(d.buffer[:0])
	return strings.ToValidUTF8(string(d.buffer), "\uFFFD")
}

func (d *Decoder) text() string {
	if !d.ready() {
		return ""
	}
	d.buffer, d.err = d.json.StrAppend(d.buffer[:0])
	raw := d.buffer[:min(len(d.buffer), longestText)]
	if text, known := d.shared[string(raw)]; known {
		return text
	}
	if d.shared == nil || len(d.shared) == mostShared {
		d.shared = map[string]string{}
	}
	text := strings.ToValidUTF8(string(raw), "\uFFFD")
	d.shared[text] = text
	return text
}
