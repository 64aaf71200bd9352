package frames

import (
	"errors"
	"math"
	"strconv"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/parser"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file builds expressions at the place of a call.

func (c *call) apply(name string, args ...*expr.Expr) *expr.Expr {
	return expr.New(c.at(), expr.Call{Name: name}, args...)
}

func (c *call) alias(e *expr.Expr, name string) *expr.Expr {
	if _, named := e.Op.(expr.Alias); named {
		e = e.Args[0]
	}
	return expr.New(c.at(), expr.Alias{Name: name}, e)
}

func (c *call) cast(e *expr.Expr, to types.Type) *expr.Expr {
	return expr.New(c.at(), expr.Cast{To: to}, e)
}

func (c *call) named(name string) *expr.Expr {
	return expr.New(c.at(), expr.Name{Parts: []string{name}})
}

func (c *call) star() *expr.Expr { return expr.New(c.at(), expr.Star{}) }

// ascending makes an Order of an expression that is none yet.
func ascending(e *expr.Expr) *expr.Expr {
	if _, ordered := e.Op.(expr.Order); ordered {
		return e
	}
	return expr.New(e.At, expr.Order{NullsFirst: true}, e)
}

// constantOf is a literal of a Go string, bool, int or float64, or null.
func (c *call) constantOf(v any) *expr.Expr {
	kind := types.Null
	switch own := v.(type) {
	case string:
		kind = types.String
	case bool:
		kind = types.Boolean
	case float64:
		kind = types.Double
	case int:
		v, kind = int64(own), types.Integer
	}
	return functions.Literal(c.at(), v, types.Of(kind))
}

func unknownValue(at vocab.Span, why *value.Gap) *expr.Expr {
	return functions.Literal(at, why, types.Of(types.Unknown))
}

// literal is lit(v).
func (c *call) literal(arg value.Arg) *expr.Expr {
	v := value.Current(arg.Value)
	t, known := c.typeOfValue(v)
	if n, isInt := v.(Int); isInt && math.MinInt32 <= n && n <= math.MaxInt32 {
		t = types.Of(types.Integer)
	}
	if _, isObject := v.(*frame); isObject {
		c.rejectArgument(arg, vocab.Say("frames.wanted.value"))
	} else if !known {
		return unknownValue(arg.Span, value.GapOf(arg.Span, v))
	}
	if t.Kind == types.Decimal {
		if exact, err := decimal.NewFromString(c.spelled(v)); err == nil {
			scale := int(max(-exact.Exponent(), 0))
			t = types.DecimalOf(min(max(exact.NumDigits()+int(max(exact.Exponent(), 0)), scale), types.MaxPrecision), min(scale, types.MaxPrecision))
		}
	}
	cell, fits := c.cell(v, t)
	if !fits {
		return unknownValue(arg.Span, value.GapOf(arg.Span, v))
	}
	return functions.Literal(arg.Span, cell, t)
}

// freshName is one that no program uses.
func (f *Front) freshName(stem string) string {
	f.fresh++
	return stem + "#" + strconv.Itoa(f.fresh)
}

// sqlText reads SQL. Each part of it that is not known, as in a formatted string, is assumed.
func (c *call) sqlText(arg value.Arg) parser.Text {
	text := parser.Text{Program: c.program, At: arg.Span}
	unknown, ok := value.Current(arg.Value).(*Unknown)
	if !ok || unknown.Guess != nil || isBlank(unknown) {
		text.SQL = c.textOf(arg)
		return text
	}
	parts := strings.Split(unknown.Sketch, value.Mark)
	for i, part := range parts[:len(parts)-1] {
		text.SQL += part
		words := strings.Fields(text.SQL)
		before := strings.Join(words[max(len(words)-3, 0):], " ")
		question := value.Question{Topic: "sql", Subject: before, Default: Str(likelySQL(before, parts[i+1])), Message: vocab.Say("frames.assume.sql", vocab.Code(before))}
		text.SQL += string(c.Assume(arg.Span, question).(Str))
	}
	text.SQL += parts[len(parts)-1]
	return text
}

// isBlank reports whether v is an unknown of whose text there is no part and no guess.
func isBlank(v Value) bool {
	unknown, ok := v.(*Unknown)
	return ok && unknown.Guess == nil && strings.TrimSpace(strings.ReplaceAll(unknown.Sketch, value.Mark, "")) == ""
}

// likelySQL is something that can stand between two pieces of SQL.
func likelySQL(before, after string) string {
	words := strings.Fields(" . " + strings.ToLower(before))
	switch last := words[len(words)-1]; {
	case strings.HasSuffix(last, "'") && strings.HasPrefix(after, "'"):
		return "2025-01-01" // which is a date as well as a string
	case among(last, "limit offset interval between and") || strings.ContainsAny(last[len(last)-1:], "=<>+-*/("):
		return "1"
	}
	return "unknown"
}

// parsed throws Spark's exception for SQL that cannot be read.
func parsed[T any](c *call, parse func(parser.Text) (T, error), text parser.Text) T {
	result, err := parse(text)
	c.checkParsed(err)
	return result
}

func (c *call) checkParsed(err error) {
	if mistake, ok := errors.AsType[*parser.Error](err); ok && mistake.Class == "" {
		c.reject(mistake.At, mistake.Message)
	} else if ok {
		c.Raise(mistake.At, Exception(mistake.At, pick(c.python, "ParseException", "AnalysisException"), mistake.Class, mistake.Message))
	}
}

// Exception is one of Spark SQL's, of whose text only the condition at its start is known.
func Exception(at vocab.Span, class, condition string, explained vocab.Message) *value.Exception {
	text := &Unknown{Why: &value.Gap{At: at, Message: vocab.Say("frames.exceptionText")}}
	if !strings.HasPrefix(condition, "_") {
		text.Sketch = "[" + condition + value.Mark
	}
	if among(condition, "DATATYPE_MISMATCH WRONG_NUM_ARGS INVALID_LAMBDA_FUNCTION_CALL") { // whose second part is not known
		condition = ""
	}
	return &value.Exception{Class: class, Condition: condition, Args: []Value{text}, Explained: explained}
}

// expression reads a Column, or SQL for one.
func (c *call) expression(arg value.Arg) *expr.Expr {
	unknown, _ := arg.Value.(*Unknown)
	if _, isText := arg.Value.(Str); isText || unknown != nil && strings.ReplaceAll(unknown.Sketch, value.Mark, "") != "" {
		return parsed(c, parser.Expression, c.sqlText(arg))
	} else if unknown != nil {
		c.vague = value.GapOf(arg.Span, unknown)
		return unknownValue(arg.Span, c.vague)
	}
	return c.column(arg)
}
