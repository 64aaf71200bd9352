package settings

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A field is where a setting's value goes, and how it is written.
type field struct {
	// Type says what its values look like.
	Type vocab.Message
	// set reports false if Spark would refuse the text.
	set func(o *Outcome, text string) bool
	// get is empty while the field has its zero value, which unset gives it.
	get   func(o *Outcome) string
	unset func(o *Outcome)
}

// A kind is a type of value.
type kind[T comparable] struct {
	name  vocab.Message
	parse func(text string) (T, bool)
	show  func(T) string
}

func in[T comparable](k kind[T], at func(*Outcome) *T) field {
	var zero T
	return field{
		Type: k.name,
		set: func(o *Outcome, text string) (ok bool) {
			*at(o), ok = k.parse(text)
			return ok
		},
		get: func(o *Outcome) string {
			if *at(o) == zero {
				return ""
			}
			return k.show(*at(o))
		},
		unset: func(o *Outcome) { *at(o) = zero },
	}
}

// optional is the kind of a field in which nil stands for the default.
func optional[T comparable](k kind[T]) kind[*T] {
	parse := func(text string) (*T, bool) {
		v, ok := k.parse(text)
		return &v, ok
	}
	return kind[*T]{k.name, parse, func(v *T) string { return k.show(*v) }}
}

var (
	counts = kind[int]{vocab.Say("settings.type.count"), func(text string) (int, bool) {
		n, ok := parseInt(text)
		return n, ok && n > 0
	}, strconv.Itoa}

	flags = kind[bool]{vocab.Say("settings.type.flag"), func(text string) (bool, bool) {
		word := strings.ToLower(strings.TrimSpace(text))
		return word == "true", word == "true" || word == "false"
	}, strconv.FormatBool}

	decimals = kind[float64]{vocab.Say("settings.type.decimal"), func(text string) (float64, bool) {
		x, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		return x, err == nil
	}, func(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }}

	// times are in milliseconds. Spark takes a negative wait for one that is over.
	times = kind[int]{vocab.Say("settings.type.time"), func(text string) (int, bool) {
		ms, ok := parseAmount(text, millisecondsIn)
		return int(max(ms, 0)), ok
	}, func(ms int) string { return strconv.Itoa(ms) + "ms" }}

	// sizes and heaps are in MiB, rounded up. A size without a unit is in bytes, and a heap in MiB.
	sizes = kind[int]{vocab.Say("settings.type.size"), func(text string) (int, bool) {
		if _, bare := parseInt(text); bare {
			text = strings.TrimSpace(text) + "b"
		}
		mb, ok := parseAmount(text, mebibytesIn)
		return int(math.Ceil(mb)), ok && mb >= 0
	}, showMebibytes}
	heaps = kind[int]{vocab.Say("settings.type.heap", vocab.Number(cluster.MinMemoryMB)), func(text string) (int, bool) {
		mb, ok := parseAmount(text, mebibytesIn)
		return int(math.Ceil(mb)), ok && mb >= cluster.MinMemoryMB
	}, showMebibytes}

	modes = kind[placement.SchedulingMode]{vocab.Say("settings.type.mode"), func(text string) (placement.SchedulingMode, bool) {
		mode := placement.SchedulingMode(strings.ToUpper(strings.TrimSpace(text)))
		return mode, mode == placement.FIFO || mode == placement.Fair
	}, func(mode placement.SchedulingMode) string { return string(mode) }}

	paths = kind[string]{vocab.Say("settings.type.path"), func(text string) (string, bool) { return text, true }, strings.TrimSpace}
)

// atLeast is the kind of a number for which any lower value does the same as the least.
func atLeast(least int) kind[int] {
	return kind[int]{vocab.Say("settings.type.whole"), func(text string) (int, bool) {
		n, ok := parseInt(text)
		return max(n, least), ok
	}, strconv.Itoa}
}

func parseInt(text string) (int, bool) {
	n, err := strconv.ParseInt(strings.TrimSpace(text), 10, 32)
	return int(n), err == nil
}

var (
	amount         = regexp.MustCompile(`^(-?\d+)([a-z]*)$`)
	millisecondsIn = map[string]float64{"us": 1e-3, "": 1, "ms": 1, "s": 1e3, "m": 6e4, "min": 6e4, "h": 36e5, "d": 864e5}
	mebibytesIn    = map[string]float64{
		"b": 0x1p-20, "k": 0x1p-10, "kb": 0x1p-10, "": 1, "m": 1, "mb": 1, "g": 0x1p10, "gb": 0x1p10, "t": 0x1p20, "tb": 0x1p20, "p": 0x1p30, "pb": 0x1p30,
	}
)

// parseAmount reads a whole number with a unit. Spark allows no fraction, and no space between them.
func parseAmount(text string, units map[string]float64) (float64, bool) {
	parts := amount.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if parts == nil {
		return 0, false
	}
	n, err := strconv.ParseInt(parts[1], 10, 64)
	unit, known := units[parts[2]]
	return min(float64(n)*unit, math.MaxInt32), err == nil && known
}

func showMebibytes(mb int) string { return strconv.Itoa(mb) + "m" }
