package pylib

import (
	"crypto/sha512"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"sort"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/data/rounded"
	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

// A block holds some of the words that a seed gives. Blocks never change, so going back to one undoes any draws.
type block struct {
	words [256]uint32
	after data.Twister
	next  *block
}

func newBlock(twister data.Twister) *block {
	b := &block{after: twister}
	for i := range b.words {
		b.words[i] = b.after.Word()
	}
	return b
}

// A draw is the state of a generator: its place among the words.
type draw struct {
	*block
	used int
	// spare is the second number of a pair from gauss, or nil.
	spare Value
}

func (draw) TypeName() string { return "state" }

func (d *draw) word() uint64 {
	if d.used == len(d.words) {
		if d.next == nil {
			d.next = newBlock(d.after)
		}
		d.block, d.used = d.next, 0
	}
	d.used++
	return uint64(d.words[d.used-1])
}

func (d *draw) float() float64 { return float64(d.word()>>5<<26|d.word()>>6) / exactFloats }

func (d *draw) bits(count int) uint64 {
	if count <= 32 {
		return d.word() >> (32 - count)
	}
	return d.word() | d.bits(count-32)<<32
}

func (d *draw) below(bound int64) int64 {
	for {
		if n := d.bits(bits.Len64(uint64(bound))); n < uint64(bound) {
			return int64(n)
		}
	}
}

// A generator is a random.Random. Its state is a draw, an unknown, or nil before it has been seeded.
type generator struct {
	machine stdlib.Machine
	state   stdlib.Variable
}

func (*generator) TypeName() string                       { return "random.Random" }
func (*generator) repr(site) Value                        { return atAddress("random.Random object") }
func (g *generator) member(l *Dialect, name string) Value { return l.method(g, name, randomMethods) }

func (g *generator) Copy(func(Value) Value) Value {
	return &generator{g.machine, g.machine.Variable(g.state.Get())}
}

// state is that of the receiver, or else that of the module's own generator.
func (c *call) state() stdlib.Variable {
	if g, ok := c.self.(*generator); ok {
		return g.state
	}
	return c.evaluator.Local("random")
}

// costOfSeeding is the price of filling a generator's state.
const costOfSeeding = 200

// seeded is the state that a seed gives.
func (s site) seeded(seed Value) Value {
	s.spend(costOfSeeding)
	switch v := seed.(type) {
	case None:
		seed = Int(s.Machine.Unseeded(s.at))
	case Float:
		hash, _ := s.hash(v, 0)
		seed = whole(new(big.Int).SetUint64(uint64(hash)))
	case Str:
		sum := sha512.Sum512([]byte(v))
		seed = whole(new(big.Int).SetBytes(append([]byte(v), sum[:]...)))
	}
	n := bigOf(seed)
	if n == nil || n.BitLen() > maxBits {
		return unknownFrom(seed)
	}
	size := n.Bytes()
	key := make([]uint32, max((len(size)+3)/4, 1))
	for i := range size {
		key[i/4] |= uint32(size[len(size)-1-i]) << (i % 4 * 8)
	}
	return draw{block: newBlock(*data.TwisterOf(key))}
}

// drawing makes a function that draws. If it cannot be followed, all later draws are unknown.
func drawing(signature string, run func(c *call, d *draw) Value) *function {
	f := plain(signature, func(c *call) Value {
		state := c.state()
		if state.Get() == nil {
			state.Set(c.seeded(None{}))
		}
		d, known := state.Get().(draw)
		if !known {
			return nil
		}
		result := run(c, &d)
		state.Set(d)
		return result
	})
	return plain("*rest **", func(c *call) Value {
		result := f.call(&call{site: c.site, written: c.written, self: c.self})
		if result == nil {
			c.state().Set(unknownFrom(c.state().Get()))
		}
		return result
	})
}

func (c *call) drawFrom(d *draw, numbers Range) Value {
	if numbers.Count == 1<<62 {
		return nil
	} else if numbers.Count == 0 {
		return c.raise("ValueError", "empty range in randrange(%d, %d)", numbers.Start, numbers.End)
	}
	return numbers.At(d.below(numbers.Count))
}

func randomRange(c *call, d *draw) Value {
	switch {
	case c.given(1) && c.integerOr(2, 1) > 0:
		return c.drawFrom(d, newRange(c.integer(0), c.integer(1), c.integerOr(2, 1)))
	case c.given(1) || c.given(2):
		return nil
	case c.integer(0) <= 0:
		return c.raise("ValueError", "empty range for randrange()")
	}
	return Int(d.below(c.integer(0)))
}

// population is the length of the first argument, if that is a known sequence.
func (c *call) population() (size int64, known bool) {
	_, isRange := c.args[0].(Range)
	size, known = value.Len(c.args[0])
	return size, known && (isRange || isSequence(c.args[0]) || anyUnknown(c.args[0]))
}

func (c *call) member(position int64) Value { return c.Index(c.at, c.args[0], Int(position)) }

func choice(c *call, d *draw) Value {
	size, known := c.population()
	if !known {
		return nil
	} else if size == 0 {
		return c.raise("IndexError", "Cannot choose from an empty sequence")
	}
	return c.member(d.below(size))
}

func choices(c *call, d *draw) Value {
	size, known := c.population()
	var bounds []float64
	if c.given(1) {
		bounds = c.floats(c.args[1])
		for i := 1; i < len(bounds); i++ {
			bounds[i] += bounds[i-1]
		}
	}
	if !known || size == 0 || c.integer(2) > c.MaxItems() || c.given(1) && (int64(len(bounds)) != size || !(bounds[size-1] > 0)) {
		return nil
	}
	chosen := make([]Value, max(c.integerOr(2, 1), 0))
	c.spend(len(chosen))
	for i := range chosen {
		if x := d.float(); bounds == nil {
			chosen[i] = c.member(int64(x * float64(size)))
		} else {
			chosen[i] = c.member(int64(sort.Search(len(bounds)-1, func(j int) bool { return x*bounds[size-1] < bounds[j] })))
		}
	}
	return c.list(chosen)
}

// sample swaps each chosen item out of a small population, and draws again on a repeat in a large one.
func sample(c *call, d *draw) Value {
	size, known := c.population()
	count := c.integer(1)
	if !known || count > c.MaxItems() {
		return nil
	} else if count < 0 || count > size {
		return c.raise("ValueError", "Sample larger than population or is negative")
	}
	small := int64(21)
	if count > 5 {
		small += 1 << ((bits.Len64(uint64(3*count-1)) + 1) &^ 1)
	}
	c.spend(int(count))
	moved, chosen := map[int64]int64{}, make([]Value, count)
	at := func(i int64) int64 {
		if j, ok := moved[i]; ok {
			return j
		}
		return i
	}
	for i := range count {
		if size <= small {
			j := d.below(size - i)
			chosen[i], moved[j] = c.member(at(j)), at(size-i-1)
			continue
		}
		j := d.below(size)
		for at(j) < 0 {
			j = d.below(size)
		}
		chosen[i], moved[j] = c.member(j), -1
	}
	return c.list(chosen)
}

func shuffle(c *call, d *draw) Value {
	if typePath(c.args[0]) != "list" {
		return nil
	}
	items := slices.Clone(c.args[0].(*Seq).Items)
	c.spend(len(items))
	for i := len(items) - 1; i > 0; i-- {
		j := d.below(int64(i + 1))
		items[i], items[j] = items[j], items[i]
	}
	c.Become(c.args[0], value.NewList(items...))
	return None{}
}

// scaled is mu + z·sigma, by the call's two arguments.
func (c *call) scaled(z float64) Value {
	c.spend(costOfSeries)
	return c.Binary(c.at, "+", c.or(0, Float(0)), c.Binary(c.at, "*", Float(z), c.or(1, Float(1))))
}

func gauss(c *call, d *draw) Value {
	if z, ok := d.spare.(Float); ok {
		d.spare = nil
		return c.scaled(float64(z))
	}
	angle := d.float() * (2 * math.Pi)
	radius := math.Sqrt(-2 * rounded.Log(1-d.float()))
	d.spare = Float(rounded.Sin(angle) * radius)
	return c.scaled(rounded.Cos(angle) * radius)
}

// normal draws by the ratio of two uniform numbers.
func normal(c *call, d *draw) Value {
	width := 4 * rounded.Exp(-0.5) / math.Sqrt2
	for {
		u, v := d.float(), 1-d.float()
		if z := width * (u - 0.5) / v; z*z/4 <= -rounded.Log(v) {
			return c.scaled(z)
		}
	}
}

// keepingLength wraps sample, whose result has k items even if they cannot be known.
func keepingLength(f *function) *function {
	return plain("population k", func(c *call) Value {
		if result := f.run(c); result != nil {
			return result
		}
		c.Machine.Forget(c.at, c.args[0])
		return stdlib.SameLength(c.shared().UpTo(c.args[1]))
	})
}

var (
	shuffling = drawing("x", shuffle)
	// unmodelledDraw leaves the generator in a state that is not known.
	unmodelledDraw = drawing("", func(*call, *draw) Value { return nil })
)

var randomMethods = table{
	"seed":   plain("a?", func(c *call) Value { c.state().Set(c.seeded(c.or(0, None{}))); return None{} }),
	"random": drawing("", func(_ *call, d *draw) Value { return Float(d.float()) }),
	"uniform": drawing("a b", func(c *call, d *draw) Value {
		return c.Binary(c.at, "+", c.args[0], c.Binary(c.at, "*", c.Binary(c.at, "-", c.args[1], c.args[0]), Float(d.float())))
	}),
	"randint": drawing("a:i b:i", func(c *call, d *draw) Value {
		return c.drawFrom(d, newRange(c.integer(0), min(c.integer(1), 1<<62)+1, 1))
	}),
	"randrange": drawing("start:i stop:i? step:i?", randomRange),
	"getrandbits": drawing("k:i /", func(c *call, d *draw) Value {
		if c.integer(0) < 1 || c.integer(0) > 64 {
			return nil
		}
		return whole(new(big.Int).SetUint64(d.bits(int(c.integer(0)))))
	}),
	"choice":  drawing("seq", choice),
	"choices": drawing("population weights? * k:i?", choices),
	"sample":  keepingLength(drawing("population k:i", sample)),
	"shuffle": changing("x", func(c *call) Value {
		if shuffling.run(c) == nil {
			c.Machine.Forget(c.at, c.args[0])
			c.Become(c.args[0], stdlib.SameLength(c.args[0]))
		}
		return None{}
	}),
	"triangular": unmodelledDraw, "betavariate": unmodelledDraw, "gammavariate": unmodelledDraw, "lognormvariate": unmodelledDraw,
	"paretovariate": unmodelledDraw, "weibullvariate": unmodelledDraw, "vonmisesvariate": unmodelledDraw,
	"binomialvariate": unmodelledDraw, "randbytes": unmodelledDraw, "setstate": unmodelledDraw,
	"gauss": drawing("mu? sigma?", gauss), "normalvariate": drawing("mu? sigma?", normal),
	"expovariate": drawing("lambd?", func(c *call, d *draw) Value {
		return c.Binary(c.at, "/", Float(-rounded.Log(1-d.float())), c.or(0, Float(1)))
	}),
}

var randomModule = func() table {
	t := table{"Random": plain("x?", func(c *call) Value { return &generator{c.Machine, c.Machine.Variable(c.seeded(c.or(0, None{})))} })}
	for name, f := range randomMethods {
		t[name] = f
	}
	return t
}()
