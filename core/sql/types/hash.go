package types

import (
	"encoding/binary"
	"math"
	"math/big"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
)

// HashSeed starts the hashes of Spark SQL.
const HashSeed = 42

// Hash is the Murmur3 hash of a row's keys. Its remainder is the row's partition.
func Hash(keys Schema, values []Value) int32 {
	hash := uint32(HashSeed)
	StructOf(keys).Feed(values, func(bytes []byte) { hash = murmur(hash, bytes) })
	return int32(hash)
}

// murmur differs from the usual one in that each byte after the last whole word counts as a word.
func murmur(hash uint32, bytes []byte) uint32 {
	rest := bytes
	for ; len(rest) >= 4; rest = rest[4:] {
		hash = data.Mix(hash, binary.LittleEndian.Uint32(rest))
	}
	for _, b := range rest {
		hash = data.Mix(hash, uint32(int8(b)))
	}
	return data.FinishHash(hash, len(bytes))
}

// Feed gives the bytes that are hashed for each part of a value that is not null. Each hash seeds the next.
func (t Type) Feed(v Value, hash func(bytes []byte)) {
	word := func(n uint64, size int) { hash(binary.LittleEndian.AppendUint64(nil, n)[:max(size, 4)]) }
	switch v := v.(type) {
	case bool:
		word(uint64(bit(v)), 4)
	case int64:
		word(uint64(v), t.DefaultSize())
	case float64:
		if t.Kind == Float {
			word(uint64(math.Float32bits(float32(math.Float64frombits(doubleBits(v))))), 4)
		} else {
			word(doubleBits(v), 8)
		}
	case string:
		hash([]byte(v))
	case decimal.Decimal:
		if unscaled := v.Shift(int32(t.Scale)).BigInt(); t.Precision <= longDigits {
			word(uint64(unscaled.Int64()), 8)
		} else {
			hash(twosComplement(unscaled))
		}
	case []Value:
		for i, item := range v {
			t.Item(i).Feed(item, hash)
		}
	}
}

// twosComplement is Java's BigInteger.toByteArray.
func twosComplement(n *big.Int) []byte {
	if n.Sign() >= 0 {
		return n.FillBytes(make([]byte, n.BitLen()/8+1))
	}
	bytes := twosComplement(new(big.Int).Not(n))
	for i := range bytes {
		bytes[i] = ^bytes[i]
	}
	return bytes
}
