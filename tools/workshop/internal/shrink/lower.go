package shrink

import "slices"

// The idioms written here differ from Go's in three ways. Each takes a number out of the code that
// is different everywhere.
//
//   - Program counters number the landings, and pcLocal always holds the address of the last one above.
//     So a return address is "one more", and a jump adds a distance, which is mostly none.
//   - A caller passes the return address as the parameter, and the callee pushes it.
//   - Parameters and results are found from the top of the frame, so at the same offsets in any frame.

// These locals are new. Go's registers move up to make room.
const (
	frameLocal  = 2 // the size of the frame
	bufferLocal = 3 // where a write barrier puts its pointers
	newLocals   = 2
)

// pushReturnAddress starts every function. Assembly and the runtime still call in Go's way, with a
// program counter for the parameter, which is too small to be an address.
var pushReturnAddress = slices.Concat(
	[]instruction{do(localGet, pcLocal), do(i32Const, pcBits), do(i32ShrU)},
	onCondition([]instruction{
		do(globalGet, spGlobal), do(i32Const, 8), do(i32Sub), do(globalSet, spGlobal),
		do(globalGet, spGlobal), do(localGet, pcLocal), do(extend), do(i64Store, 0),
		do(i32Const, 0), do(localSet, pcLocal),
	}),
)

// unwindIfAsked follows a call. Its result is 1 when the goroutine is being suspended.
var unwindIfAsked = onCondition([]instruction{do(i32Const, 1), do(ret)})

// A lowerer writes the instructions of one routine.
type lowerer struct {
	code      []instruction
	frameSize int64
	counters  []int // by block
	block     int   // the one being written
}

// lower replaces a function's code with the routine's. The number is the function's part of its addresses.
func (r *routine) lower(f *function, number int) {
	f.locals = slices.Insert(f.locals, frameLocal-1, i32Type, i32Type)
	l := lowerer{frameSize: r.frameSize(), counters: r.counters()}
	l.write(reloadSP...)
	l.write(do(i32Const, int(l.frameSize)), do(localSet, frameLocal))
	l.write(do(i32Const, number), do(i32Const, pcBits), do(i32Shl), do(localGet, pcLocal), do(i32Or), do(localSet, pcLocal))

	// Leaving the nth of these nested blocks leads to the routine's nth block.
	l.write(do(loop, noResult))
	dispatch := instruction{op: brTable}
	for i := range r.blocks {
		l.write(do(block, noResult))
		if l.counters[i] == len(dispatch.table) {
			dispatch.table = append(dispatch.table, i)
		}
	}
	l.write(do(localGet, pcLocal), do(i32Extend16), dispatch, do(end))

	for i, b := range r.blocks {
		l.block = i
		for _, s := range b.statements {
			l.node(s)
		}
		if last := len(b.statements) - 1; b.returnPC == 0 && (last < 0 || b.statements[last].goesOn()) {
			l.advanceTo(i + 1)
		}
		l.write(do(end))
	}
	f.code = append(l.code, do(unreachable), do(end))
}

func (l *lowerer) write(code ...instruction) { l.code = append(l.code, code...) }

// advance adds to the current address, and keeps the sum with localSet or localTee.
func (l *lowerer) advance(landings int, keep opcode) {
	l.write(do(localGet, pcLocal), do(i32Const, landings), do(i32Add), do(keep, pcLocal))
}

func (l *lowerer) distanceTo(block int) int { return l.counters[block] - l.counters[l.block] }

func (l *lowerer) advanceTo(block int) {
	if distance := l.distanceTo(block); distance != 0 {
		l.advance(distance, localSet)
	}
}

func (l *lowerer) node(n *node) {
	inputs, arg := n.inputs, n.arg
	switch {
	case n.isOnStack() && arg >= l.frameSize && l.frameSize > 0:
		l.write(do(localGet, spLocal), do(localGet, frameLocal), do(i32Add))
		inputs, arg = inputs[1:], arg-l.frameSize
	case (n.op == i32Add || n.op == i32Sub) && inputs[0].isSP() && inputs[1].op == i32Const && inputs[1].arg == l.frameSize:
		l.write(do(localGet, spLocal), do(localGet, frameLocal))
		inputs = nil
	case (n.op == localGet || n.op == localSet) && arg >= frameLocal:
		arg += newLocals
	case n.op == barrierIf:
		inputs = inputs[:1]
	}
	for _, input := range inputs {
		l.node(input)
	}

	switch callee := do(call, int(arg)); n.op {
	case setSP:
		l.write(storeSP...)
	case jump:
		l.advanceTo(int(arg))
		l.write(do(br, l.depth(int(arg))))
	case jumpIf:
		l.jumpIf(int(arg))
	case goCall:
		l.call(callee)
	case goCallIndirect:
		// The callee has to come after the parameter. It waits in spLocal, which is reloaded anyway.
		l.write(functionOfAddress...)
		l.write(do(localSet, spLocal))
		l.call(do(localGet, spLocal), do(callIndirect, 0))
	case barrierIf:
		l.write(do(ifThen, noResult), callee, do(wrap), do(localSet, bufferLocal))
		for i, pointer := range n.inputs[1:] {
			l.write(do(localGet, bufferLocal))
			l.node(pointer)
			l.write(do(i64Store, 8*i))
		}
		l.write(do(end))
	case growStackIf:
		l.write(onCondition([]instruction{do(localGet, pcLocal), callee, do(ret)})...)
	case panicIf:
		// At the function's first address, the runtime would take it that there is no frame yet.
		l.write(onCondition([]instruction{do(localGet, pcLocal), do(i32Const, 1), do(i32Or), callee, do(ret)})...)
	default:
		l.write(instruction{op: n.op, arg: arg})
	}
}

// depth says how far to branch for a block: straight to it if it is ahead, or else to the dispatch.
func (l *lowerer) depth(target int) int {
	if target <= l.block {
		target = len(l.counters) - 1
	}
	return target - l.block - 1
}

func (l *lowerer) jumpIf(target int) {
	if l.distanceTo(target) == 0 {
		l.write(do(brIf, l.depth(target)))
		return
	}
	l.write(do(ifThen, noResult))
	l.advanceTo(target)
	l.write(do(br, l.depth(target)+1), do(end))
}

func (l *lowerer) call(callee ...instruction) {
	l.advance(1, localTee)
	l.write(callee...)
	l.write(unwindIfAsked...)
	l.write(reloadSP...)
}
