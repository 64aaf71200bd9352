package placement

import (
	"maps"
	"slices"
)

// A stack holds task indexes. Launching a task takes it only from the stack that it came
// from; its other entries go stale and are dropped when met. Several rules see stale entries.
type stack []int

// dropStale pops until a pending task is on top, and reports whether one is.
func (s *stack) dropStale(isPending func(int) bool) bool {
	for len(*s) > 0 && !isPending((*s)[len(*s)-1]) {
		*s = (*s)[:len(*s)-1]
	}
	return len(*s) > 0
}

// dequeue takes the topmost pending task.
func (s *stack) dequeue(isPending func(int) bool) (index int, found bool) {
	if !s.dropStale(isPending) {
		return 0, false
	}
	index, *s = (*s)[len(*s)-1], (*s)[:len(*s)-1]
	return index, true
}

// A table has a stack for each executor, host or rack. A key outlives its last entry, until prune meets it.
type table struct {
	keys   []string // in order of addition
	stacks map[string]*stack
}

func (t *table) has(key string) bool { return t.stacks[key] != nil }

func (t *table) push(key string, indexes ...int) {
	if t.stacks == nil {
		t.stacks = map[string]*stack{}
	}
	if !t.has(key) {
		t.keys, t.stacks[key] = append(t.keys, key), &stack{}
	}
	*t.stacks[key] = append(*t.stacks[key], indexes...)
}

// prune deletes spent keys until it finds one with a pending task, and reports whether it did.
func (t *table) prune(isPending func(int) bool) bool {
	for len(t.keys) > 0 && !t.stacks[t.keys[0]].dropStale(isPending) {
		delete(t.stacks, t.keys[0])
		t.keys = t.keys[1:]
	}
	return len(t.keys) > 0
}

// pendingTasks is Spark's PendingTasksByLocality.
type pendingTasks struct {
	forExecutor, forHost, forRack table
	noPrefs, all                  stack
}

func (m *taskSetManager) isPending(index int) bool {
	return m.tasks[index].copiesRunning == 0 && !m.tasks[index].successful
}

// addPendingTasks queues a new set's tasks so that index 0 is on top. Spark fills the racks
// afterwards, in the hash order of the hosts; ascending order is one that it can take.
func (m *taskSetManager) addPendingTasks() {
	for index := len(m.tasks) - 1; index >= 0; index-- {
		m.addPendingTask(index, false)
	}
	for _, host := range slices.Sorted(maps.Keys(m.forHost.stacks)) {
		if rack := m.sched.Racks[host]; rack != "" {
			m.forRack.push(rack, *m.forHost.stacks[host]...)
		}
	}
}

func (m *taskSetManager) addPendingTask(index int, resolveRacks bool) {
	if !m.isZombie {
		m.tasks[index].queued = m.sched.Backend.Now()
		m.pendingTasks.add(m, index, resolveRacks)
	}
}

// add pushes one of m's tasks on the stack of each place that it prefers.
func (p *pendingTasks) add(m *taskSetManager, index int, resolveRacks bool) {
	preferred := m.Tasks[index].Preferred
	for _, loc := range preferred {
		if loc.Executor != "" {
			p.forExecutor.push(loc.Executor, index)
		} else if loc.HDFSCache {
			for _, e := range m.sched.executors {
				if e.host == loc.Host {
					p.forExecutor.push(e.id, index)
				}
			}
		}
		p.forHost.push(loc.Host, index)
		if rack := m.sched.Racks[loc.Host]; resolveRacks && rack != "" {
			p.forRack.push(rack, index)
		}
	}
	if len(preferred) == 0 {
		p.noPrefs = append(p.noPrefs, index)
	}
	p.all = append(p.all, index)
}

// dequeueTask takes the task that suits an executor best, at a level no worse than allowed.
func (m *taskSetManager) dequeueTask(e *executor, allowed TaskLocality) (index int, level TaskLocality, found bool) {
	return m.pendingTasks.search(e, allowed, func(s *stack) (int, bool) { return s.dequeue(m.isPending) })
}

// search tries to take a task from each of an executor's stacks, from the best level down to allowed.
func (p *pendingTasks) search(e *executor, allowed TaskLocality, take func(*stack) (int, bool)) (index int, level TaskLocality, found bool) {
	stacks := [...]*stack{
		processLocal: p.forExecutor.stacks[e.id],
		nodeLocal:    p.forHost.stacks[e.host],
		noPref:       &p.noPrefs,
		rackLocal:    p.forRack.stacks[e.rack],
		anywhere:     &p.all,
	}
	for level := processLocal; level <= allowed; level++ {
		if stacks[level] == nil {
			continue
		}
		if index, found := take(stacks[level]); found {
			return index, level, true
		}
	}
	return 0, 0, false
}
