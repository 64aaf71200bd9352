package functions_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/shopspring/decimal"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/sqltest"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const awkwardValues = `SELECT NULL, true, 0, 1, -1, 2, 2147483647, -2147483648, 127Y, 9223372036854775807L, 0.5D, -1e308, double('NaN'), double('inf'), 1.5F,
	0.00, -99.95, 12345678901234567890123456789012345678, '', 'a', 'é(', '1', 'yyyy', 'month', '2024-01-31', '{"a": [1]}', '$.a', '%s %d', X'FF',
	DATE '2024-01-31', TIMESTAMP '1969-12-31 23:59:59.5', INTERVAL 1 MONTH, INTERVAL -90 MINUTES, array(), array(2, NULL), array('a'), array(0.5D), array(array(1)),
	array(struct(1 AS a, 'b')), map(), map('a', 1), struct(1 AS a), cast(NULL AS int), cast(NULL AS string), cast(NULL AS array<int>), cast(NULL AS boolean)`

func awkwardArguments(t *testing.T) (args []*expr.Expr) {
	schema, rows := sqltest.Table(t, awkwardValues)
	for i, f := range schema {
		args = append(args, functions.Literal(vocab.Span{}, rows[0][i], f.Type))
	}
	for _, of := range []types.Type{{}, types.Of(types.Integer), types.ArrayOf(types.Type{}, true)} {
		args = append(args, functions.Literal(vocab.Span{}, &data.Gap{}, of).OrNull(true))
	}
	for _, body := range []*expr.Expr{args[1], args[3], args[0]} {
		args = append(args, &expr.Expr{Op: expr.Lambda{Parameters: []string{"x", "y"}}, Args: []*expr.Expr{body}, Type: body.Type, Nullable: body.Nullable})
	}
	return append(args, functions.Literal(vocab.Span{}, nil, types.Type{}))
}

// Whatever its arguments, a call is refused, throws one of Spark's errors, is unknown, or gives a value of the type that it promised.
func TestEveryCallKeepsToItsType(t *testing.T) {
	pool, random := awkwardArguments(t), rand.New(rand.NewPCG(1, 2))
	for _, name := range functions.Names() {
		for range 150 {
			args := make([]*expr.Expr, []int{0, 1, 1, 1, 2, 2, 2, 2, 2, 3, 3, 3, 4}[random.IntN(13)])
			for i := range args {
				args[i] = pool[random.IntN(len(pool))]
			}
			if !keepsToItsType(t, expr.New(vocab.Span{}, expr.Call{Name: name}, args...)) {
				break
			}
		}
	}
	for _, from := range pool {
		for _, to := range pool {
			keepsToItsType(t, expr.New(vocab.Span{}, expr.Cast{To: to.Type.AsNullable()}, from))
		}
	}
}

func keepsToItsType(t *testing.T, written *expr.Expr) (ok bool) {
	describe := func() string {
		var args []string
		for _, arg := range written.Args {
			args = append(args, functions.Name(arg)+": "+arg.Type.String())
		}
		return fmt.Sprint(written.Op, args)
	}
	defer func() {
		if thrown := recover(); thrown != nil {
			t.Errorf("%s: %v", describe(), thrown)
		}
	}()
	e, problem := functions.Resolve(written)
	if problem != nil {
		return true
	}
	functions.Name(e)
	ok = true
	sqltest.Task(func(p data.Part) {
		for _, v := range results(p, e) {
			if types.GapIn(v) == nil && !isOf(v, types.Field{Type: e.Type, Nullable: e.Nullable}) {
				t.Errorf("%s gives %#v, which is no %s (nullable: %t)", describe(), v, e.Type, e.Nullable)
				ok = false
			}
		}
	})
	return ok
}

func results(p data.Part, e *expr.Expr) (values []types.Value) {
	call, _ := e.Op.(expr.Call)
	switch functions.KindOf(call.Name) {
	case functions.Aggregate, functions.Window:
		return functions.CompileWindow(p, expr.New(e.At, expr.Over{}, e), nil)(make([][]types.Value, 2))
	case functions.Generator:
		rows, _ := functions.CompileGenerator(p, e, nil)(nil)
		for _, row := range rows {
			values = append(values, row)
		}
		return values
	}
	return []types.Value{functions.Compile(p, e, nil)(nil)}
}

func isOf(v types.Value, f types.Field) bool {
	switch t := f.Type; v := v.(type) {
	case nil:
		return f.Nullable
	case bool:
		return t.Kind == types.Boolean
	case int64:
		return t.Integral() && t.Parse(t.Text(v)) != nil || types.Date <= t.Kind && t.Kind <= types.Interval
	case float64:
		return t.Kind == types.Double || t.Kind == types.Float && (float64(float32(v)) == v || math.IsNaN(v))
	case decimal.Decimal:
		rounded, fits := t.Fit(v)
		return fits && rounded.Equal(v)
	case string:
		return t.Kind == types.String || t.Kind == types.Binary
	case []types.Value:
		for i, item := range v {
			if !t.Nested() || !isOf(item, types.Field{Type: t.Item(i), Nullable: t.Kind != types.Map && t.Fields[min(i, len(t.Fields)-1)].Nullable}) {
				return false
			}
		}
		return t.Nested() && (t.Kind != types.Struct || len(v) == len(t.Fields))
	}
	return false
}

func TestEveryFunctionOfSparkIsKnown(t *testing.T) {
	recorded, err := os.ReadFile("testdata/names.txt")
	if err != nil {
		t.Fatal(err)
	}
	noCalls := []string{"cast", "grouping", "grouping_id", "range"}
	for name := range strings.FieldsSeq(string(recorded)) {
		if functions.KindOf(name) == functions.Undefined && !slices.Contains(noCalls, name) {
			t.Errorf("%s is neither modelled nor listed", name)
		}
	}
}
