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

// dequeue takes the topmost pending task. The stack may be nil.
func (s *stack) dequeue(isPending func(int) bool) (index int, found bool) {
	if s == nil || !s.dropStale(isPending) {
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
	if m.isZombie {
		return
	}
	m.tasks[index].queued = m.sched.Backend.Now()
	preferred := m.Tasks[index].Preferred
	for _, loc := range preferred {
		if loc.Executor != "" {
			m.forExecutor.push(loc.Executor, index)
		} else if loc.HDFSCache {
			for _, e := range m.sched.executors {
				if e.host == loc.Host {
					m.forExecutor.push(e.id, index)
				}
			}
		}
		m.forHost.push(loc.Host, index)
		if rack := m.sched.Racks[loc.Host]; resolveRacks && rack != "" {
			m.forRack.push(rack, index)
		}
	}
	if len(preferred) == 0 {
		m.noPrefs = append(m.noPrefs, index)
	}
	m.all = append(m.all, index)
}

// dequeueTask takes the task that suits an executor best, at a level no worse than allowed.
func (m *taskSetManager) dequeueTask(e *executor, allowed TaskLocality) (index int, level TaskLocality, found bool) {
	stacks := [...]*stack{
		processLocal: m.forExecutor.stacks[e.id],
		nodeLocal:    m.forHost.stacks[e.host],
		noPref:       &m.noPrefs,
		rackLocal:    m.forRack.stacks[e.rack],
		anywhere:     &m.all,
	}
	for level := processLocal; level <= allowed; level++ {
		if index, found := stacks[level].dequeue(m.isPending); found {
			return index, level, true
		}
	}
	return 0, 0, false
}
