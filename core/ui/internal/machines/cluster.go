package machines

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
)

const never = trace.Never

// mostExecutors is how many of a real application's are drawn. No simulated cluster starts with more.
const mostExecutors = cluster.MaxExecutors

// A host is one machine. It is drawn from one step, and is dead from another.
type host struct {
	id, name, rack string
	from, killed   int
	executors      []*executor
	disk           shelf

	rect rect
	band int
}

type executor struct {
	*history.Executor
	id     string // of its element
	host   *host
	cores  int
	memory shelf

	rect, coreArea rect
}

func (p *Picture) findMachines() {
	p.executors = map[string]*executor{}
	if !p.history.Recorded && len(p.history.Executors) > 0 {
		for _, described := range p.run.Cluster.AllHosts() {
			p.addHost(described.Name, described.Rack, 0)
		}
	}
	for i, record := range p.executorsToDraw() {
		h := p.hostNamed(record.Host)
		if h == nil {
			h = p.addHost(record.Host, record.Rack, record.From)
		}
		e := &executor{Executor: record, id: "executor-" + strconv.Itoa(i), host: h, cores: max(1, record.Cores)}
		h.executors, h.from, p.executors[e.ID] = append(h.executors, e), min(h.from, e.From), e
	}
	for _, t := range p.history.Tasks {
		if e := p.executors[t.Executor]; e != nil {
			e.cores = max(e.cores, t.Slot+1) // a log may not say how many there are
		}
	}
	for step, fault := range p.faults(cluster.KillHost) {
		if h := p.hostNamed(fault.Host); h != nil {
			h.killed = step
		}
	}
}

func (p *Picture) addHost(name, rack string, from int) *host {
	h := &host{id: "host-" + strconv.Itoa(len(p.hosts)), name: name, rack: rack, from: from, killed: never}
	p.hosts = append(p.hosts, h)
	return h
}

func (p *Picture) hostNamed(name string) *host {
	if i := slices.IndexFunc(p.hosts, func(h *host) bool { return h.name == name }); i >= 0 {
		return p.hosts[i]
	}
	return nil
}

// executorsToDraw returns, of a real application's executors, those that lived during the job: at most the first to work for it.
func (p *Picture) executorsToDraw() []*history.Executor {
	all := slices.Clone(p.history.Executors)
	if !p.history.Recorded {
		return all
	}
	working := map[string]bool{}
	if job := p.job; job != nil {
		all = slices.DeleteFunc(all, func(e *history.Executor) bool { return e.Until < job.From || e.From > job.Until })
		for _, t := range p.history.Tasks {
			if len(working) < mostExecutors && job.Holds(t.From) {
				working[t.Executor] = true
			}
		}
	}
	p.leftOut = max(0, len(all)-mostExecutors)
	roomForIdle := mostExecutors - len(working)
	return slices.DeleteFunc(all, func(e *history.Executor) bool {
		if !working[e.ID] {
			roomForIdle--
		}
		return !working[e.ID] && roomForIdle < 0
	})
}

// faults yields those of a kind that took effect, each with its step.
func (p *Picture) faults(kind cluster.FaultKind) func(func(int, cluster.Fault) bool) {
	return func(yield func(int, cluster.Fault) bool) {
		for i, outcome := range p.run.Faults {
			if fault := p.run.Scenario.Faults[i]; fault.Kind == kind && outcome.Step >= 0 && !yield(outcome.Step, fault) {
				return
			}
		}
	}
}

// isLocal reports whether the tasks run in the driver's own process.
func (p *Picture) isLocal() bool {
	return p.run.Cluster.Local || p.history.Recorded && len(p.executors) == 1 && p.executors["driver"] != nil
}
