package cluster

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// SourceLocations returns the hosts that the spec, or else the default file system, gives to a partition.
func (c *Cluster) SourceLocations(r *rdd.RDD, partition int) (locations []rdd.Location, ok bool) {
	hosts, named := c.config.Spec.places(r, partition)
	if !named {
		if r.Source == nil || r.Source.Path == "" {
			return nil, false
		}
		hosts = blockHosts(c.config.Spec.Hosts, partition)
	}
	for _, host := range hosts {
		locations = append(locations, rdd.Location{Host: host})
	}
	return locations, true
}

func (s Spec) places(r *rdd.RDD, partition int) (hosts []string, named bool) {
	for _, source := range s.Sources {
		if len(source.Places) > 0 && (source.RDD == sourceName(r) || source.RDD == vocab.SubjectOf(vocab.RDD(r.ID))) {
			return source.Places[partition%len(source.Places)], true
		}
	}
	return nil, false
}

// blockHosts returns the replicas of a file's block: two neighbouring hosts, moving one along for each block.
func blockHosts(hosts []Host, block int) (replicas []string) {
	for i := range min(2, len(hosts)) {
		replicas = append(replicas, hosts[(block+i)%len(hosts)].Name)
	}
	return replicas
}

// sourceName returns a name that outlives edits to the program, if there is one. The variable
// may hold a later RDD of the same call: textFile reads a HadoopRDD and then maps it.
func sourceName(source *rdd.RDD) string {
	all := source.Context().RDDs()
	for id := source.ID; id < len(all) && all[id].Call == source.Call; id++ {
		if all[id].Name != "" {
			return all[id].Name
		}
	}
	if source.Source != nil && source.Source.Path != "" {
		return source.Source.Path
	}
	return vocab.SubjectOf(vocab.RDD(source.ID))
}

// noteSources records where the sources made since the last task set live, for the learner to edit.
func (c *Cluster) noteSources(sc *rdd.Context) {
	for _, r := range sc.RDDs()[c.rddsNoted:] {
		if r.Source == nil || r.NumPartitions == 0 {
			continue
		}
		record := &history.Source{RDD: r.ID, Name: sourceName(r), Places: make([][]string, min(r.NumPartitions, history.MostPlaces))}
		for partition := range record.Places {
			for _, place := range r.PreferredLocations(partition) {
				record.Places[partition] = append(record.Places[partition], place.Host)
			}
		}
		c.config.History.Sources = append(c.config.History.Sources, record)
	}
	c.rddsNoted = len(sc.RDDs())
}
