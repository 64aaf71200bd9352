package cluster

import (
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/cluster/placement"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// These are the limits of a Spec.
const (
	MaxHosts          = 32
	MaxExecutors      = 64
	MaxCores          = 64 // of one executor
	MaxLocalityWaitMs = 3_600_000
	maxNameLength     = 40
)

const defaultLocalityWait = 3 * time.Second

// A Spec describes a cluster. The zero value is the default one: four executors of
// one core each, on three hosts in two racks.
type Spec struct {
	// Hosts is nil for the default hosts.
	Hosts []Host `json:"hosts,omitzero"`
	// LocalityWaitMs is spark.locality.wait, or nil for Spark's default of 3 s.
	LocalityWaitMs *int `json:"localityWaitMs,omitempty"`
	// ShuffleService keeps an executor's map outputs readable after it dies, while its host lives.
	ShuffleService bool     `json:"shuffleService,omitempty"`
	Sources        []Source `json:"sources,omitempty"`
	// SchedulerMode is spark.scheduler.mode. Pools is what spark.scheduler.allocation.file describes.
	SchedulerMode placement.SchedulingMode `json:"schedulerMode,omitempty"`
	Pools         []placement.Pool         `json:"pools,omitempty"`
	// Speculation starts a second copy of a task that lags.
	Speculation Speculation `json:"speculation,omitzero"`
	// ExecutorMemoryMB is spark.executor.memory and DriverMemoryMB is spark.driver.memory, in MiB, or 0 for the default.
	ExecutorMemoryMB int `json:"executorMemoryMB,omitempty"`
	DriverMemoryMB   int `json:"driverMemoryMB,omitempty"`
	// MaxResultSizeMB is spark.driver.maxResultSize, or nil for Spark's default of 1 GiB. At 0 there is no limit.
	MaxResultSizeMB *int `json:"maxResultSizeMB,omitempty"`
	// Settings holds the learner's values for Spark's settings, by name. Pinned keeps the program's from
	// changing the cluster. Package settings applies both, and fills in the Tuning.
	Settings map[string]string `json:"settings,omitempty"`
	Pinned   bool              `json:"pinned,omitempty"`
	Tuning   `json:"-"`
}

// A Host is a machine. One without executors only stores data.
type Host struct {
	Name      string     `json:"name"`
	Rack      string     `json:"rack,omitempty"`
	Executors []Executor `json:"executors,omitempty"`
}

// An Executor is a worker process. It runs one task on each core.
type Executor struct {
	ID    string `json:"id"`
	Cores int    `json:"cores"`
}

// A Source says where the partitions of an RDD without parents live, and how large it is taken to be.
type Source struct {
	// RDD is the variable that holds it, or else its file's path. "rdd:ID" always works.
	RDD string `json:"rdd"`
	// Places lists the hosts that hold each partition. It repeats if there are more partitions.
	Places [][]string `json:"places,omitempty"`
	// Bytes is the size that its rows stand for, or 0 for the default.
	Bytes int64 `json:"bytes,omitempty"`
}

// AllHosts returns a copy of the hosts, or the default ones.
func (s Spec) AllHosts() []Host {
	if s.Hosts == nil {
		return []Host{
			{"host-a", "rack-1", []Executor{{"exec-1", 1}}},
			{"host-b", "rack-1", []Executor{{"exec-2", 1}}},
			{"host-c", "rack-2", []Executor{{"exec-3", 1}, {"exec-4", 1}}},
		}
	}
	hosts := slices.Clone(s.Hosts)
	for i := range hosts {
		hosts[i].Executors = slices.Clone(hosts[i].Executors)
	}
	return hosts
}

// Cores counts the cores of all executors.
func (s Spec) Cores() int {
	cores := 0
	for _, host := range s.AllHosts() {
		for _, executor := range host.Executors {
			cores += executor.Cores
		}
	}
	return cores
}

// LocalityWait returns spark.locality.wait.
func (s Spec) LocalityWait() time.Duration {
	if s.LocalityWaitMs == nil {
		return defaultLocalityWait
	}
	return time.Duration(*s.LocalityWaitMs) * time.Millisecond
}

// Problem says why the cluster cannot exist, if it cannot.
func (s Spec) Problem() (problem vocab.Message, found bool) {
	hosts := s.AllHosts()
	problems := slices.Concat(hostProblems(hosts), executorProblems(hosts), s.sourceProblems(hosts), s.memoryProblems(), s.Speculation.problems(), s.poolProblems())
	if wait := s.LocalityWaitMs; wait != nil && (*wait < 0 || *wait > MaxLocalityWaitMs) {
		problems = append(problems, vocab.Say("cluster.badWait", vocab.Number(*wait), vocab.Number(MaxLocalityWaitMs)))
	}
	if len(problems) == 0 {
		return vocab.Message{}, false
	}
	return problems[0], true
}

func hostProblems(hosts []Host) (problems []vocab.Message) {
	if len(hosts) > MaxHosts {
		return []vocab.Message{vocab.Say("cluster.tooManyHosts", vocab.Number(len(hosts)), vocab.Number(MaxHosts))}
	}
	seen := map[string]bool{}
	for _, host := range hosts {
		switch {
		case !isName(host.Name):
			problems = append(problems, badName(host.Name))
		case host.Rack != "" && !isName(host.Rack):
			problems = append(problems, badName(host.Rack))
		case seen[host.Name]:
			problems = append(problems, vocab.Say("cluster.twoHosts", vocab.Text(host.Name)))
		}
		seen[host.Name] = true
	}
	return problems
}

func executorProblems(hosts []Host) (problems []vocab.Message) {
	var executors []Executor
	for _, host := range hosts {
		executors = append(executors, host.Executors...)
	}
	if len(executors) == 0 {
		return []vocab.Message{vocab.Say("cluster.noExecutors")}
	}
	if len(executors) > MaxExecutors {
		return []vocab.Message{vocab.Say("cluster.tooManyExecutors", vocab.Number(len(executors)), vocab.Number(MaxExecutors))}
	}
	seen := map[string]bool{}
	for _, e := range executors {
		switch {
		case !isName(e.ID):
			problems = append(problems, badName(e.ID))
		case seen[e.ID]:
			problems = append(problems, vocab.Say("cluster.twoExecutors", vocab.Text(e.ID)))
		case e.Cores < 1 || e.Cores > MaxCores:
			problems = append(problems, vocab.Say("cluster.badCores", vocab.Text(e.ID), vocab.Number(e.Cores), vocab.Number(MaxCores)))
		}
		seen[e.ID] = true
	}
	return problems
}

func (s Spec) sourceProblems(hosts []Host) []vocab.Message {
	for _, source := range s.Sources {
		if source.Bytes < 0 || source.Bytes > MaxSourceBytes {
			return []vocab.Message{vocab.Say("cluster.badSize", vocab.Code(source.RDD), vocab.Bytes(MaxSourceBytes))}
		}
		for partition, places := range source.Places {
			for _, place := range places {
				if !slices.ContainsFunc(hosts, func(h Host) bool { return h.Name == place }) {
					return []vocab.Message{vocab.Say("cluster.unknownHost", vocab.Number(partition), vocab.Code(source.RDD), vocab.Text(place))}
				}
			}
		}
	}
	return nil
}

// isName leaves out the underscore, at which Spark splits a place such as executor_host_id.
func isName(name string) bool {
	isOdd := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '.' }
	return name != "" && utf8.RuneCountInString(name) <= maxNameLength && !strings.ContainsFunc(name, isOdd)
}

func badName(name string) vocab.Message {
	return vocab.Say("cluster.badName", vocab.Text(name), vocab.Number(maxNameLength))
}
