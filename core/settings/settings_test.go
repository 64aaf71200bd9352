package settings_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/settings"
)

// given reads "master=local[2] task.cpus=2".
func given(pairs string) map[string]settings.Given {
	all := map[string]settings.Given{}
	for _, pair := range strings.Fields(pairs) {
		name, text, _ := strings.Cut(pair, "=")
		all["spark."+name] = settings.Given{Text: text}
	}
	return all
}

func summary(o settings.Outcome, refusal *settings.Remark) string {
	if refusal != nil {
		return refusal.Message.Key
	}
	executors := 0
	for _, host := range o.Cluster.AllHosts() {
		executors += len(host.Executors)
	}
	text := fmt.Sprintf("%dx%d failures=%d wait=%v", executors, o.Cluster.MostCores(), o.Cluster.MaxTaskFailures, o.Cluster.LocalityWait())
	for _, remark := range o.Remarks {
		text += " " + remark.Message.Key
	}
	return text
}

func TestSettingsDecideTheCluster(t *testing.T) {
	for pairs, want := range map[string]string{
		"":                                          "4x1 failures=0 wait=3s",
		"master=local":                              "1x1 failures=1 wait=3s",
		"master=local[*]":                           "1x4 failures=1 wait=3s",
		"master=local[2,4]":                         "1x2 failures=4 wait=3s",
		"master=local[2] task.maxFailures=x":        "1x2 failures=1 wait=3s settings.localFailures",
		"master=local[2] executor.instances=9":      "1x2 failures=1 wait=3s",
		"master=local[100]":                         "1x64 failures=1 wait=3s settings.tooLarge",
		"master=local-cluster[3,2,1024]":            "3x2 failures=0 wait=3s",
		"master=yarn task.maxFailures=2":            "4x1 failures=2 wait=3s",
		"master=yarn cores.max=2":                   "4x1 failures=0 wait=3s",
		"executor.instances=40 executor.cores=5":    "40x5 failures=0 wait=3s",
		"task.cpus=2":                               "4x2 failures=0 wait=3s",
		"locality.wait=2MIN":                        "4x1 failures=0 wait=2m0s",
		"locality.wait=9h":                          "4x1 failures=0 wait=3s settings.outOfRange",
		"dynamicAllocation.enabled=true":            "4x1 failures=0 wait=3s settings.notModelled",
		"dynamicAllocation.enabled=false ui.port=1": "4x1 failures=0 wait=3s",
		"master=spark://m:7077 cores.max=7 executor.cores=2 executor.instances=1": "3x2 failures=0 wait=3s",

		"master=Local":                       "settings.badMaster",
		"master=yarn-client":                 "settings.badMaster",
		"master=mesos://m":                   "settings.badMaster",
		"master=local[0]":                    "settings.noThreads",
		"master=local[2] task.cpus=8":        "settings.tooFewCores",
		"master=local[2] speculation=yes":    "settings.badValue",
		"master=local[2] executor.memory=1m": "settings.badValue",
		"executor.memory=1.5g":               "settings.badValue",
		"locality.wait=1.5s":                 "settings.badValue",
		"scheduler.mode=x":                   "settings.badValue",
		"default.parallelism=0":              "settings.badValue",
		"cores.max=1 executor.cores=2":       "settings.noExecutorFits",
	} {
		o, refusal := settings.Resolve(cluster.Spec{}, given(pairs), nil)
		if got := summary(o, refusal); got != want {
			t.Errorf("%s: got %s, want %s", pairs, got, want)
		}
		if problem, impossible := o.Cluster.Problem(); refusal == nil && impossible {
			t.Errorf("%s: %v", pairs, problem)
		}
	}
}

func TestTheLearnersEditsWin(t *testing.T) {
	program := given("master=local[2] locality.wait=0 task.cpus=1")
	var edited cluster.Spec
	settings.Edit(&edited, settings.Master, "yarn")
	for _, test := range []struct {
		chosen cluster.Spec
		want   string
	}{
		{cluster.Spec{Hosts: cluster.Spec{}.AllHosts()[:2]}, "2x1 failures=0 wait=0s settings.ownHosts"},
		{cluster.Spec{Pinned: true}, "4x1 failures=0 wait=3s settings.ownHosts settings.overruled"},
		{edited, "4x1 failures=0 wait=0s settings.overruled"},
		{cluster.Spec{Settings: edited.Settings, LocalityWaitMs: new(3000)}, "4x1 failures=0 wait=3s settings.overruled settings.overruled"},
		{cluster.Spec{Settings: map[string]string{"spark.mastr": "yarn"}}, "settings.unknown"},
	} {
		if got := summary(settings.Resolve(test.chosen, program, nil)); got != test.want {
			t.Errorf("%+v: got %s, want %s", test.chosen, got, test.want)
		}
	}
	if settings.Edit(&edited, settings.Master, " "); !cmp.Equal(edited, cluster.Spec{}) {
		t.Errorf("clearing the only edit left %+v", edited)
	}
}

func TestEveryDefaultIsAValue(t *testing.T) {
	for _, setting := range settings.All() {
		o, refusal := settings.Resolve(cluster.Spec{}, map[string]settings.Given{setting.Name: {Text: setting.Default}}, nil)
		if setting.Default != "" && (refusal != nil || o.Remarks != nil || o.Cluster.Hosts != nil) {
			t.Errorf("%s=%s: %s", setting.Name, setting.Default, summary(o, refusal))
		}
	}
}

func TestPoolsComeFromTheAllocationFile(t *testing.T) {
	files := data.Folder{"pools.xml": `<allocations><!-- <pool name="old"/> -->
		<pool name="urgent"><schedulingMode>FAIR</schedulingMode><weight>3</weight><minShare> 2 </minShare></pool>
		<pool name="rest"/></allocations>`}
	o, _ := settings.Resolve(cluster.Spec{}, given("scheduler.mode=fair scheduler.allocation.file=./pools.xml"), files)
	if diff := cmp.Diff([]placement.Pool{{Name: "urgent", Mode: placement.Fair, Weight: 3, MinShare: 2}, {Name: "rest"}}, o.Cluster.Pools); diff != "" {
		t.Error(diff)
	}
}

func TestFlagsAreReadUpToTheApplication(t *testing.T) {
	const line = `--master "local[2]" -v --conf spark.master=yarn --num-executors=3 \
		--class a.B -c 'spark.app.name=a b' --executor-cores $CORES app.jar --driver-memory 9g`
	got := map[string]string{}
	for name, flag := range settings.ReadFlags(line) {
		got[name] = flag.Text
	}
	if diff := cmp.Diff(map[string]string{"spark.master": "local[2]", "spark.executor.instances": "3", "spark.app.name": "a b"}, got); diff != "" {
		t.Error(diff)
	}
}
