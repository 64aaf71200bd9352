package machines

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostNamed is how many partitions a tile names before it only counts them.
const mostNamed = 3

func kinds() []kind { return []kind{fileBlocks, shuffleFile, cachedBlock, broadcastCopy, spill} }

// labels words a tile, from long to short.
func (s *scene) labels(t *tile) (labels []vocab.Value) {
	if t.mixed && len(s.tiles[t.things[0].shelf]) == 1 {
		return []vocab.Value{inventory(t.things), s.census(t.things)}
	} else if t.mixed {
		return []vocab.Value{vocab.Say("machines.heap", inventory(t.things)), vocab.Say("machines.heap", s.census(t.things)), s.census(t.things)}
	}
	first := t.things[0]
	sign, name := first.sign+" ", s.nameOf(first.family)
	if s.isLost(t) {
		sign = "✕ "
	}
	for _, wording := range []vocab.Value{vocab.Say("machines."+first.name, name, s.parts(t)), name} {
		labels = append(labels, vocab.Text(sign+s.say.Text(wording)))
	}
	return labels
}

// parts says which partitions a tile holds, or how many. It is nil for a thing that has none.
func (s *scene) parts(t *tile) vocab.Value {
	var partitions []int
	for _, each := range t.things {
		partitions = append(partitions, each.partitions...)
	}
	key, count := "machines."+t.things[0].name, vocab.Number(len(partitions))
	switch {
	case count == 0:
		return nil
	case count > mostNamed:
		return vocab.Say(key+".count", count)
	}
	var numbers []string
	for _, partition := range slices.Sorted(slices.Values(partitions)) {
		numbers = append(numbers, strconv.Itoa(partition))
	}
	return vocab.Say(key+".which", vocab.Text(strings.Join(numbers, ", ")), count)
}

// census counts things by their signs.
func (s *scene) census(things []*thing) vocab.Text {
	var counts []string
	for _, k := range kinds() {
		if n := count(things, k); n > 0 {
			counts = append(counts, k.sign+strconv.Itoa(n))
		}
	}
	return vocab.Text(strings.Join(counts, " "))
}

// inventory counts things in words.
func inventory(things []*thing) (counts vocab.List) {
	for _, k := range kinds() {
		if n := count(things, k); n > 0 {
			counts = append(counts, vocab.Say("machines."+k.name+".some", vocab.Number(n)))
		}
	}
	return counts
}

func count(things []*thing, of kind) (n int) {
	for _, t := range things {
		if t.kind == of {
			n += max(1, len(t.partitions))
		}
	}
	return n
}

// thingsOn returns what a shelf still holds.
func (s *scene) thingsOn(shelf *shelf) (things []*thing) {
	for _, tile := range s.tiles[shelf] {
		for _, t := range tile.things {
			if t.Holds(s.Step) {
				things = append(things, t)
			}
		}
	}
	return things
}

// stakes counts what would go down with one executor of a host, or with the whole host if that is nil.
func (s *scene) stakes(h *host, only *executor) vocab.List {
	things, tasks := s.thingsOn(&h.disk), 0
	for _, e := range h.executors {
		if only == nil || e == only {
			things, tasks = append(things, s.thingsOn(&e.memory)...), tasks+s.busyCores(e)
		}
	}
	stakes := inventory(slices.DeleteFunc(things, func(t *thing) bool { return only != nil && t.owner != only }))
	if tasks > 0 {
		stakes = slices.Insert(stakes, 0, vocab.Value(vocab.Say("machines.task.some", vocab.Number(tasks))))
	}
	return stakes
}

func (s *scene) busyCores(e *executor) (busy int) {
	for slot := range e.cores {
		if t := s.onCore[core{e.ID, slot}]; t != nil && t.Holds(s.Step) {
			busy++
		}
	}
	return busy
}

func (s *scene) describeExecutor(e *executor) string {
	name := s.executorName(e)
	switch {
	case e.Until <= s.Step:
		return s.say.Say("machines.tip.gone", name)
	case s.history.Recorded:
		return s.say.Say("machines.tip.cores", name, vocab.Number(s.busyCores(e)), vocab.Number(e.cores))
	}
	return s.say.Say("machines.tip.executor", name, vocab.Number(s.busyCores(e)), vocab.Number(e.cores), vocab.Bytes(s.memoryUsed(e)), vocab.Bytes(e.UnifiedMemory))
}

func (s *scene) describeTask(t *history.Task) string {
	var task vocab.Value = vocab.Say("machines.tip.task", vocab.Stage(t.Stage), vocab.Number(t.Partition))
	if t.Speculative {
		task = vocab.Say("name.comma", task, vocab.Say("machines.task.copy"))
	}
	if !t.Holds(s.Step) {
		return s.say.Say("machines.tip.lost", task)
	}
	if s.dense && t != s.task {
		return s.say.Text(task)
	}
	var sources vocab.List
	for _, d := range deliveries(s.readsOf(t)) {
		key := "machines.tip.remote"
		if d.missing {
			key = "machines.tip.missing"
		} else if d.host == s.executors[t.Executor].host {
			key = "machines.tip.local"
		}
		sources = append(sources, vocab.Say(key, s.cargo(d), vocab.Text(d.host.name)))
	}
	if len(sources) > 0 {
		task = vocab.Say("machines.tip.reads", task, sources)
	}
	return s.say.Text(task)
}

func (s *scene) describeTile(t *tile) string {
	first := t.things[0]
	var words vocab.Value = inventory(t.things)
	if !t.mixed {
		words = vocab.Say("machines.tip."+first.name, s.nameOf(first.family), s.parts(t))
		if size := t.size(); size != (history.Size{}) {
			words = vocab.Say("name.comma", words, s.amount(size))
		}
	}
	if s.isLost(t) {
		words = vocab.Say("machines.tip.lost", words)
	}
	return s.say.Text(words)
}

// List says what the driver knows, and what each machine holds.
func (p *Picture) List(step int) string {
	if len(p.hosts) == 0 {
		return ""
	}
	var list picture.Markup
	s := p.sceneAt(picture.State{Step: step})
	tiles := func(key string, shelf *shelf) {
		for _, t := range s.tiles[shelf] {
			list.Add(`<li>%</li>`, p.say.Say(key, vocab.Text(s.describeTile(t))))
		}
	}
	list.Add(`<ul><li>%<ul>`, p.say.Say("machines.driver"))
	for _, panel := range s.panels() {
		list.Add(`<li>%</li>`, p.say.Say("machines.list.panel", vocab.Say(panel.title), vocab.ListOf(panel.notes, func(n note) vocab.Value { return n.wordings[0] })))
	}
	for _, shared := range s.shared() {
		list.Add(`<li>%</li>`, p.say.Text(shared.wordings[0]))
	}
	list.Add(`</ul></li>`)
	for _, h := range slices.DeleteFunc(slices.Clone(p.hosts), func(h *host) bool { return h.from > step }) {
		if h.killed <= step {
			list.Add(`<li>%<ul>`, p.say.Say("machines.tip.gone", vocab.Text(h.name)))
		} else {
			list.Add(`<li>%<ul>`, h.name)
		}
		for _, e := range slices.DeleteFunc(slices.Clone(h.executors), func(e *executor) bool { return e.From > step }) {
			list.Add(`<li>%<ul>`, s.describeExecutor(e))
			for slot := range e.cores {
				if t := s.onCore[core{e.ID, slot}]; t != nil {
					list.Add(`<li>%</li>`, s.describeTask(t))
				}
			}
			tiles("machines.list.memory", &e.memory)
			list.Add(`</ul></li>`)
		}
		tiles("machines.list.disk", &h.disk)
		list.Add(`</ul></li>`)
	}
	return list.String() + `</ul>`
}
