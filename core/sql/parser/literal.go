package parser

import (
	"encoding/hex"
	"math"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func text(at vocab.Span, value string) *expr.Expr {
	return functions.Literal(at, value, types.Of(types.String))
}
func truth(at vocab.Span, value bool) *expr.Expr {
	return functions.Literal(at, value, types.Of(types.Boolean))
}

// literal reads a constant or a parameter. It returns nil if none comes next.
func (p *parser) literal() *expr.Expr {
	first, t := p.here(), p.peek(0)
	switch {
	case t.kind == number, p.is("-") && p.peek(1).kind == number:
		sign := p.acceptAny("-")
		digits := p.take().text
		return numberLiteral(p.since(first), sign+strings.ToLower(digits))
	case t.kind == quotedText:
		var joined strings.Builder
		for p.peek(0).kind == quotedText {
			joined.WriteString(p.take().text)
		}
		return text(p.since(first), joined.String())
	case p.accept("null"):
		return functions.Literal(t.at, nil, types.Of(types.Null))
	case p.isAny("true", "false"):
		return truth(t.at, p.take().key == "true")
	case p.accept("?"):
		p.questionMarks++
		return p.parameter(first, strconv.Itoa(p.questionMarks))
	case p.accept(":"):
		return p.parameter(first, p.name())
	case p.is("interval") && (p.peek(1).kind == quotedText || p.peek(1).kind == number || p.peek(1).key == "-" && p.peek(2).kind != word):
		return p.interval()
	case p.is("x") && p.peek(1).kind == quotedText:
		p.next++
		digits := p.quotedText()
		bytes, err := hex.DecodeString(strings.Repeat("0", len(digits)%2) + digits)
		if err != nil {
			fail(p.since(first), "INVALID_TYPED_LITERAL", vocab.Say("sql.bad-literal", vocab.Code(digits), vocab.Code("BINARY")))
		}
		return functions.Literal(p.since(first), string(bytes), types.Of(types.Binary))
	case p.isAny("date", "timestamp", "timestamp_ltz", "timestamp_ntz", "time") && p.peek(1).kind == quotedText:
		return p.moment()
	}
	return nil
}

// moment reads a literal such as DATE '2024-01-31'. One of a type that is not modelled stays a cast, whose value is unknown.
func (p *parser) moment() *expr.Expr {
	first, to, written := p.here(), p.dataType(), p.quotedText()
	at := p.since(first)
	if to.Kind != types.Unknown {
		if value := to.Parse(written); value == nil {
			fail(at, "INVALID_TYPED_LITERAL", vocab.Say("sql.bad-literal", vocab.Code(written), vocab.Code(to.SQL())))
		} else if types.GapIn(value) == nil {
			return functions.Literal(at, value, to)
		}
	}
	return expr.New(at, expr.Cast{To: to}, text(at, written))
}

func (p *parser) parameter(first int, name string) *expr.Expr {
	value, ok := p.text.Parameters[name]
	if !ok {
		fail(p.since(first), "UNBOUND_SQL_PARAMETER", vocab.Say("sql.parameter", vocab.Code(name)))
	}
	return value
}

// A number has the type that its suffix gives, or else the narrowest from INT on that holds it.
func numberLiteral(at vocab.Span, written string) *expr.Expr {
	digits := strings.TrimRight(written, "lsydfb")
	suffix := written[len(digits):]
	whole := func(bits int, kind types.Kind) *expr.Expr {
		if n, err := strconv.ParseInt(digits, 10, bits); err == nil {
			return functions.Literal(at, n, types.Of(kind))
		}
		return nil
	}
	floating := func(bits int, kind types.Kind) *expr.Expr {
		if f, err := strconv.ParseFloat(digits, bits); err == nil {
			return functions.Literal(at, f, types.Of(kind))
		}
		return nil
	}
	var e *expr.Expr
	switch {
	case suffix == "y":
		e = whole(8, types.Byte)
	case suffix == "s":
		e = whole(16, types.Short)
	case suffix == "l":
		e = whole(64, types.Long)
	case suffix == "f":
		e = floating(32, types.Float)
	case suffix == "d" || suffix == "" && strings.Contains(digits, "e"):
		e = floating(64, types.Double)
	case suffix == "" && whole(32, types.Integer) != nil:
		e = whole(32, types.Integer)
	case suffix == "" && whole(64, types.Long) != nil:
		e = whole(64, types.Long)
	default:
		if d, err := decimal.NewFromString(digits); err == nil {
			scale := max(-int(d.Exponent()), 0)
			e = functions.Literal(at, d, decimalOf(at, max(d.NumDigits()+max(int(d.Exponent()), 0), scale), scale))
		}
	}
	if e == nil {
		fail(at, "INVALID_NUMERIC_LITERAL_RANGE", vocab.Say("sql.number-range", vocab.Code(written)))
	}
	return e
}

// interval reads INTERVAL 1 DAY 2 HOURS, INTERVAL '1 day' or INTERVAL '1 02:30' DAY TO MINUTE.
func (p *parser) interval() *expr.Expr {
	first := p.next
	p.next++
	var words []string // amounts and their units, in turn
	for p.atAmount() {
		sign := p.acceptAny("-", "+")
		amount := sign + p.take().text
		if _, _, ok := unitOf(p.peek(0).key); !ok {
			words = append(words, strings.Fields(strings.TrimPrefix(strings.ToLower(amount), "interval"))...)
			break
		}
		if p.peek(1).key == "to" {
			from, _ := p.unit()
			words = splitInterval(amount, from, p.lastUnit(from))
			break
		}
		words = append(words, amount, p.take().key)
	}
	return sumInterval(p.since(first), words)
}

// atAmount tells more of an interval from what is added to it, as in INTERVAL 1 DAY + 2.
func (p *parser) atAmount() bool {
	ahead := 0
	if p.isAny("-", "+") {
		ahead++
	}
	_, _, unitFollows := unitOf(p.peek(ahead + 1).key)
	kind := p.peek(ahead).kind
	return (kind == number || kind == quotedText) && (unitFollows || p.peek(-1).key == "interval")
}

// splitInterval gives each number of a text such as "1 02:30" its unit. It returns nil if they do not fit.
func splitInterval(written string, from, to types.Unit) (words []string) {
	unsigned := strings.TrimLeft(written, "-+")
	sign := strings.Repeat("-", strings.Count(written[:len(written)-len(unsigned)], "-")%2)
	amounts := strings.FieldsFunc(unsigned, func(r rune) bool { return r == '-' || r == ' ' || r == ':' })
	if len(amounts) != int(to-from)+1 {
		return nil
	}
	for i, amount := range amounts {
		words = append(words, sign+amount, (from + types.Unit(i)).String())
	}
	return words
}

func sumInterval(at vocab.Span, words []string) *expr.Expr {
	invalid := &Error{at, "INVALID_INTERVAL_FORMAT", vocab.Say("sql.interval")}
	if len(words) == 0 || len(words)%2 == 1 {
		panic(invalid)
	}
	total, from, to := decimal.Zero, types.Second, types.Year
	for i := 0; i < len(words); i += 2 {
		unit, size, ok := unitOf(strings.ToLower(words[i+1]))
		amount, err := decimal.NewFromString(words[i])
		if !ok || err != nil || strings.ContainsAny(words[i], "eE") || unit != types.Second && !amount.IsInteger() {
			panic(invalid)
		}
		total, from, to = total.Add(amount.Mul(decimal.NewFromInt(size))), min(from, unit), max(to, unit)
	}
	if from <= types.Month && to > types.Month || total.Abs().GreaterThan(decimal.NewFromInt(math.MaxInt64)) {
		panic(invalid)
	}
	return functions.Literal(at, total.IntPart(), types.IntervalOf(from, to))
}

// unitOf gives the field of an interval that a word counts towards, and the word's length in months or microseconds.
func unitOf(word string) (unit types.Unit, size int64, ok bool) {
	switch word = strings.TrimSuffix(word, "s"); word {
	case "week":
		return types.Day, 7 * types.Day.Size(), true
	case "millisecond":
		return types.Second, 1000, true
	case "microsecond":
		return types.Second, 1, true
	}
	for unit := types.Year; unit <= types.Second; unit++ {
		if strings.EqualFold(word, unit.String()) {
			return unit, unit.Size(), true
		}
	}
	return 0, 0, false
}

func (p *parser) unit() (types.Unit, bool) {
	unit, _, ok := unitOf(p.peek(0).key)
	if ok {
		p.next++
	}
	return unit, ok
}

// lastUnit reads the TO SECOND of DAY TO SECOND, if it is there.
func (p *parser) lastUnit(from types.Unit) types.Unit {
	if !p.accept("to") {
		return from
	}
	to, ok := p.unit()
	if !ok || to <= from || from <= types.Month && to > types.Month {
		fail(p.peek(-1).at, "INVALID_INTERVAL_FORMAT", vocab.Say("sql.interval"))
	}
	return to
}
