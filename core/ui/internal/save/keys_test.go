package save

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/messages"
)

func TestAMisspeltKeyIsRefusedAtItsLine(t *testing.T) {
	const file = `{"format": "stagewalk-scenario", "version": 1,
"scenario": {"program": "", "assumptions": {"any.key": "1"}, "args": null,
"cluster": {"localityWaitMs": 0, "hosts": [{"name": "a",
"executors": [{"id": "e", "cores": 1}]}]},
"faults": [{"kind": "killHost", "host": "a",
"at": {"function": "submitStage"}}]}}`
	if _, problem := OpenFile(file); problem != nil {
		t.Fatal(problem)
	}
	for _, c := range []struct{ right, wrong, want string }{
		{"scenario", "senario", "Line 2 has the unknown key senario. The keys there are format, version, scenario"},
		{"faults", "fault", "Line 5 has the unknown key fault."},
		{"localityWaitMs", "localityWait", "Line 3 has the unknown key localityWait."},
		{"cores", "core", "Line 4 has the unknown key core. The keys there are id, cores."},
		{"host", "name", "Line 5 has the unknown key name."},
		{"function", "func", "Line 6 has the unknown key func."},
	} {
		_, problem := OpenFile(strings.Replace(file, `"`+c.right+`":`, `"`+c.wrong+`":`, 1))
		if problem == nil {
			t.Errorf("%s passed for %s", c.wrong, c.right)
		} else if got := messages.Load("en").About(nil).Text(problem.Message); !strings.HasPrefix(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
