package cluster

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// MaxSourceBytes is the largest size that a source can be given.
const MaxSourceBytes = 1 << 50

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
		if len(source.Places) > 0 && source.names(r) {
			return source.Places[partition%len(source.Places)], true
		}
	}
	return nil, false
}

func (s Source) names(r *rdd.RDD) bool {
	return s.RDD == sourceName(r) || s.RDD == vocab.SubjectOf(vocab.RDD(r.ID))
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
	for id := source.ID; id < len(all) && all[id].Call == source.Call && source.Planned == nil; id++ {
		if all[id].Name != "" {
			return all[id].Name
		}
	}
	if source.Source != nil && source.Source.Path != "" {
		return source.Source.Path
	}
	return vocab.SubjectOf(vocab.RDD(source.ID))
}

// noteSources records where the sources made since the last task set live and how large they are, for the learner to edit.
func (c *Cluster) noteSources(sc *rdd.Context) {
	noted := len(c.config.History.Sources)
	for _, r := range sc.RDDs()[c.rddsNoted:] {
		if r.Source == nil || r.NumPartitions == 0 {
			continue
		}
		record := &history.Source{RDD: r.ID, Name: sourceName(r), Places: placesOf(r, min(r.NumPartitions, history.MostPlaces))}
		if slices.ContainsFunc(record.Places, func(hosts []string) bool { return len(hosts) > 0 }) {
			record.AllPlaces = placesOf(r, r.NumPartitions)
		}
		c.measure(r, record)
		c.config.History.Sources = append(c.config.History.Sources, record)
	}
	for _, record := range c.config.History.Sources[noted:] {
		if !record.Chosen {
			record.Bytes = defaultSize(record.Actual, c.largestSource)
		}
	}
	c.rddsNoted = len(sc.RDDs())
}

// measure records the actual size of a source, and the one that the learner chose for it.
func (c *Cluster) measure(r *rdd.RDD, record *history.Source) {
	c.sources[r.ID] = record
	if r.Source.Size == nil {
		record.Actual = assumedSize(r.Source)
	}
	for partition := 0; r.Source.Size != nil && partition < r.NumPartitions; partition++ {
		size := r.Source.Size(partition)
		record.Actual = record.Actual.Plus(history.Size{Rows: size.Rows, Bytes: size.Bytes})
	}
	if !record.Actual.Assumed {
		c.largestSource = max(c.largestSource, record.Actual.Bytes)
	}
	record.Bytes, record.Chosen = c.config.Spec.chosenSize(func(source Source) bool { return source.names(r) })
}

// ChosenSizeOf is the size that the learner has given the path or the table that a query reads, if any.
func (s Spec) ChosenSizeOf(name string) (int64, bool) {
	return s.chosenSize(func(source Source) bool { return source.RDD == name })
}

func (s Spec) chosenSize(meant func(Source) bool) (int64, bool) {
	if i := slices.IndexFunc(s.Sources, func(source Source) bool { return source.Bytes > 0 && meant(source) }); i >= 0 {
		return s.Sources[i].Bytes, true
	}
	return 0, false
}

// sourceLoad returns one partition of a source.
func (c *Cluster) sourceLoad(b rdd.Block) (l load) {
	record := c.sources[b.RDD.ID]
	if record.Actual.Assumed {
		l = assumedLoad(float64(record.Bytes) / float64(b.RDD.NumPartitions))
	} else {
		l = actualLoad(b.RDD.Source.Size(b.Index)).magnified(float64(record.Bytes) / float64(max(record.Actual.Bytes, 1)))
	}
	if record.Chosen {
		l.chosen = l.bytes
	}
	return l
}

// placesOf lists the hosts that hold each of a source's first partitions.
func placesOf(r *rdd.RDD, partitions int) [][]string {
	places := make([][]string, partitions)
	for partition := range places {
		for _, place := range r.PreferredLocations(partition) {
			places[partition] = append(places[partition], place.Host)
		}
	}
	return places
}
