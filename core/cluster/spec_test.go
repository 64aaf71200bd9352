package cluster

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestProblem(t *testing.T) {
	const host = `{"name": "a", "executors": [{"id": "e", "cores": 1}]}`
	many := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = fmt.Sprintf(format, i)
		}
		return strings.Join(items, ",")
	}
	for _, test := range []struct{ spec, want string }{
		{`{}`, ""},
		{`{"hosts": [` + host + `, {"name": "存储-1"}], "localityWaitMs": 0}`, ""},
		{`{"hosts": []}`, "cluster.noExecutors"},
		{`{"hosts": [{"name": "a"}]}`, "cluster.noExecutors"},
		{`{"hosts": [` + host + `, {"name": "a"}]}`, "cluster.twoHosts"},
		{`{"hosts": [` + host + `, {"name": "b", "executors": [{"id": "e", "cores": 1}]}]}`, "cluster.twoExecutors"},
		{`{"hosts": [` + host + `, {"name": ""}]}`, "cluster.badName"},
		{`{"hosts": [` + host + `, {"name": "b", "rack": "a_b"}]}`, "cluster.badName"},
		{`{"hosts": [{"name": "a", "executors": [{"id": "<b>", "cores": 1}]}]}`, "cluster.badName"},
		{`{"hosts": [{"name": "a", "executors": [{"id": "e"}]}]}`, "cluster.badCores"},
		{`{"hosts": [{"name": "a", "executors": [{"id": "e", "cores": 65}]}]}`, "cluster.badCores"},
		{`{"hosts": [` + many(MaxHosts+1, `{"name": "h%d"}`) + `]}`, "cluster.tooManyHosts"},
		{`{"hosts": [{"name": "a", "executors": [` + many(MaxExecutors+1, `{"id": "e%d", "cores": 1}`) + `]}]}`, "cluster.tooManyExecutors"},
		{`{"speculation": {"enabled": true, "quantile": 0, "multiplier": 1.5}}`, ""},
		{`{"speculation": {"quantile": 1.5}}`, "cluster.badSpeculation"},
		{`{"speculation": {"intervalMs": 0}}`, "cluster.badSpeculation"},
		{`{"localityWaitMs": -1}`, "cluster.badWait"},
		{`{"localityWaitMs": 3600001}`, "cluster.badWait"},
		{`{"sources": [{"rdd": "lines", "places": [["host-a"], ["host-z"]]}]}`, "cluster.unknownHost"},
	} {
		var spec Spec
		if err := json.Unmarshal([]byte(test.spec), &spec); err != nil {
			t.Fatal(err)
		}
		if problem, found := spec.Problem(); problem.Key != test.want || found != (test.want != "") {
			t.Errorf("%.100s: got %q, want %q", test.spec, problem.Key, test.want)
		}
	}
}

// An empty list of hosts must not come back as the default cluster, nor a zero wait as 3 s.
func TestSpecSurvivesJSON(t *testing.T) {
	for _, want := range []Spec{{}, {Hosts: []Host{}}, {Hosts: Spec{}.AllHosts(), LocalityWaitMs: new(0)}} {
		text, err := json.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		var got Spec
		if err := json.Unmarshal(text, &got); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s (-want +got):\n%s", text, diff)
		}
	}
}
