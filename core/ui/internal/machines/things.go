package machines

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A kind of thing has a sign, and its name is its class in the stylesheet and part of its keys in the catalogs.
type kind struct{ name, sign string }

var (
	fileBlocks    = kind{"file", "▤"}
	shuffleFile   = kind{"shuffle", "▲"}
	cachedBlock   = kind{"cached", "◆"}
	broadcastCopy = kind{"broadcast", "◎"}
	spill         = kind{"spill", "▼"}
)

// A family is things that can be drawn as one: the files of a shuffle, or the blocks of an RDD.
type family struct {
	kind
	// about is the RDD, shuffle or task, or the number of the broadcast. A log names a shuffle by its stage.
	about vocab.Value
}

// A thing is something that a machine stores.
type thing struct {
	family
	id    string
	shelf *shelf
	host  *host
	// owner is the executor whose death would take it. It is nil for what only its host's would.
	owner *executor
	// partitions has one, but for a file, of which a host holds several blocks.
	partitions []int
	size       history.Size
	maker      *history.Task // of a shuffle file
	// Period is its life. If it is lost it is still drawn, struck out, before the step forgotten.
	trace.Period
	forgotten int
}

// An output names the file of one map task.
type output struct{ shuffle, partition int }

func (p *Picture) findThings() {
	p.outputs, p.families, p.tasksOf = map[output][]*thing{}, map[family][]*thing{}, map[int][]*history.Task{}
	for _, source := range p.history.Sources {
		p.addFileBlocks(source)
	}
	for _, t := range p.history.Tasks {
		p.tasksOf[t.Stage] = append(p.tasksOf[t.Stage], t)
		if e := p.executors[t.Executor]; e != nil {
			p.addFilesOf(t, e)
		}
	}
	for _, b := range p.history.Blocks {
		if e := p.executors[b.Executor]; e != nil {
			t := &thing{family: family{cachedBlock, vocab.RDD(b.Partition.RDD)}, partitions: []int{b.Partition.Index}, size: b.Size, Period: b.Period}
			if p.keep(t, e, b.OnDisk); b.Ending == history.BlockEvicted || b.Ending == history.BlockDropped {
				t.forgotten = b.Until + 1
			}
		}
	}
	for _, b := range p.history.Broadcasts {
		for _, held := range b.Copies {
			p.keep(&thing{family: family{broadcastCopy, vocab.Number(b.ID)}, size: history.Size{Bytes: b.Bytes}, Period: held.Period}, p.executors[held.Executor], false)
		}
	}
	for step, fault := range p.faults(cluster.LoseMapOutput) {
		if file := p.outputAt(output{fault.Shuffle, fault.Partition}, step); file != nil {
			p.lose(file, step)
		}
	}
	slices.SortStableFunc(p.things, func(a, b *thing) int { return a.From - b.From })
}

func (p *Picture) add(t *thing, h *host) {
	t.id, t.host, t.shelf, t.forgotten = "thing-"+strconv.Itoa(len(p.things)), h, &h.disk, t.Until
	p.lose(t, h.killed)
	p.things, p.families[t.family] = append(p.things, t), append(p.families[t.family], t)
}

// keep adds a thing that goes down with its executor.
func (p *Picture) keep(t *thing, e *executor, onDisk bool) {
	if p.add(t, e.host); !onDisk {
		t.shelf = &e.memory
	}
	t.owner = e
	p.lose(t, e.Until)
}

// lose ends a thing's life at a step, unless it has ended before.
func (p *Picture) lose(t *thing, step int) {
	if step != never && step <= t.Until {
		t.Until, t.forgotten = step, p.forgottenAt(step)
	}
}

func (p *Picture) addFileBlocks(source *history.Source) {
	for _, h := range p.hosts {
		t := &thing{family: family{fileBlocks, vocab.RDD(source.RDD)}, Period: trace.Since(0)}
		for partition, hosts := range source.AllPlaces {
			if slices.Contains(hosts, h.name) {
				t.partitions = append(t.partitions, partition)
			}
		}
		if r := p.history.RDD(source.RDD); r != nil && len(t.partitions) > 0 {
			t.From = r.Created
			p.add(t, h)
		}
	}
}

// addFilesOf adds what a task put on its host's disk: what it spilled while it ran, and its map output.
func (p *Picture) addFilesOf(t *history.Task, e *executor) {
	if t.Spilled.Bytes > 0 {
		p.keep(&thing{family: family{spill, vocab.Task(t.ID)}, size: t.Spilled, Period: t.Period}, e, true)
	}
	stage := p.history.Stage(t.Stage)
	if stage == nil || stage.Result || t.Outcome != history.TaskSucceeded {
		return
	}
	file := &thing{family: family{shuffleFile, vocab.Shuffle(stage.Shuffle)}, partitions: []int{t.Partition}, size: t.Written, maker: t, Period: trace.Since(t.Until)}
	switch {
	case p.history.Recorded: // a log does not say whether a file outlives its executor
		file.about, file.size = vocab.Stage(stage.ID), history.Size{Bytes: t.ShuffleWrite}
		p.add(file, e.host)
		return
	case p.run.Cluster.ShuffleService:
		p.add(file, e.host)
	default:
		p.keep(file, e, true)
	}
	name := output{stage.Shuffle, t.Partition}
	p.outputs[name] = append(p.outputs[name], file)
}

// outputAt returns the latest file that had been written for a map partition by a step, or nil.
func (p *Picture) outputAt(name output, step int) (latest *thing) {
	for _, file := range p.outputs[name] {
		if file.From <= step && (latest == nil || file.From > latest.From) {
			latest = file
		}
	}
	return latest
}

// written returns the sizes of a shuffle file's buckets, or nil if they are not known.
func (p *Picture) written(file *thing) *history.MapOutput {
	if id, simulated := file.about.(vocab.Shuffle); simulated {
		if s := p.history.Shuffle(int(id)); s != nil && file.partitions[0] < len(s.Written) {
			return s.Written[file.partitions[0]]
		}
	}
	return nil
}

// nameOf returns what the program calls a family.
func (p *Picture) nameOf(f family) vocab.Value {
	switch about := f.about.(type) {
	case vocab.Number:
		return p.broadcastName(p.history.Broadcasts[about])
	case vocab.RDD:
		r := p.history.RDD(int(about))
		if r != nil && f.kind == fileBlocks && r.Path != "" {
			return vocab.Text(r.Path)
		} else if r != nil && r.Name != "" {
			return vocab.Text(r.Name)
		}
	}
	return f.about
}

func (p *Picture) broadcastName(b *history.Broadcast) vocab.Value {
	return vocab.Text(cmp.Or(b.Name, p.say.Text(vocab.Line(b.Site.Line))))
}

// amount says how much data there is: in rows if they are known, or else in bytes.
func (p *Picture) amount(size history.Size) vocab.Value {
	switch {
	case size.Assumed:
		return vocab.Say("machines.about", vocab.Bytes(size.Bytes))
	case size.Rows == 0 && size.Bytes > 0 || p.history.Recorded:
		return vocab.Bytes(size.Bytes)
	}
	return vocab.Say("machines.rows", vocab.Number(size.Rows))
}
