package event

// A Stage describes one attempt of a stage.
type Stage struct {
	ID, Attempt, Tasks int
	Name               string
	Parents            []int
	// RDDs has the stage's last RDD first.
	RDDs                 []RDD
	Submitted, Completed int64
	Failed               bool
	Failure              string
	// Profile is the id of its resource profile.
	Profile int
	// Totals has the values that SQL metrics had reached once its tasks had added to them.
	Totals []Update
}

// An RDD is as a stage describes it.
type RDD struct {
	ID, Partitions int
	// Name is its class, unless the program named it.
	Name, Scope, CallSite string
	Parents               []int
	Persisted             bool
}

// A Task is one launch of a task, at its start or its end.
type Task struct {
	// ID is -1 if the event describes no task.
	ID, Stage, StageAttempt int
	// Partition is -1 in logs from before Spark 3.3.
	Index, Partition, Attempt  int
	Executor, Host, Locality   string
	Launched, Finished         int64
	Speculative, WritesShuffle bool
	End                        End
	Metrics                    Metrics
}

// An End is why a task ended.
type End struct {
	// Reason is Spark's class, such as Success or FetchFailed.
	Reason string
	// Class and Detail are those of an exception. Other reasons may have a Detail.
	Class, Detail string
	// From is the executor that a fetch failed from, if it is known.
	From    string
	Shuffle int
}

// Metrics are a task's own. Times are in milliseconds.
type Metrics struct {
	InputRecords, ShuffleReadRecords, ShuffleWriteRecords int64
	InputBytes, ShuffleReadBytes, ShuffleWriteBytes       int64
	// RemoteBytes is the part of ShuffleReadBytes that came over the network.
	RemoteBytes int64
	// SpilledBytes is the size on disk.
	OutputBytes, SpilledBytes                  int64
	Deserializing, CollectingGarbage, Fetching int64
	// Known is false if the task reported none, as when its executor was lost.
	Known bool
}

func (d *Decoder) stage() (s Stage) {
	for key := range d.fields() {
		switch string(key) {
		case "Stage ID":
			s.ID = d.int()
		case "Stage Attempt ID":
			s.Attempt = d.int()
		case "Stage Name":
			s.Name = d.text()
		case "Number of Tasks":
			s.Tasks = max(0, d.int())
		case "RDD Info":
			s.RDDs = list(d, d.rdd)
		case "Parent IDs":
			s.Parents = list(d, d.int)
		case "Submission Time":
			s.Submitted = d.long()
		case "Completion Time":
			s.Completed = d.long()
		case "Failure Reason":
			s.Failed = d.ready()
			if s.Failed {
				s.Failure = d.failure()
			}
		case "Resource Profile Id":
			s.Profile = d.int()
		case "Accumulables":
			s.Totals = d.totals()
		default:
			d.skip()
		}
	}
	return s
}

func (d *Decoder) rdd() (r RDD) {
	for key := range d.fields() {
		switch string(key) {
		case "RDD ID":
			r.ID = d.int()
		case "Name":
			r.Name = d.text()
		case "Scope":
			r.Scope = d.scope()
		case "Callsite":
			r.CallSite = d.text()
		case "Parent IDs":
			r.Parents = list(d, d.int)
		case "Number of Partitions":
			r.Partitions = max(0, d.int())
		case "Storage Level":
			r.Persisted = d.persisted()
		default:
			d.skip()
		}
	}
	return r
}

func (d *Decoder) persisted() (persisted bool) {
	for key := range d.fields() {
		switch string(key) {
		case "Use Disk", "Use Memory":
			persisted = d.bool() || persisted
		default:
			d.skip()
		}
	}
	return persisted
}

// taskField reads a field of a task's event, and skips any other.
func (d *Decoder) taskField(key []byte, t *Task) {
	switch string(key) {
	case "Stage ID":
		t.Stage = d.int()
	case "Stage Attempt ID":
		t.StageAttempt = d.int()
	case "Task Type":
		t.WritesShuffle = d.text() == "ShuffleMapTask"
	case "Task End Reason":
		d.taskEnd(&t.End)
	case "Task Info":
		d.taskInfo(t)
	case "Task Metrics":
		d.metrics(&t.Metrics)
	default:
		d.skip()
	}
}

func (d *Decoder) taskInfo(t *Task) {
	t.Partition = -1
	for key := range d.fields() {
		switch string(key) {
		case "Task ID":
			t.ID = d.int()
		case "Index":
			t.Index = max(0, d.int())
		case "Attempt":
			t.Attempt = d.int()
		case "Partition ID":
			t.Partition = d.int()
		case "Launch Time":
			t.Launched = d.long()
		case "Finish Time":
			t.Finished = d.long()
		case "Executor ID":
			t.Executor = d.text()
		case "Host":
			t.Host = d.text()
		case "Locality":
			t.Locality = d.text()
		case "Speculative":
			t.Speculative = d.bool()
		default:
			d.skip()
		}
	}
}

func (d *Decoder) taskEnd(end *End) {
	var cause string
	for key := range d.fields() {
		switch string(key) {
		case "Reason":
			end.Reason = d.text()
		case "Class Name":
			end.Class = d.text()
		case "Description", "Loss Reason", "Kill Reason":
			end.Detail = d.failure()
		case "Full Stack Trace":
			cause = rootCause(d.wholeText())
		case "Block Manager Address":
			d.only("Executor ID", func() { end.From = d.text() })
		case "Shuffle ID":
			end.Shuffle = d.int()
		default:
			d.skip()
		}
	}
	end.Detail = withCause(end.Detail, cause)
}

// metrics also reads the groups inside a task's metrics, whose names do not clash.
func (d *Decoder) metrics(m *Metrics) {
	for key := range d.fields() {
		switch m.Known = true; string(key) {
		case "Shuffle Read Metrics", "Shuffle Write Metrics", "Input Metrics", "Output Metrics":
			for key := range d.fields() {
				d.metric(key, m)
			}
		default:
			d.metric(key, m)
		}
	}
}

func (d *Decoder) metric(key []byte, m *Metrics) {
	switch string(key) {
	case "Executor Deserialize Time":
		m.Deserializing = d.long()
	case "JVM GC Time":
		m.CollectingGarbage = d.long()
	case "Fetch Wait Time":
		m.Fetching = d.long()
	case "Remote Bytes Read":
		m.RemoteBytes = d.long()
		m.ShuffleReadBytes += m.RemoteBytes
	case "Local Bytes Read":
		m.ShuffleReadBytes += d.long()
	case "Total Records Read":
		m.ShuffleReadRecords = d.long()
	case "Shuffle Bytes Written":
		m.ShuffleWriteBytes = d.long()
	case "Shuffle Records Written":
		m.ShuffleWriteRecords = d.long()
	case "Bytes Read":
		m.InputBytes = d.long()
	case "Bytes Written":
		m.OutputBytes = d.long()
	case "Disk Bytes Spilled":
		m.SpilledBytes = d.long()
	case "Records Read":
		m.InputRecords = d.long()
	default:
		d.skip()
	}
}
