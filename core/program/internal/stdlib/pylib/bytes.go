package pylib

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"hash/crc32"
	"strings"
	"unicode/utf8"
)

// bytes is Python's type of that name.
type bytes string

func (bytes) TypeName() string          { return "bytes" }
func (b bytes) length() Value           { return Int(len(b)) }
func (b bytes) key() string             { return "b" + string(b) }
func (b bytes) hash(site) (int64, bool) { return hashOfBytes(string(b)), true }

func (b bytes) member(l *Dialect, name string) Value { return l.method(b, name, bytesMethods) }

func (b bytes) order(other Value) (int, bool) {
	c, ok := other.(bytes)
	return strings.Compare(string(b), string(c)), ok
}

func (b bytes) repr(s site) Value {
	s.spendOn(string(b))
	return Str("b" + quote(string(b.latin1()), func(r rune) bool { return ' ' <= r && r <= '~' }))
}

func (b bytes) iterate(s site) Value {
	items := make([]Value, len(b))
	for i := range items {
		items[i] = Int(b[i])
	}
	return s.list(items)
}

func (b bytes) index(s site, key Value) Value {
	if i, ok := key.(Int); ok && -len(b) <= int(i) && int(i) < len(b) {
		return Int(b[(int(i)+len(b))%len(b)])
	}
	return nil
}

// latin1 has a character for each byte.
func (b bytes) latin1() Str {
	runes := make([]rune, len(b))
	for i := range runes {
		runes[i] = rune(b[i])
	}
	return Str(runes)
}

// bytesOf undoes latin1, and leaves any other value as it is.
func bytesOf(v Value) Value {
	text, ok := v.(Str)
	if !ok {
		return v
	}
	var data []byte
	for _, r := range text {
		data = append(data, byte(r))
	}
	return bytes(data)
}

func textOrBytes(v Value) (string, bool) {
	switch v := v.(type) {
	case Str:
		return string(v), true
	case bytes:
		return string(v), true
	}
	return "", false
}

// like is text as a value of the type of model, which is a string or bytes.
func like(model Value, text string) Value {
	if _, ok := model.(bytes); ok {
		return bytes(text)
	}
	return Str(text)
}

// highestCode is the last character that each encoding has.
var highestCode = map[string]rune{"utf8": utf8.MaxRune, "ascii": 0x7f, "latin1": 0xff, "iso88591": 0xff}

func (c *call) encoding(i int) rune {
	return highestCode[strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(c.textOr(i, "utf8")))]
}

// mended applies a way of dealing with errors to the characters that are wrong. It returns nil if that would throw.
func mended(text, errors string, mark rune, wrong func(r rune) bool) Value {
	if errors != "ignore" && errors != "replace" && strings.ContainsFunc(text, wrong) {
		return nil
	}
	return Str(strings.Map(func(r rune) rune {
		if !wrong(r) {
			return r
		} else if errors == "ignore" {
			return -1
		}
		return mark
	}, text))
}

func encode(c *call, text string) Value {
	last := len(c.args) - 1
	switch highest := c.encoding(last - 1); highest {
	case 0:
		return nil
	case utf8.MaxRune:
		return bytes(text)
	default:
		if fitting := mended(text, c.text(last), '?', func(r rune) bool { return r > highest }); fitting != nil {
			return bytesOf(fitting)
		}
		return c.raiseWith("UnicodeEncodeError", &Unknown{})
	}
}

func decode(c *call, data bytes) (text Value) {
	last := len(c.args) - 1
	c.spendOn(string(data))
	switch highest := c.encoding(last - 1); {
	case highest == 0:
		return nil
	case highest != utf8.MaxRune:
		text = mended(string(data.latin1()), c.text(last), utf8.RuneError, func(r rune) bool { return r > highest })
	case utf8.ValidString(string(data)) || c.text(last) == "ignore":
		text = Str(strings.ToValidUTF8(string(data), ""))
	case c.text(last) == "replace":
		return nil
	}
	if text == nil {
		return c.raiseWith("UnicodeDecodeError", &Unknown{})
	}
	return text
}

var bytesMethods = table{
	"decode": pure("encoding:s? errors:s?", on(decode)),
	"hex":    pure("", on(func(_ *call, data bytes) Value { return Str(hex.EncodeToString([]byte(data))) })),
}

func newBytes(c *call) Value {
	if text, ok := c.args[0].(Str); ok && c.given(1) {
		return encode(c, string(text))
	}
	return nil
}

// A digest is a hash of hashlib's that was given all of its data at once.
type digest struct{ sum Value }

func (*digest) TypeName() string                       { return "_hashlib.HASH" }
func (*digest) repr(site) Value                        { return &Unknown{} }
func (d *digest) member(l *Dialect, name string) Value { return l.method(d, name, digestMethods) }
func (d *digest) lose()                                { d.sum = &Unknown{} }

var digestMethods = table{
	"digest":    plain("", on(func(_ *call, d *digest) Value { return d.sum })),
	"hexdigest": plain("", on(func(c *call, d *digest) Value { return c.Machine.Invoke(c.at, d.sum, "hex") })),
	"update":    changing("data /", func(*call) Value { return nil }),
}

func digesting(sum func(data []byte) []byte) *function {
	return pure("data /", func(c *call) Value {
		switch data := c.args[0].(type) {
		case Str:
			return c.raise("TypeError", "Strings must be encoded before hashing")
		case bytes:
			c.spendOn(string(data))
			return &digest{bytes(sum([]byte(data)))}
		}
		return nil
	})
}

var hashlibModule = table{
	"md5":    digesting(func(data []byte) []byte { sum := md5.Sum(data); return sum[:] }),
	"sha1":   digesting(func(data []byte) []byte { sum := sha1.Sum(data); return sum[:] }),
	"sha256": digesting(func(data []byte) []byte { sum := sha256.Sum256(data); return sum[:] }),
}

var zlibModule = table{
	"crc32": pure("data /", func(c *call) Value {
		if data, ok := c.args[0].(bytes); ok {
			c.spendOn(string(data))
			return Int(crc32.ChecksumIEEE([]byte(data)))
		}
		return nil
	}),
}
