package program_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

func runPython(t *testing.T, text string) *program.Report {
	t.Helper()
	defer func() {
		if fault := recover(); fault != nil {
			t.Fatalf("%v in:\n%s", fault, text)
		}
	}()
	report, _ := run(t, program.Input{Text: text, Language: program.Python})
	return report
}

var oddValues = []string{
	"None", "True", "0", "1", "-1", "3", "2**63 - 1", "-2**63", "10**30", "2.5", "1e308", "float('nan')", "''", "'a'", "'é 1,%s{}'", "b'\\xff'",
	"[]", "[1, 2]", "['a', None]", "[input()]", "(1, 2)", "[(1, 2)]", "{}", "{'a': 1}", "{1, 2}", "{1: 2}.items()", "range(3)", "range(2**62)",
	"len", "(lambda *a: a[0])", "iter([1])", "(n for n in [1])", "input()", "loop", "Plain()", "Plain", "sc", "ValueError()", "collections.Counter('a')",
	"collections.deque([1])", "datetime.datetime(1, 1, 1)", "datetime.timedelta(9)", "decimal.Decimal('1.5')", "re.match('a', 'a')", "io.StringIO('a')",
}

// oddCall prints what f gives for odd arguments, and reads some of it if that is an iterator.
func oddCall(draw *rand.Rand, f string) string {
	args := make([]string, draw.IntN(4))
	for i := range args {
		args[i] = oddValues[draw.IntN(len(oddValues))]
	}
	return fmt.Sprintf(`import collections, datetime, decimal, io, re
class Plain: pass
loop = [1]
loop.append(loop)
result = %s(%s)
print(result)
next(result)
`, f, strings.Join(args, ", "))
}

func TestPythonsDocumentedFunctionsExistAndSurviveOddArguments(t *testing.T) {
	rows := regexp.MustCompile("(?m)^\\| `(\\w+)` \\| (`.*`) \\|$").FindAllStringSubmatch(read(t, "../../docs/python.md"), -1)
	if len(rows) == 0 {
		t.Fatal("the reference lists no module")
	}
	draw := rand.New(rand.NewPCG(1, 2))
	for _, row := range rows {
		for name := range strings.FieldsSeq(strings.ReplaceAll(row[2], "`", "")) {
			start, path := "import "+row[1]+"\n", strings.TrimPrefix(row[1]+"."+name, "builtins.")
			if got := runPython(t, start+"print(callable("+path+"))").Output(); got != "True\n" {
				t.Errorf("%s is not modelled", path)
			}
			for range oddRounds {
				runPython(t, start+oddCall(draw, path))
			}
		}
	}
}

// oddRounds is how often each is called. Raise it to search for a panic.
const oddRounds = 4

func TestPythonsMethodsAndOperatorsSurviveOddArguments(t *testing.T) {
	methods := strings.Fields(`append insert pop index sort extend remove rotate update get setdefault popitem most_common union discard
		symmetric_difference split rsplit find count replace center zfill format join encode decode translate expandtabs startswith
		strftime quantize group span expand read write seek`)
	operations := strings.Fields("a+b a*b a**b a%b a//b a/b a<<b a>>b a<b a==b a&b a-b a[b] a[b:c:b] a[b:c] -a a.__class__ f'{a:{b}}' {a:b} [*a,*b]")
	draw := rand.New(rand.NewPCG(3, 4))
	for _, receiver := range oddValues {
		for range 3 * oddRounds {
			runPython(t, oddCall(draw, "("+receiver+")."+methods[draw.IntN(len(methods))]))
			runPython(t, oddCall(draw, "(lambda b=0, c=1, d=2, a="+receiver+": "+operations[draw.IntN(len(operations))]+")"))
		}
	}
}

func TestWhatPythonsLibraryCannotKnowIsMarked(t *testing.T) {
	for _, text := range []string{
		"print(object())",
		"print(hash(len))",
		"print(map(str, []))",
		"print((-8) ** 0.5)",
		"print('ﬁ'.upper())",
		"print(2 ** 10 ** 9)",
		"print('x' * 10 ** 10)",
		"import datetime; print(datetime.datetime.now().year)",
		"import json; print(json.loads('{}', object_hook=len))",
		"import re; print(re.match('(a)?(?(1)b)', 'ab'))",
		"import random; random.seed(1); random.betavariate(1, 2); print(random.random())",
		"import collections; q = collections.deque([1]); q.insert(0, 2); print(q)",
		"xs = [1, 2]; xs.sort(cmp=max); print(xs)",
		"class Tally(dict): pass\nprint(len(Tally()))",
	} {
		if got := runPython(t, text).Output(); !strings.Contains(got, value.Mark) {
			t.Errorf("%s printed %q", text, got)
		}
	}
}
