package rdd

import "github.com/stagewalk/stagewalk/core/vocab"

// Run runs a job on every partition.
func (r *RDD) Run(purpose Purpose) { r.RunOn(Upto(r.Partitions()), purpose) }

// RunOn is SparkContext.runJob: a job on some partitions, then any checkpoints that were waiting for one.
func (r *RDD) RunOn(partitions []int, purpose Purpose) {
	sc := r.sc
	if sc.jobs++; sc.jobs > MaxJobs {
		sc.Reject(vocab.Say("rdd.limit.jobs", vocab.Number(MaxJobs)))
	}
	for _, partition := range partitions {
		if partition < 0 || partition >= r.NumPartitions {
			sc.Reject(vocab.Say("rdd.noSuchPartition", vocab.Number(partition), vocab.Number(r.NumPartitions)))
		}
	}
	sc.announce()
	r.readLineage()
	if err := sc.engine.RunJob(Job{RDD: r, Partitions: partitions, Call: sc.call, Purpose: purpose}); err != nil {
		panic(stop{err})
	}
	r.doCheckpoint()
}

// readLineage is the walk with which submitJob begins. It goes depth first from the
// last RDD, last parent first, which is why a chain's last shuffle is number 0.
func (r *RDD) readLineage() {
	visited := map[*RDD]bool{}
	for waiting := []*RDD{r}; len(waiting) > 0; {
		next := waiting[len(waiting)-1]
		waiting = waiting[:len(waiting)-1]
		if visited[next] {
			continue
		}
		visited[next] = true
		next.Partitions()
		for _, dep := range next.Dependencies() {
			waiting = append(waiting, dep.Parent)
		}
	}
}
