package pylib

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// Key throws for a value that cannot be hashed. That of a string is nearly always the string itself.
func (l *Dialect) Key(v Value) (string, bool) {
	if text, ok := v.(Str); ok && !strings.HasPrefix(string(text), "\x00") {
		l.Machine.Spend(len(text) / stdlib.BytesPerStep)
		return string(text), true
	}
	key := site{Dialect: l}.appendKey(make([]byte, 1, 32), v, 0)
	return string(key), key != nil
}

func appendCounted(key []byte, tag byte, text string) []byte {
	return append(binary.AppendUvarint(append(key, tag), uint64(len(text))), text...)
}

// appendKey returns nil if the key is not known.
func (s site) appendKey(key []byte, v Value, depth int) []byte {
	s.spend(1)
	if key == nil || depth > maxDepth || len(key) > s.MaxString() {
		return nil
	}
	switch v := value.Current(v).(type) {
	case *Unknown:
		return nil
	case Str:
		s.spendOn(string(v))
		return appendCounted(key, 's', string(v))
	case Int, Bool:
		n, _ := stdlib.Integer(v)
		return binary.AppendVarint(append(key, 'i'), n)
	case Float, *value.BigInt, *decimal:
		return appendNumberKey(key, v)
	case None:
		return append(key, 'n')
	case Range:
		return fmt.Appendf(key, "r%d,%d,%d,", v.Start, v.Step, v.Count)
	case Class:
		return appendCounted(key, 'c', v.ClassName())
	case posixPath, zone, console, singleton:
		return fmt.Appendf(key, "%T %v,", v, v)
	case keyed:
		return appendCounted(key, 'k', v.key())
	case *Seq:
		if v.Kind == value.Tuple {
			key = append(key, '(')
			for _, item := range v.Items {
				if key = s.appendKey(key, item, depth+1); key == nil {
					return nil
				}
			}
			return append(key, ')')
		} else if v.Class == "frozenset" {
			members := make([]string, len(v.Items))
			for i, item := range v.Items {
				members[i] = string(s.appendKey([]byte{}, item, depth+1))
			}
			slices.Sort(members)
			return appendCounted(key, 'f', strings.Join(members, ""))
		}
	case *Instance:
		if hash := s.ownHash(v); hash != nil {
			return s.appendOwnKey(key, v, hash)
		}
	}
	s.checkHashable(v)
	return fmt.Appendf(key, "p%p,", v)
}

// appendNumberKey gives equal numbers of different types one key. A NaN has none, since only its identity finds it.
func appendNumberKey(key []byte, v Value) []byte {
	x, exact := v.(Float)
	if !exact {
		ratio := ratioOf(v)
		if ratio.IsInt() && ratio.Num().IsInt64() {
			return binary.AppendVarint(append(key, 'i'), ratio.Num().Int64())
		}
		nearest, exact := ratio.Float64()
		if x = Float(nearest); !exact {
			return appendCounted(key, 'q', ratio.String())
		}
	}
	switch {
	case x != x:
		return nil
	case -(1<<63) <= x && x < 1<<63 && float64(x) == math.Trunc(float64(x)):
		return binary.AppendVarint(append(key, 'i'), int64(x))
	}
	return binary.BigEndian.AppendUint64(append(key, 'd'), math.Float64bits(float64(x)))
}

// ownHash is what an instance's __hash__ gives, or nil if it has only its identity.
func (s site) ownHash(instance *Instance) Value {
	hash := s.special(instance, "__hash__")
	if hash == (None{}) {
		s.raise("TypeError", "unhashable type: '%s'", instance.Class)
	}
	return hash
}

func (s site) appendOwnKey(key []byte, instance *Instance, hashed Value) []byte {
	if !isInteger(hashed) {
		return nil
	}
	hash, _ := s.hash(hashed, 0)
	place := 0
	for ; place < len(s.equals[hash]); place++ {
		if same, known := s.equal(s.equals[hash][place], instance, 1).(Bool); !known {
			return nil
		} else if same {
			break
		}
	}
	if place == len(s.equals[hash]) {
		s.equals[hash] = append(s.equals[hash], instance)
	}
	return appendCounted(key, 'o', strconv.FormatInt(hash, 36)+"."+strconv.Itoa(place))
}

func (s site) checkHashable(v Value) {
	switch v.(type) {
	case *Seq, *Map, *view:
		if name := TypeName(v); name != "ResultIterable" && name != "dict_values" {
			s.raise("TypeError", "unhashable type: '%s'", name)
		}
	}
}

// Hash is as with PYTHONHASHSEED=0, which Spark sets. It is not known where it depends on an address.
func (l *Dialect) Hash(v Value) (int64, bool) { return site{Dialect: l}.hash(v, 0) }

const (
	// modulus is the prime that numbers are reduced by, so that equal ones of different types have one hash.
	modulus      = 1<<61 - 1
	hashOfNone   = 0xfca86420
	hashOfBounds = 314159 // of infinity
)

func (s site) hash(v Value, depth int) (hash int64, known bool) {
	s.spend(1)
	switch v := value.Current(v).(type) {
	case Str:
		s.spendOn(string(v))
		return hashOfText(string(v)), true
	case Int, Bool:
		n, _ := stdlib.Integer(v)
		return notMinusOne(n % modulus), true
	case Float, *value.BigInt, *decimal:
		if x, _ := v.(Float); !isFinite(float64(x)) {
			return int64(math.Copysign(hashOfBounds, float64(x))), x == x
		}
		return hashOfRatio(ratioOf(v)), true
	case None:
		return hashOfNone, true
	case keyed:
		return v.hash(s)
	case *Seq:
		if v.Kind == value.Tuple || v.Class == "frozenset" {
			return s.hashOfItems(v, depth)
		}
	case *Instance:
		if hash := s.ownHash(v); isInteger(hash) {
			if n, small := stdlib.Integer(hash); small {
				return notMinusOne(n), true
			}
			return s.hash(hash, depth)
		}
	}
	s.checkHashable(value.Current(v))
	return 0, false
}

// notMinusOne avoids the hash that stands for an error.
func notMinusOne(hash int64) int64 {
	if hash == -1 {
		return -2
	}
	return hash
}

func hashOfRatio(ratio *big.Rat) int64 {
	prime := big.NewInt(modulus)
	hash := new(big.Int).ModInverse(ratio.Denom(), prime)
	return notMinusOne(hash.Rem(hash.Mul(hash, ratio.Num()), prime).Int64())
}

// hashOfItems mixes a tuple's in the manner of xxHash, and a frozen set's in any order.
func (s site) hashOfItems(seq *Seq, depth int) (int64, bool) {
	const prime1, prime2, prime5 = 11400714785074694791, 14029467366897019727, 2870177450012600261
	ordered, unordered, count := uint64(prime5), uint64(0), uint64(len(seq.Items))
	for _, item := range seq.Items {
		if depth > maxDepth {
			return 0, false
		}
		hash, known := s.hash(item, depth+1)
		if !known {
			return 0, false
		}
		h := uint64(hash)
		ordered = bits.RotateLeft64(ordered+h*prime2, 31) * prime1
		unordered ^= (h ^ 89869747 ^ h<<16) * 3644798167
	}
	if seq.Kind == value.Tuple {
		return int64(ordered + (count ^ prime5 ^ 3527539)), true
	}
	unordered ^= (count + 1) * 1927868237
	unordered ^= unordered>>11 ^ unordered>>25
	return int64(unordered*69069 + 907133923), true
}

// hashOfText hashes a string as Python stores it: in one, two or four bytes a character, by its widest.
func hashOfText(text string) int64 {
	if isASCII(text) {
		return hashOfBytes(text)
	}
	runes := []rune(text)
	width := 1
	for slices.Max(runes)>>(8*width) > 0 && width < 4 {
		width *= 2
	}
	stored := make([]byte, 0, len(runes)*width+4)
	for _, r := range runes {
		stored = binary.LittleEndian.AppendUint32(stored, uint32(r))[:len(stored)+width]
	}
	return hashOfBytes(string(stored))
}

// hashOfBytes is SipHash-1-3 with a key of zero.
func hashOfBytes(text string) int64 {
	if text == "" {
		return 0
	}
	var a, b, c, d uint64 = 0x736f6d6570736575, 0x646f72616e646f6d, 0x6c7967656e657261, 0x7465646279746573
	round := func() {
		a, c = a+b, c+d
		b, d = bits.RotateLeft64(b, 13)^a, bits.RotateLeft64(d, 16)^c
		a, c = bits.RotateLeft64(a, 32)+d, c+b
		b, d = bits.RotateLeft64(b, 17)^c, bits.RotateLeft64(d, 21)^a
		c = bits.RotateLeft64(c, 32)
	}
	for start := 0; start <= len(text); start += 8 {
		var block [8]byte
		if copy(block[:], text[start:]) < 8 {
			block[7] = byte(len(text))
		}
		word := binary.LittleEndian.Uint64(block[:])
		d ^= word
		round()
		a ^= word
	}
	c ^= 0xff
	for range 3 {
		round()
	}
	return notMinusOne(int64(a ^ b ^ c ^ d))
}
