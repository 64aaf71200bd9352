package pylib

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

const (
	// maxBits is the size of the largest integer that is kept.
	maxBits = 1 << 18
	// maxDigits is Python's own limit on the conversion of an integer to and from text.
	maxDigits = 4300
	// exactFloats is the size up to which every integer is a float.
	exactFloats = 1 << 53
)

// whole is n as an Int, if it fits. It takes n over.
func whole(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return &value.BigInt{Int: *n}
}

// bigOf reads an integer of any size, which the caller must not change. It returns nil for any other value.
func bigOf(v Value) *big.Int {
	if n, ok := v.(*value.BigInt); ok {
		return &n.Int
	}
	if n, ok := stdlib.Integer(v); ok {
		return big.NewInt(n)
	}
	return nil
}

func isInteger(v Value) bool {
	switch v.(type) {
	case Int, Bool, *value.BigInt:
		return true
	}
	return false
}

// floorDivide is divmod. The divisor must not be zero.
func floorDivide(i, j int64) (quotient, rest int64) {
	if quotient, rest = i/j, i%j; rest != 0 && (rest < 0) != (j < 0) {
		return quotient - 1, rest + j
	}
	return quotient, rest
}

// onSmallIntegers returns nil unless the result is plain and fits in 64 bits.
func onSmallIntegers(op string, i, j int64) Value {
	switch op {
	case "+":
		if sum := i + j; (sum > i) == (j > 0) {
			return Int(sum)
		}
	case "-":
		if difference := i - j; (difference < i) == (j > 0) {
			return Int(difference)
		}
	case "*":
		if high, low := bits.Mul64(uint64(max(i, -i)), uint64(max(j, -j))); high == 0 && low <= math.MaxInt64 {
			return Int(i * j)
		}
	case "/":
		if j != 0 && max(i, j) <= exactFloats && min(i, j) >= -exactFloats {
			return Float(float64(i) / float64(j))
		}
	case "//", "%":
		if j == 0 || j == -1 {
			break
		}
		quotient, rest := floorDivide(i, j)
		if op == "%" {
			return Int(rest)
		}
		return Int(quotient)
	case "&":
		return Int(i & j)
	case "|":
		return Int(i | j)
	case "^":
		return Int(i ^ j)
	}
	return nil
}

// spendOnProduct pays for multiplying or dividing numbers of these sizes.
func (s site) spendOnProduct(bits, otherBits int) { s.spend((bits/64 + 1) * (otherBits/64 + 1) / 64) }

func (s site) onIntegers(op string, x, y *big.Int) Value {
	z := new(big.Int)
	s.spend((x.BitLen() + y.BitLen()) / 1024)
	switch op {
	case "+":
		z.Add(x, y)
	case "-":
		z.Sub(x, y)
	case "*":
		if x.BitLen()+y.BitLen() > maxBits {
			return s.tooLarge()
		}
		s.spendOnProduct(x.BitLen(), y.BitLen())
		z.Mul(x, y)
	case "/", "//", "%":
		return s.divideIntegers(op, x, y)
	case "**":
		return s.integerPower(x, y)
	case "&":
		z.And(x, y)
	case "|":
		z.Or(x, y)
	case "^":
		z.Xor(x, y)
	case "<<", ">>":
		if y.Sign() < 0 {
			return s.raise("ValueError", "negative shift count")
		} else if !y.IsInt64() || y.Int64() > int64(maxBits-x.BitLen()) {
			return s.tooLarge()
		} else if op == "<<" {
			z.Lsh(x, uint(y.Int64()))
		} else {
			z.Rsh(x, uint(y.Int64()))
		}
	default:
		return nil
	}
	return whole(z)
}

var integerDivisions = map[string]string{"/": "division by zero", "//": "integer division or modulo by zero", "%": "integer modulo by zero"}

func (s site) divideIntegers(op string, x, y *big.Int) Value {
	if y.Sign() == 0 {
		return s.raise("ZeroDivisionError", "%s", integerDivisions[op])
	}
	s.spendOnProduct(x.BitLen(), y.BitLen())
	if op == "/" {
		quotient, _ := new(big.Rat).SetFrac(x, y).Float64()
		if math.IsInf(quotient, 0) {
			return s.raise("OverflowError", "integer division result too large for a float")
		}
		return Float(quotient)
	}
	quotient, rest := new(big.Int).QuoRem(x, y, new(big.Int))
	if rest.Sign() != 0 && rest.Sign() != y.Sign() {
		quotient.Sub(quotient, big.NewInt(1))
		rest.Add(rest, y)
	}
	if op == "%" {
		return whole(rest)
	}
	return whole(quotient)
}

func (s site) integerPower(x, y *big.Int) Value {
	if y.Sign() < 0 {
		return s.floatPower(s.floatOf(x), s.floatOf(y))
	}
	if x.BitLen() > 1 {
		if !y.IsInt64() || y.Int64() > int64(maxBits/(x.BitLen()-1)) {
			return s.tooLarge()
		}
		size := x.BitLen() * int(y.Int64())
		s.spendOnProduct(size/2, size/2)
	}
	return whole(new(big.Int).Exp(x, y, nil))
}

func (s site) floatOf(n *big.Int) float64 {
	x, _ := n.Float64()
	if math.IsInf(x, 0) {
		s.raise("OverflowError", "int too large to convert to float")
	}
	return x
}

// truncated is int(x).
func (s site) truncated(x float64) Value {
	switch {
	case math.Abs(x) < 1<<62:
		return Int(x)
	case math.IsNaN(x):
		return s.raise("ValueError", "cannot convert float NaN to integer")
	case math.IsInf(x, 0):
		return s.raise("OverflowError", "cannot convert float infinity to integer")
	}
	n, _ := big.NewFloat(x).Int(nil)
	return whole(n)
}

// digits writes the size of an integer in a base.
func (s site) digits(n *big.Int, base int) string {
	s.spendOnProduct(n.BitLen(), n.BitLen())
	text := strings.TrimPrefix(n.Text(base), "-")
	if base == 10 && len(text) > maxDigits {
		s.raise("ValueError", "Exceeds the limit (%d digits) for integer string conversion; use sys.set_int_max_str_digits() to increase the limit", maxDigits)
	}
	return text
}

// numeral prepares text for parsing as a number. It drops the space around it and single underscores between digits,
// and turns the digits of other scripts into ASCII.
func numeral(text string) string {
	text = strings.TrimFunc(text, isSpace)
	if !isASCII(text) {
		text = strings.Map(asciiDigit, text)
	}
	for part := range strings.SplitSeq(text, "_") {
		if len(part) < len(text) && (part == "" || strings.ContainsAny(part, "+-.") && !digitsAroundUnderscores(text)) {
			return "?"
		}
	}
	return strings.ReplaceAll(text, "_", "")
}

func digitsAroundUnderscores(text string) bool {
	for i := 1; i < len(text)-1; i++ {
		if text[i] == '_' && !(isDigit(text[i-1]) && isDigit(text[i+1])) {
			return false
		}
	}
	return true
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// asciiDigit relies on each script's digits coming in runs of ten, from zero.
func asciiDigit(r rune) rune {
	before := rune(0)
	for ; unicode.IsDigit(r - before); before++ {
	}
	if before == 0 {
		return r
	}
	return '0' + (before-1)%10
}

var basePrefixes = map[int]string{2: "0b", 8: "0o", 16: "0x"}

func (s site) parseInteger(written Value, text string, base int) Value {
	if n, err := strconv.ParseInt(text, base, 64); err == nil {
		return Int(n)
	}
	if len(text) > maxDigits {
		return nil
	}
	text = strings.ToLower(numeral(text))
	if unsigned := strings.TrimLeft(text, "+-"); basePrefixes[base] != "" && strings.HasPrefix(unsigned, basePrefixes[base]) {
		text = strings.Replace(text, basePrefixes[base], "", 1)
	}
	if n, ok := new(big.Int).SetString(text, base); ok {
		return whole(n)
	}
	const longestQuote = 200
	return s.raise("ValueError", "invalid literal for int() with base %d: %.*s", base, longestQuote, s.quoted(written))
}

func toInteger(c *call) Value {
	base := c.integerOr(1, 10)
	if text, ok := textOrBytes(c.args[0]); ok && 2 <= base && base <= 36 {
		return c.parseInteger(c.args[0], text, int(base))
	} else if c.args[1] != nil {
		return nil
	}
	switch v := c.or(0, Int(0)).(type) {
	case Int, *value.BigInt:
		return v
	case Bool:
		return Int(c.integer(0))
	case Float:
		return c.truncated(float64(v))
	case *decimal:
		return whole(v.rounded(0, "ROUND_DOWN").units)
	}
	if isPlain(c.args[0]) {
		return c.raise("TypeError", "int() argument must be a string, a bytes-like object or a real number, not '%s'", TypeName(c.args[0]))
	}
	return c.special(c.args[0], "__int__")
}
