package shrink

import "slices"

// What Go's assembler keeps in a function's first locals, and in the first global.
const (
	pcLocal  = 0 // the parameter: where in the function to start
	spLocal  = 1 // a copy of spGlobal
	spGlobal = 0 // the top of the goroutine's stack
)

// pcBits is the part of an address in code that is within the function. The rest numbers the function.
const pcBits = 16

// These statements stand for Go's idioms. They are never encoded.
const (
	setSP          opcode = 0x100 + iota
	jump                  // to the block arg
	jumpIf                // the same, on a condition
	goCall                // of the function arg, through the goroutine's stack
	goCallIndirect        // the same, of an address
	growStackIf           // calls the function arg, after which this one starts again
	panicIf               // calls the function arg, which does not return
	barrierIf             // fills a buffer from the helper arg with the other inputs, for the collector
)

// A routine is a compiled Go function as its compiler meant it: blocks, with jumps between them.
// A goroutine that was suspended in a call resumes at the start of the next block.
type routine struct {
	blocks []*basicBlock
	// recovery is the block in which the function goes on after a recovered panic, or 0.
	recovery int
}

type basicBlock struct {
	statements []*node
	// returnPC is the linker's program counter after the call that ends the block, or 0.
	returnPC int
}

// A node is a statement or an expression: an instruction with those that compute its inputs.
type node struct {
	op     opcode
	arg    int64
	inputs []*node
}

func newNode(op opcode, arg int64, inputs ...*node) *node { return &node{op, arg, inputs} }

// each visits the node after its inputs, which is the order in which they run.
func (n *node) each(visit func(*node)) {
	for _, input := range n.inputs {
		input.each(visit)
	}
	visit(n)
}

func (n *node) contains(test func(*node) bool) bool {
	return test(n) || slices.ContainsFunc(n.inputs, func(input *node) bool { return input.contains(test) })
}

func (n *node) isSP() bool { return n.op == localGet && n.arg == spLocal }

// isOnStack reports whether the node loads or stores at a fixed place in the frame.
func (n *node) isOnStack() bool { return (n.op.loads() || n.op.stores()) && n.inputs[0].isSP() }

func (n *node) jumps() bool { return n.op == jump || n.op == jumpIf }

// goesOn reports whether the next statement may run after this one.
func (n *node) goesOn() bool { return n.op != jump && n.op != ret && n.op != unreachable }

// frameSize returns the bytes that the function takes of the goroutine's stack.
func (r *routine) frameSize() int64 {
	for _, s := range r.blocks[0].statements {
		if s.op == setSP && s.inputs[0].op == i32Sub {
			return s.inputs[0].inputs[1].arg
		}
	}
	return 0
}

// counters returns the program counter of each block, and of the end. Only a landing has a new one:
// a block where the function starts, resumes or loops. If the dispatch could lead to the others too,
// a browser would keep their registers alive through the whole function.
func (r *routine) counters() []int {
	landing := map[int]bool{r.recovery: true}
	for i, b := range r.blocks {
		landing[i+1] = landing[i+1] || b.returnPC > 0
		for _, s := range b.statements {
			if s.jumps() && int(s.arg) <= i {
				landing[int(s.arg)] = true
			}
		}
	}
	counters := make([]int, len(r.blocks)+1)
	for i := 1; i < len(counters); i++ {
		if counters[i] = counters[i-1]; landing[i] {
			counters[i]++
		}
	}
	return counters
}
