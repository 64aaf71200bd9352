package scalalib

import (
	"math"
	"slices"
	"strconv"
	"unicode/utf16"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Hash is hashCode. It is not known where that is an address, as for an Array.
func (d *Dialect) Hash(v Value) (int64, bool) {
	hash, known := d.hashCode(v, 0)
	return int64(hash), known
}

func (d *Dialect) hashCode(v Value, depth int) (int32, bool) {
	switch v := value.Current(v).(type) {
	case Str:
		d.machine.Spend(len(v) / stdlib.BytesPerStep)
		return hashOfText(string(v)), true
	case Int, Char:
		return int32(wholeOf(v)), true
	case Long:
		return hashOfLong(int64(v)), true
	case Double:
		if v != v {
			return 0x7ff80000, true
		}
		return hashOfLong(int64(math.Float64bits(float64(v)))), true
	case Float:
		if v != v {
			return 0x7fc00000, true
		}
		return int32(math.Float32bits(float32(v))), true
	case Bool:
		if v {
			return 1231, true
		}
		return 1237, true
	case Unit, Null:
		return 0, true
	case *BigInt:
		return d.hashOfBigInt(v)
	case *decimal:
		if v.stripped(0).scale <= 0 {
			hash, _ := d.hashOfBigInt(bigOf(v))
			return hash, !v.java
		}
		hash, _ := d.hashHash(Double(doubleOf(v)), depth)
		return hash, !v.java && d.arithmetic("==", v, Double(doubleOf(v))) == Bool(true)
	case *Seq, *Map, Range:
		return d.hashOfCollection(v, depth+1)
	case *value.Instance:
		return d.hashOfInstance(v, depth+1)
	case interface{ hash() (int32, bool) }:
		return v.hash()
	}
	return 0, false
}

// hashHash is ##, which agrees for numbers that are equal.
func (d *Dialect) hashHash(v Value, depth int) (int32, bool) {
	if own := rankOf(v); own >= longRank && own <= doubleRank {
		for _, narrower := range []rank{intRank, longRank, floatRank} {
			if n := converted(v, narrower); converted(n, own) == v {
				return d.hashCode(n, depth)
			}
		}
	}
	return d.hashCode(v, depth)
}

func hashOfText(text string) (hash int32) {
	for _, r := range text {
		if r > math.MaxUint16 {
			high, low := utf16.EncodeRune(r)
			hash, r = 31*hash+high, low
		}
		hash = 31*hash + r
	}
	return hash
}

func hashOfLong(n int64) int32 { return int32(n ^ n>>32) }

func (d *Dialect) hashOfBigInt(n *BigInt) (hash int32, known bool) {
	if n.IsInt64() {
		return d.hashHash(Long(n.Int64()), 0)
	}
	for word := range slices.Chunk(n.FillBytes(make([]byte, (n.BitLen()+31)/32*4)), 4) {
		hash = 31*hash + int32(word[0])<<24 + int32(word[1])<<16 + int32(word[2])<<8 + int32(word[3])
	}
	return hash * int32(n.Sign()), true
}

func (d *Dialect) hashOfInstance(instance *value.Instance, depth int) (int32, bool) {
	if d.program.Defines(instance, "hashCode") {
		hash, known := d.machine.Invoke(here, instance, "hashCode").(Int)
		return int32(hash), known
	}
	if instance.Case {
		return d.hashOfProduct(instance.Class, d.program.Fields(instance), depth)
	}
	id, known := d.enumID(instance).(Int)
	return int32(id), known
}

func (d *Dialect) hashOfProduct(name string, fields []Value, depth int) (int32, bool) {
	if len(fields) == 0 {
		return hashOfText(name), true
	}
	const productSeed = 0xcafebabe
	hash := data.Mix(productSeed, uint32(hashOfText(name)))
	known := d.eachHash(fields, depth, func(field uint32) { hash = data.Mix(hash, field) })
	return int32(data.FinishHash(hash, len(fields))), known
}

func (d *Dialect) eachHash(items []Value, depth int, use func(hash uint32)) (known bool) {
	d.machine.Spend(len(items))
	for _, item := range items {
		if depth > maxDepth {
			return false
		}
		hash, known := d.hashHash(item, depth)
		if use(uint32(hash)); !known {
			return false
		}
	}
	return true
}

func (d *Dialect) hashOfCollection(v Value, depth int) (int32, bool) {
	switch seq, _ := v.(*Seq); {
	case value.KindOf(v) == value.Tuple && len(seq.Items) == 2:
		return d.hashOfProduct("Tuple2", seq.Items, depth)
	case value.KindOf(v) == value.Tuple || value.KindOf(v) == value.Option:
		return d.hashOfProduct(productName(seq), seq.Items, depth)
	case value.KindOf(v) == value.Set:
		return d.hashOfUnordered("Set", seq.Items, depth)
	}
	if dict, ok := v.(*Map); ok {
		hash, known := d.hashOfUnordered("Map", stdlib.Entries(dict), depth)
		return hash, known && !classes[dict.Class].java
	}
	items, known := d.shared.Items(v)
	if name := classOf(v); !known || name == "Array" || name == "PriorityQueue" || name == "Iterable" || name == unsure || classes[name].java {
		return 0, false
	}
	// Items whose hashes are evenly spaced hash as a range does, so that a range need not be counted out.
	seed := uint32(hashOfText("Seq"))
	hash, count, even := seed, 0, true
	var first, step, last uint32
	known = d.eachHash(items, depth, func(item uint32) {
		switch count++; count {
		case 1:
			first = item
		case 2:
			step = item - last
		}
		hash, even, last = data.Mix(hash, item), even && (count == 1 || item-last == step), item
	})
	if even && count > 1 && step != 0 {
		return int32(data.FinishHash(data.Mix(data.Mix(data.Mix(seed, first), step), last), 0)), known
	}
	return int32(data.FinishHash(hash, count)), known
}

func productName(seq *Seq) string {
	switch {
	case seq.Kind == value.Tuple:
		return "Tuple" + strconv.Itoa(len(seq.Items))
	case len(seq.Items) == 0:
		return "None"
	}
	return "Some"
}

func (d *Dialect) hashOfUnordered(seed string, items []Value, depth int) (int32, bool) {
	sum, mixed, product := uint32(0), uint32(0), uint32(1)
	known := d.eachHash(items, depth, func(hash uint32) { sum, mixed, product = sum+hash, mixed^hash, product*(hash|1) })
	return int32(data.FinishHash(data.MixLast(data.Mix(data.Mix(uint32(hashOfText(seed)), sum), mixed), product), len(items))), known
}
