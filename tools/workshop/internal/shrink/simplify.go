package shrink

// simplify removes detours from the routine's expressions. Most come of Go
// computing in 64 bits, while addresses and conditions in WebAssembly have 32.
func (r *routine) simplify() {
	for _, b := range r.blocks {
		for _, s := range b.statements {
			s.each(func(n *node) { *n = *n.simpler() })
		}
	}
}

// simpler returns a node that does the same, given that the inputs are simple already.
func (n *node) simpler() *node {
	if len(n.inputs) == 0 {
		return n
	}
	switch x := n.inputs[0]; {
	case n.op == wrap && x.op == extend:
		return x.inputs[0]
	case n.op == wrap && x.op == i64Const:
		return newNode(i32Const, int64(int32(x.arg)))
	case n.op == wrap && x.op == i64Add && x.inputs[0].op == extend && x.inputs[1].op == i64Const:
		return newNode(i32Add, 0, x.inputs[0].inputs[0], newNode(wrap, 0, x.inputs[1]).simpler())
	case n.op == i64Eqz && x.op == extend:
		return newNode(i32Eqz, 0, x.inputs[0]).simpler()
	case n.op == i32Eqz && x.op == i32Eqz && x.inputs[0].op.compares():
		return x.inputs[0]
	case (n.op == jumpIf || n.op == barrierIf) && x.op == i32Eqz && x.inputs[0].op == i32Eqz:
		return newNode(n.op, n.arg, append(x.inputs[0].inputs[:1:1], n.inputs[1:]...)...)
	case (n.op.loads() || n.op.stores()) && x.isAboveSP():
		return newNode(n.op, n.arg+x.inputs[1].arg, append(x.inputs[:1:1], n.inputs[1:]...)...)
	}
	return n
}

// isAboveSP reports whether the node adds a constant to SP. That never overflows, so an offset can do it.
func (n *node) isAboveSP() bool {
	return n.op == i32Add && n.inputs[0].isSP() && n.inputs[1].op == i32Const && n.inputs[1].arg >= 0
}
