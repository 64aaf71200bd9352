package functions

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"hash/crc32"

	"github.com/cespare/xxhash/v2"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

func hashes() []function {
	return []function{
		{"hash", sig("any, any... -> int!", hashable), withNulls(func(c *call) value { return int64(types.Hash(argumentTypes(c), c.args)) })},
		{"xxhash64", sig("any, any... -> bigint!", hashable), withNulls(func(c *call) value { return int64(xxHash(types.StructOf(argumentTypes(c)), c.args)) })},
		{"md5", sig("binary -> string"), strict(func(c *call) value { return digest(c, md5.New) })},
		{"sha1 sha", sig("binary -> string"), strict(func(c *call) value { return digest(c, sha1.New) })},
		{"sha2", sig("binary, int -> string?"), strict(sha2)},
		{"crc32", sig("binary -> bigint"), strict(func(c *call) value { return int64(crc32.ChecksumIEEE([]byte(c.text(0)))) })},
	}
}

func hashable(t *typing) {
	for i := range t.Args {
		t.need(!t.of(i).Holds(types.Map), i, "HASHABLE")
	}
}

func argumentTypes(c *call) types.Schema {
	return mapped(c.Args, func(arg *expr.Expr) types.Field { return types.Field{Type: arg.Type} })
}

func xxHash(t types.Type, v value) uint64 {
	sum := uint64(types.HashSeed)
	t.Feed(v, func(bytes []byte) {
		h := xxhash.NewWithSeed(sum)
		h.Write(bytes)
		sum = h.Sum64()
	})
	return sum
}

func digest(c *call, start func() hash.Hash) value {
	h := start()
	h.Write([]byte(c.text(0)))
	return hex.EncodeToString(h.Sum(nil))
}

func sha2(c *call) value {
	if start, ok := map[int]func() hash.Hash{0: sha256.New, 224: sha256.New224, 256: sha256.New, 384: sha512.New384, 512: sha512.New}[c.int(1)]; ok {
		return digest(c, start)
	}
	return nil
}
