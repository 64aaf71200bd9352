package insight

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	sparksettings "github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A SourceLine is a line of a program, numbered from 1.
type SourceLine struct {
	Number int
	Text   string
}

// LinesOnlyIn returns the lines of a program that another lacks, apart from blank ones.
func LinesOnlyIn(program, other string) (lines []SourceLine) {
	spare := map[string]int{}
	for _, line := range strings.Split(other, "\n") {
		spare[strings.TrimSpace(line)]++
	}
	for i, line := range strings.Split(program, "\n") {
		line = strings.TrimSpace(line)
		if spare[line]--; spare[line] < 0 && line != "" {
			lines = append(lines, SourceLine{i + 1, line})
		}
	}
	return lines
}

// SettingsOnlyIn returns the parts of a run's cluster, its faults and its answers to assumptions that another run lacks.
func SettingsOnlyIn(run, other *engine.Result) []vocab.Message {
	moved := fmt.Sprint(run.Scenario.Cluster.Sources) != fmt.Sprint(other.Scenario.Cluster.Sources)
	theirs := map[string]bool{}
	for _, setting := range settings(other, moved) {
		theirs[fmt.Sprint(setting)] = true
	}
	return slices.DeleteFunc(settings(run, moved), func(setting vocab.Message) bool { return theirs[fmt.Sprint(setting)] })
}

func settings(run *engine.Result, withPlaces bool) (all []vocab.Message) {
	say := func(key string, args ...vocab.Value) { all = append(all, vocab.Say(key, args...)) }
	for i, fault := range run.Scenario.Faults {
		if i < len(run.Faults) && run.Faults[i].Step >= 0 {
			say("compare.fault", fault.Describe(), vocab.Duration(run.History.Clock.At(run.Faults[i].Step)))
		}
	}
	spec := run.Cluster
	for _, host := range spec.AllHosts() {
		cores := cluster.Spec{Hosts: []cluster.Host{host}}.Cores()
		say("compare.host", vocab.Text(strings.TrimSuffix(host.Name+" · "+host.Rack, " · ")), vocab.Number(len(host.Executors)), vocab.Number(cores))
	}
	say("compare.wait", vocab.Duration(spec.LocalityWait()))
	if spec.ShuffleService {
		say("dock.shuffleService")
	}
	for _, choice := range run.Program.Settings {
		if choice.Text != "" && choice.Name != sparksettings.LocalityWait && choice.Name != sparksettings.ShuffleService {
			say("settings.is", vocab.Code(choice.Name), vocab.Code(choice.Text))
		}
	}
	for _, source := range run.History.Sources {
		if source.Chosen {
			say("compare.size", NameOf(source), vocab.Bytes(source.Bytes))
		}
		for index, hosts := range source.Places {
			if withPlaces && len(hosts) > 0 {
				say("compare.places", vocab.Partition{RDD: source.RDD, Index: index}, vocab.Text(strings.Join(hosts, ", ")))
			}
		}
	}
	for _, assumption := range run.Program.Assumptions {
		if assumption.Chosen {
			say("compare.assumed", assumption.Message, vocab.Text(assumption.Value))
		}
	}
	return all
}
