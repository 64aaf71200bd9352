package settings

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is how the master and the executors' settings decide which executors there are.

// A master is a value of spark.master. The zero one leaves open what manages the cluster.
type master struct {
	url     string
	manager manager
	// cores is the threads of a local master, with 0 for "*", or the cores of each of a local-cluster's workers.
	cores, workers, maxFailures int
}

type manager int

const (
	anyManager manager = iota
	local
	localCluster
	standalone
	containers // YARN and Kubernetes
)

var (
	localURL        = regexp.MustCompile(`^local\[(\d+|\*)(?:\s*,\s*(\d+))?\]$`)
	localClusterURL = regexp.MustCompile(`^local-cluster\[\s*(\d+)\s*,\s*(\d+)\s*,\s*\d+\s*\]$`)

	masters = kind[master]{vocab.Say("settings.type.master"), parseMaster, func(m master) string { return m.url }}
)

func parseMaster(url string) (m master, ok bool) {
	m.url = url
	switch threads, workers := localURL.FindStringSubmatch(url), localClusterURL.FindStringSubmatch(url); {
	case url == "local":
		m.manager, m.cores = local, 1
	case threads != nil:
		m.manager = local
		m.cores, _ = parseInt(threads[1])
		m.maxFailures, _ = parseInt(threads[2])
		return m, m.cores > 0 || threads[1] == "*"
	case workers != nil:
		m.manager = localCluster
		m.workers, _ = parseInt(workers[1])
		m.cores, _ = parseInt(workers[2])
		return m, m.workers > 0 && m.cores > 0
	case strings.HasPrefix(url, "spark://"):
		m.manager = standalone
	case url == "yarn" || strings.HasPrefix(url, "k8s://"):
		m.manager = containers
	}
	return m, m.manager != anyManager
}

// refuseMaster says in Spark's words what is wrong with a master.
func refuseMaster(url string) vocab.Message {
	if localURL.MatchString(url) || localClusterURL.MatchString(url) {
		return vocab.Say("settings.noThreads", vocab.Code(url))
	}
	return vocab.Say("settings.badMaster", vocab.Text(url))
}

// shapesHosts reports whether a setting decides which executors there are.
func shapesHosts(name string) bool {
	return name == instances || name == executorCores || name == coresMax
}

// ignores reports whether a setting does nothing under this manager.
func (m manager) ignores(s Setting) bool {
	switch m {
	case local:
		return s.scope != everywhere
	case localCluster, standalone:
		return s.Name == instances
	}
	return m == containers && s.Name == coresMax
}

// executors is how many there are to be, and the cores of each.
func (o *Outcome) executors() (count, cores int) {
	usual := cluster.Spec{}.Cores()
	switch m := o.master; m.manager {
	case local:
		return 1, cmp.Or(m.cores, usual)
	case localCluster:
		cores = cmp.Or(o.executorCores, m.cores)
		count = m.workers * (m.cores / cores)
	default:
		cores = cmp.Or(o.executorCores, o.Cluster.CPUsPerTask())
		count = cmp.Or(o.instances, o.coresMax, usual)
	}
	if o.coresMax > 0 {
		count = min(count, o.coresMax/cores)
	}
	return count, cores
}

// hostsFor gives each executor a host of its own while there are enough, with half the hosts in each rack.
// It returns nil for the default cluster, and keeps that one's hosts for any four executors.
func hostsFor(count, cores int) []cluster.Host {
	hosts := cluster.Spec{}.AllHosts()
	if usual := (cluster.Spec{}).Cores(); count == usual && cores == 1 {
		return nil
	} else if count != usual {
		hosts = make([]cluster.Host, min(count, cluster.MaxHosts))
		for i := range count {
			at := i % len(hosts)
			hosts[at].Name, hosts[at].Rack = cluster.HostName(at), "rack-"+strconv.Itoa(1+2*at/len(hosts))
			hosts[at].Executors = append(hosts[at].Executors, cluster.Executor{ID: "exec-" + strconv.Itoa(i+1)})
		}
	}
	for _, host := range hosts {
		for i := range host.Executors {
			host.Executors[i].Cores = cores
		}
	}
	return hosts
}

// arrangeHosts makes the executors that the settings ask for.
func (r *resolver) arrangeHosts() *Remark {
	count, cores := r.executors()
	at := r.placeOf(instances, coresMax, executorCores, Master)
	if cpus := r.Cluster.CPUsPerTask(); cores < cpus {
		return &Remark{r.placeOf(taskCPUs), vocab.Say("settings.tooFewCores", vocab.Number(cores), vocab.Number(cpus))}
	} else if count == 0 {
		return &Remark{at, vocab.Say("settings.noExecutorFits", vocab.Number(cores))}
	} else if cpus > cluster.MaxCores {
		return &Remark{r.placeOf(taskCPUs), vocab.Say("settings.tooManyCPUs", vocab.Number(cluster.MaxCores))}
	}
	if count > cluster.MaxExecutors || cores > cluster.MaxCores {
		r.remark(at, vocab.Say("settings.tooLarge", vocab.Number(cluster.MaxExecutors), vocab.Number(cluster.MaxCores)))
	}
	count, cores = min(count, cluster.MaxExecutors), min(cores, cluster.MaxCores)
	if r.master.manager != local {
		r.Cluster.Hosts = hostsFor(count, cores)
		return nil
	}
	r.Cluster.Hosts = []cluster.Host{{Name: "localhost", Executors: []cluster.Executor{{ID: "driver", Cores: cores}}}}
	r.Cluster.Local, r.Cluster.MaxTaskFailures = true, max(r.master.maxFailures, 1)
	r.Cluster.ExecutorMemoryMB = r.Cluster.DriverMemoryMB
	return nil
}
