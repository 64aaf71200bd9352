package shrink

import "slices"

// A localMask is a set of locals. Go has fewer than 64 registers.
type localMask uint64

func only(local int64) localMask { return 1 << local }

func (n *node) reads() localMask {
	var read localMask
	n.each(func(n *node) {
		if n.op == localGet {
			read |= only(n.arg)
		}
	})
	return read
}

// sink computes a value that is used once where it is used, instead of passing it through a local.
func (r *routine) sink() {
	liveAfter := r.liveness()
	for _, b := range r.blocks {
		for i, s := range slices.Backward(b.statements) {
			if s.op == localSet && sinkInto(b.statements[i+1:], s, liveAfter) {
				b.statements = slices.Delete(b.statements, i, i+1)
			}
		}
	}
}

// sinkInto moves the value of an assignment into one of the statements after it, if it can.
func sinkInto(later []*node, assignment *node, liveAfter map[*node]localMask) bool {
	local, value := assignment.arg, assignment.inputs[0]
	if value.op == localGet && value.arg == local {
		return true
	}
	if value.contains(isCall) {
		return false
	}
	for i, s := range later {
		var uses []*node
		s.each(func(n *node) {
			if n.op == localGet && n.arg == local {
				uses = append(uses, n)
			}
		})
		overwrites := s.op == localSet && s.arg == local
		if len(uses) == 1 && (overwrites || liveAfter[s]&only(local) == 0) {
			*uses[0] = *value
			for _, passed := range later[:i] {
				liveAfter[passed] |= value.reads()
			}
			return true
		}
		if len(uses) > 0 || overwrites || s.mayChange(value) {
			break
		}
	}
	return false
}

func isCall(n *node) bool { return n.op == call }

// mayChange reports whether a value may differ, or not be computed at all, after the statement.
func (s *node) mayChange(value *node) bool {
	const widest = 8 // bytes
	switch {
	case s.contains(isCall):
		return true
	case s.op == localSet:
		return value.reads()&only(s.arg) != 0
	case s.op.stores():
		return value.contains(func(n *node) bool {
			apart := s.isOnStack() && n.isOnStack() && max(n.arg-s.arg, s.arg-n.arg) >= widest
			return n.op.loads() && !apart
		})
	}
	return true
}

// liveness returns, for each statement, the locals whose values may be read after it.
func (r *routine) liveness() map[*node]localMask {
	liveAfter := map[*node]localMask{}
	liveIn := make([]localMask, len(r.blocks)+1)
	for changed := true; changed; {
		changed = false
		for i, b := range slices.Backward(r.blocks) {
			live := liveIn[i+1]
			for _, s := range slices.Backward(b.statements) {
				if !s.goesOn() {
					live = 0
				}
				if s.jumps() {
					live |= liveIn[s.arg]
				}
				liveAfter[s] = live
				if s.op == localSet {
					live &^= only(s.arg)
				}
				live |= s.reads()
			}
			changed = changed || live != liveIn[i]
			liveIn[i] = live
		}
	}
	return liveAfter
}
