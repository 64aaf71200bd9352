package scalalib

import (
	"math/big"
	"strings"
)

// mostBits is the size of the largest BigInt that is computed.
const mostBits = 1 << 18

var bigInts = table{
	"pow": {"i", func(c call) Value {
		base, exponent := c.Self.(*BigInt), c.intAt(0)
		if exponent < 0 {
			c.throw("ArithmeticException", "Negative exponent")
		}
		return c.bigResult(int64(base.BitLen()-1)*exponent, func(z *big.Int) { z.Exp(&base.Int, big.NewInt(exponent), nil) })
	}},
	"mod": {"d", onPositive(func(z, x, modulus *big.Int) { z.Mod(x, modulus) })},
	"gcd": {"d", func(c call) Value {
		x, y := bigOf(c.Self), bigOf(c.arg(0))
		return c.bigResult(int64(max(x.BitLen(), y.BitLen())), func(z *big.Int) { z.GCD(nil, nil, &x.Int, &y.Int) })
	}},
	"modPow": {"dd", func(c call) Value {
		exponent := bigOf(c.arg(0))
		if exponent.Sign() < 0 {
			return nil
		}
		c.Spend(exponent.BitLen() * (1 + priceOfBits(int64(bigOf(c.arg(1)).BitLen()))))
		return onPositive(func(z, x, modulus *big.Int) { z.Exp(x, &exponent.Int, modulus) })(c.with(c.Self, c.arg(1)))
	}},
	"toString": {"?i", func(c call) Value {
		if base := c.intOr(0, 10); base >= 2 && base <= 36 {
			c.Spend(priceOfBits(int64(bigOf(c.Self).BitLen())))
			return Str(bigOf(c.Self).Text(int(base)))
		}
		return nil
	}},
	"isValidLong": {"", func(c call) Value { return Bool(bigOf(c.Self).IsInt64()) }},
}

func onPositive(f func(z, x, modulus *big.Int)) function {
	return func(c call) Value {
		x, modulus := bigOf(c.Self), bigOf(c.arg(0))
		if modulus.Sign() <= 0 {
			c.throw("ArithmeticException", "BigInteger: modulus not positive")
		}
		return c.bigResult(int64(x.BitLen()), func(z *big.Int) { f(z, &x.Int, &modulus.Int) })
	}
}

func newBigInt(c call) Value {
	text, isText := c.arg(0).(Str)
	if !isText {
		if rankOf(c.arg(0)) == noRank {
			return nil
		}
		return bigOf(c.arg(0))
	}
	if len(text) > mostBits/4 || strings.ContainsFunc(string(text), isForeignDigit) {
		return nil
	}
	c.Spend(priceOfBits(int64(len(text)) * 4))
	n := &BigInt{}
	if _, ok := n.SetString(string(text), 10); !ok {
		c.throwUnsure("NumberFormatException")
	}
	return n
}

func bigOf(v Value) *BigInt {
	n := &BigInt{}
	switch v := v.(type) {
	case *BigInt:
		return v
	case *decimal:
		n.Set(v.rescaled(0, "DOWN").unscaled)
	default:
		n.SetInt64(wholeOf(v))
	}
	return n
}

func priceOfBits(bits int64) int {
	words := int(max(bits, 0) / 64)
	return words/4 + words*words/1024
}

// bigResult computes a number of about so many bits, if that is not too many.
func (d *Dialect) bigResult(bits int64, compute func(z *big.Int)) Value {
	if bits > mostBits {
		return d.machine.TooLarge(here)
	}
	d.machine.Spend(priceOfBits(bits))
	result := &BigInt{}
	compute(&result.Int)
	return result
}

var bigOperators = map[string]func(z, x, y *big.Int) *big.Int{
	"+": (*big.Int).Add, "-": (*big.Int).Sub, "*": (*big.Int).Mul, "/": (*big.Int).Quo, "%": (*big.Int).Rem,
	"&": (*big.Int).And, "|": (*big.Int).Or, "^": (*big.Int).Xor,
}

func (d *Dialect) onBigInts(op string, x, y *BigInt) Value {
	operate := bigOperators[op]
	if operate == nil {
		return compared(op, x.Cmp(&y.Int))
	}
	if (op == "/" || op == "%") && y.Sign() == 0 {
		if x.IsInt64() {
			d.throw("ArithmeticException", "/ by zero")
		}
		d.throw("ArithmeticException", "BigInteger divide by zero")
	}
	return d.bigResult(int64(x.BitLen()+y.BitLen()), func(z *big.Int) { operate(z, &x.Int, &y.Int) })
}

func (d *Dialect) shiftedBig(op string, x *BigInt, by int64) Value {
	if op != "<<" {
		by = -by
	}
	return d.bigResult(int64(x.BitLen())+by, func(z *big.Int) {
		if by < 0 {
			z.Rsh(&x.Int, uint(-by))
		} else {
			z.Lsh(&x.Int, uint(by))
		}
	})
}
