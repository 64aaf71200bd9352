package cluster

// The edits in this file never write to a slice that a copy of the Spec may share, such as one kept for undo.

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/history"
)

// AddHost adds a host with one executor, in the last host's rack.
func (s *Spec) AddHost() {
	s.Hosts = s.AllHosts()
	host := Host{Name: s.UnusedHostName(nil)}
	if len(s.Hosts) > 0 {
		host.Rack = s.Hosts[len(s.Hosts)-1].Rack
	}
	s.Hosts = append(s.Hosts, host)
	s.AddExecutor(host.Name)
}

// UnusedHostName returns the first name of the form host-a that neither the spec nor any of the executors has.
func (s *Spec) UnusedHostName(executors []*history.Executor) string {
	name := HostName(0)
	for n := 1; s.hasHost(name) || slices.ContainsFunc(executors, func(e *history.Executor) bool { return e.Host == name }); n++ {
		name = HostName(n)
	}
	return name
}

// HostName is the usual name of a host, by its position from 0.
func HostName(position int) string {
	if position < 26 {
		return "host-" + string(rune('a'+position))
	}
	return "host-" + strconv.Itoa(position+1)
}

// RemoveHost removes a host, its executors and the replicas on it.
func (s *Spec) RemoveHost(name string) {
	s.Hosts = slices.DeleteFunc(s.AllHosts(), func(h Host) bool { return h.Name == name })
	s.editPlaces(func(hosts []string) []string { return without(hosts, name) })
}

// RenameHost renames a host, and keeps the replicas on it.
func (s *Spec) RenameHost(old, name string) {
	s.editHost(old, func(h *Host) { h.Name = name })
	s.editPlaces(func(hosts []string) []string {
		if !slices.Contains(hosts, old) {
			return hosts
		}
		return append(without(hosts, old), name)
	})
}

// SetRack moves a host to a rack, or out of any if the name is empty.
func (s *Spec) SetRack(host, rack string) { s.editHost(host, func(h *Host) { h.Rack = rack }) }

// AddExecutor adds an executor of one core to a host.
func (s *Spec) AddExecutor(host string) {
	taken := map[string]bool{}
	for _, h := range s.AllHosts() {
		for _, e := range h.Executors {
			taken[e.ID] = true
		}
	}
	s.editHost(host, func(h *Host) { h.Executors = append(h.Executors, Executor{unusedExecutorID(taken), 1}) })
}

func unusedExecutorID(taken map[string]bool) string {
	id := "exec-1"
	for n := 2; taken[id]; n++ {
		id = "exec-" + strconv.Itoa(n)
	}
	return id
}

// RemoveExecutor removes an executor and leaves its host.
func (s *Spec) RemoveExecutor(id string) {
	s.Hosts = s.AllHosts()
	for i, host := range s.Hosts {
		s.Hosts[i].Executors = slices.DeleteFunc(host.Executors, func(e Executor) bool { return e.ID == id })
	}
}

// SetCores changes an executor's number of cores.
func (s *Spec) SetCores(id string, cores int) {
	s.Hosts = s.AllHosts()
	for _, host := range s.Hosts {
		if i := slices.IndexFunc(host.Executors, func(e Executor) bool { return e.ID == id }); i >= 0 {
			host.Executors[i].Cores = cores
		}
	}
}

// Place adds or removes one replica of a partition. The source's other partitions stay where
// a run found them, except on hosts that the program named and the cluster lacks.
func (s *Spec) Place(source *history.Source, partition int, host string, there bool) {
	places := make([][]string, len(source.Places))
	for i, hosts := range source.Places {
		places[i] = slices.DeleteFunc(append([]string{}, hosts...), func(h string) bool { return !s.hasHost(h) })
	}
	if places[partition] = without(places[partition], host); there {
		places[partition] = append(places[partition], host)
	}
	s.editSource(source.Name, func(entry *Source) { entry.Places = places })
}

// SetSize says what size a source stands for. At 0 it has the default one.
func (s *Spec) SetSize(source string, bytes int64) {
	s.editSource(source, func(entry *Source) { entry.Bytes = bytes })
}

// editSource puts the entry first, since the first match wins, and drops one that says nothing.
func (s *Spec) editSource(name string, edit func(*Source)) {
	entry, named := Source{RDD: name}, func(other Source) bool { return other.RDD == name }
	if i := slices.IndexFunc(s.Sources, named); i >= 0 {
		entry = s.Sources[i]
	}
	edit(&entry)
	if s.Sources = slices.DeleteFunc(slices.Clone(s.Sources), named); entry.Bytes != 0 || len(entry.Places) > 0 {
		s.Sources = slices.Insert(s.Sources, 0, entry)
	}
}

func (s *Spec) hasHost(name string) bool {
	return slices.ContainsFunc(s.AllHosts(), func(h Host) bool { return h.Name == name })
}

func (s *Spec) editHost(name string, edit func(*Host)) {
	s.Hosts = s.AllHosts()
	if i := slices.IndexFunc(s.Hosts, func(h Host) bool { return h.Name == name }); i >= 0 {
		edit(&s.Hosts[i])
	}
}

func (s *Spec) editPlaces(edit func(hosts []string) []string) {
	s.Sources = slices.Clone(s.Sources)
	for i, source := range s.Sources {
		s.Sources[i].Places = make([][]string, len(source.Places))
		for partition, hosts := range source.Places {
			s.Sources[i].Places[partition] = edit(hosts)
		}
	}
}

func without(hosts []string, host string) []string {
	return slices.DeleteFunc(slices.Clone(hosts), func(h string) bool { return h == host })
}
