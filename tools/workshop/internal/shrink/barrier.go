package shrink

import "slices"

// While the collector runs, a function tells it of the pointers that it is about to store or overwrite.
// Go's compiler saves every register around that write barrier and loads it again, though a
// helper leaves its caller's locals alone. This file makes each barrier one statement, without those.

// foldBarriers finds each barrier on one side of a test. Both sides meet again with the same
// values in the same places, so the barrier can give way to the other side.
func (r *routine) foldBarriers() {
	for i, b := range r.blocks {
		for at, test := range slices.Backward(b.statements) {
			if test.op != jumpIf {
				continue
			}
			condition, target := test.inputs[0], r.blocks[test.arg]
			if barrier := readBarrier(condition, target.statements); barrier != nil {
				b.statements[at], target.statements = barrier, nil
			} else if barrier := readBarrier(newNode(i32Eqz, 0, condition), b.statements[at+1:]); barrier != nil {
				b.statements = append(b.statements[:at], barrier)
				if int(test.arg) != i+1 {
					b.statements = append(b.statements, newNode(jump, test.arg))
				}
			}
		}
	}
	r.dropIdleJumps()
	r.joinBlocks()
}

// dropIdleJumps removes those that pass over nothing but empty blocks.
func (r *routine) dropIdleJumps() {
	next := len(r.blocks)
	for i, b := range slices.Backward(r.blocks) {
		if last := len(b.statements) - 1; last >= 0 && b.statements[last].op == jump && int(b.statements[last].arg) == next {
			b.statements = b.statements[:last]
		}
		if len(b.statements) > 0 {
			next = i
		}
	}
}

// readBarrier returns nil unless the statements ask for one buffer, fill it,
// and otherwise only move values between registers and the stack.
func readBarrier(condition *node, statements []*node) *node {
	if !slices.ContainsFunc(statements, func(s *node) bool { return s.contains(isBuffer) }) {
		return nil
	}
	barrier := newNode(barrierIf, -1, condition)
	var done []*node
	for _, s := range statements {
		s = withValuesFrom(done, s)
		switch {
		case s.op == jump:
		case s.op == localSet || s.op.stores() && s.isOnStack():
			done = append(done, s)
		case s.op == i64Store && s.arg == 8*int64(len(barrier.inputs)-1) && s.inputs[0].op == wrap && isBuffer(s.inputs[0].inputs[0]):
			barrier.arg, barrier.inputs = s.inputs[0].inputs[0].arg, append(barrier.inputs, s.inputs[1])
		default:
			return nil
		}
	}
	if barrier.arg < 0 || barrier.contains(func(n *node) bool { return isCall(n) || n.op == unreachable }) {
		return nil
	}
	return barrier
}

// isBuffer knows the barrier's helpers by their being the only ones without parameters.
func isBuffer(n *node) bool { return isCall(n) && len(n.inputs) == 0 }

// withValuesFrom returns a copy of a node that does not depend on the earlier assignments and stores.
// A load of less than a word that one of them has stored becomes unreachable.
func withValuesFrom(earlier []*node, n *node) *node {
	for _, s := range slices.Backward(earlier) {
		switch {
		case n.op == localGet && s.op == localSet && s.arg == n.arg:
			return withValuesFrom(nil, s.inputs[0])
		case !n.op.loads() || !n.isOnStack() || !s.op.stores() || s.arg != n.arg:
		case n.op == i64Load && s.op == i64Store:
			return withValuesFrom(nil, s.inputs[1])
		default:
			return newNode(unreachable, 0)
		}
	}
	copied := newNode(n.op, n.arg)
	for _, input := range n.inputs {
		copied.inputs = append(copied.inputs, withValuesFrom(earlier, input))
	}
	return copied
}
