package program_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// A jobLog is an engine that notes each job's action and number of tasks, as in "count/4".
type jobLog struct {
	rdd.Detached
	jobs []string
}

func (l *jobLog) RunJob(job rdd.Job) error {
	l.jobs = append(l.jobs, fmt.Sprintf("%s/%d", job.Call.Operator, len(job.Partitions)))
	return nil
}

func run(t testing.TB, in program.Input) (*program.Report, []string) {
	t.Helper()
	log := &jobLog{}
	report, err := program.Run(rdd.NewContext(log, 4), in)
	if err != nil {
		t.Fatal(err)
	}
	return report, log.jobs
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A script is one program of a file in testdata, whose format scripts.txt describes.
type script struct {
	name  string
	input program.Input
	want  []string
}

func scripts(t testing.TB) (all []script) {
	for _, file := range []string{"scripts", "arguments", "mistakes", "limits"} {
		for _, section := range strings.Split(read(t, "testdata/"+file+".txt"), "\n=== ")[1:] {
			header, body, _ := strings.Cut(section, "\n")
			language, name, _ := strings.Cut(header, ": ")
			s := script{name: name, input: program.Input{Language: program.Language(language), Assumptions: map[string]string{}}}
			for line := range strings.Lines(body) {
				text := strings.TrimSpace(line[min(2, len(line)):])
				switch {
				case strings.HasPrefix(line, "> "):
					s.want = append(s.want, text)
				case strings.HasPrefix(line, "$ "):
					s.input.Arguments = strings.Fields(text)
				case strings.HasPrefix(line, "! "):
					key, answer, _ := strings.Cut(text, "=")
					s.input.Assumptions[key] = answer
				default:
					s.input.Text += line
				}
			}
			all = append(all, s)
		}
	}
	return all
}

func transcript(report *program.Report, jobs []string) (lines []string) {
	if len(jobs) > 0 {
		lines = append(lines, "jobs "+strings.Join(jobs, " "))
	}
	for _, a := range report.Assumptions {
		lines = append(lines, fmt.Sprintf("%d: %s=%s", a.Span.Line, a.Key, a.Value))
	}
	for _, d := range report.Diagnostics {
		lines = append(lines, fmt.Sprintf("%d:%d: %s %s %v", d.Span.Line, d.Span.Column, d.Severity, d.Message.Key, d.Message.Args))
	}
	for _, key := range report.Unused {
		lines = append(lines, "unused "+key)
	}
	return lines
}

func TestDriverScripts(t *testing.T) {
	for _, s := range scripts(t) {
		t.Run(s.name, func(t *testing.T) {
			if got := transcript(run(t, s.input)); !slices.Equal(got, s.want) {
				t.Errorf("got\n> %s\nwant\n> %s", strings.Join(got, "\n> "), strings.Join(s.want, "\n> "))
			}
		})
	}
}

// Entering the value that an assumption already has must change nothing.
func TestConfirmingTheAssumptionsChangesNoJob(t *testing.T) {
	for _, s := range scripts(t) {
		report, jobs := run(t, s.input)
		for _, a := range report.Assumptions {
			s.input.Assumptions[a.Key] = a.Value
		}
		if len(report.Assumptions) == 0 {
			continue
		}
		if _, again := run(t, s.input); !slices.Equal(jobs, again) {
			t.Errorf("%s: jobs were %v, and with %v are %v", s.name, jobs, s.input.Assumptions, again)
		}
	}
}

func TestAKeyOutlivesEditsElsewhere(t *testing.T) {
	const loop = "while r.count() > 5:\n    r = r.distinct()\n"
	first, _ := run(t, program.Input{Text: "r = sc.parallelize([1])\n" + loop, Language: program.Python})
	key := first.Assumptions[0].Key
	edited := "# more\nr = sc.textFile('a.txt')\nif r.isEmpty():\n    r.count()\n" + loop
	second, _ := run(t, program.Input{Text: edited, Language: program.Python, Assumptions: map[string]string{key: "1"}})
	last := second.Assumptions[len(second.Assumptions)-1]
	if last.Key != key || !last.Chosen || last.Value != "1" || last.Default != "3" || last.Kind != program.Count || last.Span.Line != 5 {
		t.Errorf("the loop's assumption is %+v, want %s chosen as 1 on line 5", last, key)
	}
}

func TestRDDsTakeTheNamesOfTheirVariables(t *testing.T) {
	const text = `
class Shards extends org.apache.spark.rdd.RDD[Int](sc, Nil) { def getPartitions = Array(null) }
val rows = new Shards
lazy val doubled = rows.map(_ * 2)
val (small, big) = (doubled.filter(_ < 5), doubled.filter(_ >= 5))`
	sc := rdd.NewContext(rdd.Detached{}, 4)
	if _, err := program.Run(sc, program.Input{Text: text}); err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, r := range sc.RDDs() {
		names = append(names, r.Name)
	}
	if want := []string{"rows", "doubled", "small", "big"}; !slices.Equal(names, want) {
		t.Errorf("names are %v, want %v", names, want)
	}
}

func TestProgressCancelsARun(t *testing.T) {
	stop, calls := errors.New("stop"), 0
	progress := func() error {
		if calls++; calls == 3 {
			return stop
		}
		return nil
	}
	in := program.Input{Text: "while True:\n    try:\n        pass\n    except:\n        pass\n", Language: program.Python, Progress: progress}
	if _, err := program.Run(rdd.NewContext(rdd.Detached{}, 4), in); err != stop || calls != 3 {
		t.Errorf("got %v after %d calls, want the error of the third", err, calls)
	}
}

func TestTooLongATextIsRefusedAtItsLine(t *testing.T) {
	report, _ := run(t, program.Input{Text: strings.Repeat("# 45678\n", program.MaxSource/8+1)})
	if !report.Failed() || report.Diagnostics[0].Message.Key != "program.limit.source" || report.Diagnostics[0].Span.Line != program.MaxSource/8+1 {
		t.Errorf("got %v", report.Diagnostics)
	}
}

func TestALongChainNeedsNoDeepStack(t *testing.T) {
	_, jobs := run(t, program.Input{Text: "sc.parallelize(1 to 9)" + strings.Repeat(".map(_ + 1)", 1200) + ".count()"})
	if !slices.Equal(jobs, []string{"count/4"}) {
		t.Errorf("jobs are %v", jobs)
	}
}
