package rounded

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func TestWholePowersAreTheNearestFloat(t *testing.T) {
	draw := rand.New(rand.NewPCG(1, 2))
	for range 2000 {
		x, n := draw.Float64()*20-10, 3+draw.IntN(30)
		exact := big.NewRat(1, 1)
		for range n {
			exact.Mul(exact, new(big.Rat).SetFloat64(x))
		}
		if want, _ := exact.Float64(); Pow(x, float64(n)) != want {
			t.Fatalf("%v ** %d is %v, want %v", x, n, Pow(x, float64(n)), want)
		}
	}
}

// Go's constants are exact to many more digits than a float has.
func TestKnownConstants(t *testing.T) {
	for name, pair := range map[string][2]float64{
		"e": {Exp(1), math.E}, "ln 10": {Log(10), math.Ln10}, "log2 10": {Log2(10), math.Ln10 / math.Ln2}, "log2 1024": {Log2(1024), 10},
		"atan 1": {Atan(1), math.Pi / 4}, "asin 1/2": {Asin(0.5), math.Pi / 6}, "acos -1/2": {Acos(-0.5), 2 * math.Pi / 3},
		"sin pi": {Sin(math.Pi), math.Pi - 0x1.921fb54442d18p1}, "norm": {Norm([]float64{0x1p600, 0x1p600}), math.Sqrt2 * 0x1p600},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
}
