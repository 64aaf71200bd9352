package rdd

import (
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Run runs a job on every partition, and keeps no result.
func (r *RDD) Run(purpose Purpose) { r.Collect(purpose, data.Drain) }

// Collect runs a job on every partition, and joins what the pipe makes of each.
func (r *RDD) Collect(purpose Purpose, result data.Pipe) data.Partition {
	return data.Gather(r.RunOn(Upto(r.Partitions()), purpose, result))
}

// RunOn is SparkContext.runJob: a job on some partitions, then any checkpoints that were waiting for one.
func (r *RDD) RunOn(partitions []int, purpose Purpose, result data.Pipe) []data.Partition {
	results := r.Submit(partitions, purpose, result)
	r.doCheckpoint()
	return results
}

// Submit runs a job as the approximate actions do, which write no checkpoint.
func (r *RDD) Submit(partitions []int, purpose Purpose, result data.Pipe) []data.Partition {
	job := r.newJob(partitions, purpose, result)
	return job.results(r.sc.engine.RunJob(job))
}

// Start is SparkContext.submitJob. It returns at once.
func (r *RDD) Start(partitions []int, purpose Purpose, result data.Pipe) *Started {
	return r.newJob(partitions, purpose, result).start()
}

// Started is a job that has been submitted, and that nothing has waited for yet.
type Started struct {
	Waiter
	job Job
}

func (j Job) start() *Started {
	waiter, err := j.RDD.sc.engine.SubmitJob(j)
	if err != nil {
		panic(stop{err})
	}
	return &Started{waiter, j}
}

// Results waits for the job. If that fails, so does the running call.
func (s *Started) Results() []data.Partition { return s.job.results(s.Await()) }

// Gap says why the rows of some task were not known, once the job has ended.
func (s *Started) Gap() *data.Gap { return s.job.Returns.Gap }

// AwaitAny waits until one of some jobs has ended.
func (sc *Context) AwaitAny(jobs []*Started) {
	waiters := make([]Waiter, len(jobs))
	for i, job := range jobs {
		waiters[i] = job.Waiter
	}
	if err := sc.engine.AwaitAny(waiters); err != nil {
		panic(stop{err})
	}
}

func (r *RDD) newJob(partitions []int, purpose Purpose, result data.Pipe) Job {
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
	sc.call.Jobs = append(sc.call.Jobs, sc.jobs-1)
	return Job{
		RDD: r, Partitions: partitions, Call: sc.call, Purpose: purpose, result: result,
		Properties: sc.Threads.Current.Properties, Returns: &Returns{Results: map[int]data.Partition{}},
	}
}

// results returns what each partition sent back, or ends the running call with the error of the job.
func (j Job) results(err error) []data.Partition {
	sc, partitions, returns := j.RDD.sc, j.Partitions, j.Returns
	if returns.Gap != nil && sc.Language != nil {
		sc.Language.Missed(returns.Gap)
	}
	if err != nil {
		panic(stop{err})
	}
	results := make([]data.Partition, len(partitions))
	for i, partition := range partitions {
		var returned bool
		if results[i], returned = returns.Results[partition]; !returned {
			results[i].Gap = &data.Gap{} // the engine has no cluster
		}
	}
	return results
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
