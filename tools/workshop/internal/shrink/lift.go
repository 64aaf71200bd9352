package shrink

import (
	"fmt"
	"slices"
)

// anything, as an operand in an idiom, matches every operand.
const anything = -1 << 62

// The idioms of Go's assembler, cmd/internal/obj/wasm.
var (
	reloadSP  = []instruction{do(globalGet, spGlobal), do(localSet, spLocal)}
	storeSP   = []instruction{do(localTee, spLocal), do(globalSet, spGlobal)}
	jumpIdiom = []instruction{do(i32Const, anything), do(localSet, pcLocal), do(br, anything)}

	beforeCall = slices.Concat(
		[]instruction{do(localGet, spLocal), do(i32Const, 8), do(i32Sub)}, storeSP,
		[]instruction{do(localGet, spLocal), do(i64Const, anything), do(i64Store, 0)},
	)
	afterCall     = slices.Concat(reloadSP, []instruction{do(brIf, anything)})
	directIdiom   = slices.Concat(beforeCall, []instruction{do(i32Const, 0), do(call, anything)}, afterCall)
	indirectIdiom = slices.Concat(beforeCall, functionOfAddress, []instruction{
		do(localSet, pcLocal), do(i32Const, 0), do(localGet, pcLocal), do(callIndirect, 0),
	}, afterCall)
	functionOfAddress = []instruction{do(i64Const, pcBits), do(i64ShrU), do(wrap)}

	// A helper is called as WebAssembly does it. It never moves the stack, but SP is reloaded all the same.
	helperIdiom = slices.Concat([]instruction{do(call, anything)}, reloadSP)

	jumpIfIdiom = onCondition(jumpIdiom)
	callIfIdiom = onCondition(directIdiom)
)

func onCondition(idiom []instruction) []instruction {
	return slices.Concat([]instruction{do(ifThen, noResult)}, idiom, []instruction{do(end)})
}

func startsWith(code, idiom []instruction) bool {
	return len(code) >= len(idiom) && slices.EqualFunc(code[:len(idiom)], idiom, func(in, want instruction) bool {
		return in.op == want.op && (in.arg == want.arg || want.arg == anything)
	})
}

// operand returns that of the last instruction of a kind.
func operand(code []instruction, op opcode) int64 {
	for _, in := range slices.Backward(code) {
		if in.op == op {
			return in.arg
		}
	}
	return 0
}

// dispatch returns the place of the table that takes a function to the block of its program counter.
func dispatch(code []instruction) int {
	return slices.IndexFunc(code, func(in instruction) bool { return in.op == brTable })
}

// A lifter reads the instructions of one function. It panics at any that Go's compiler does not write.
type lifter struct {
	code []instruction
	// taken is the idiom that was read last.
	taken []instruction
	// blockAt has the block of each of the linker's program counters. The last stands for all greater ones.
	blockAt []int
	// parameters counts those of a function.
	parameters func(function int) int
	values     []*node
}

// lift finds the routine in a function that has a dispatch. The linker's recoveryPC is 0 if it defers nothing.
func lift(code []instruction, parameters func(function int) int, recoveryPC int) *routine {
	table := dispatch(code)
	l := lifter{code: code[table+2:], blockAt: code[table].table, parameters: parameters}
	r := &routine{recovery: int(l.blockOf(int64(recoveryPC)))}
	for range slices.Max(l.blockAt) + 1 {
		r.blocks = append(r.blocks, l.block())
	}
	r.joinBlocks()
	return r
}

func (l *lifter) blockOf(pc int64) int64 { return int64(l.blockAt[min(int(pc), len(l.blockAt)-1)]) }

func (l *lifter) take(idiom ...instruction) bool {
	if !startsWith(l.code, idiom) {
		return false
	}
	l.taken, l.code = l.code[:len(idiom)], l.code[len(idiom):]
	return true
}

// returnPC returns the program counter that the call just taken pushes.
func (l *lifter) returnPC() int {
	push := slices.IndexFunc(l.taken, func(in instruction) bool { return in.op == i64Const })
	return int(l.taken[push].arg % (1 << pcBits))
}

func (l *lifter) block() *basicBlock {
	b := &basicBlock{}
	state := func(op opcode, arg int64, inputs int) {
		b.statements = append(b.statements, l.node(op, arg, inputs))
		if len(l.values) > 0 {
			panic(fmt.Errorf("instruction %#x is in the middle of an expression", op))
		}
	}
	for !l.take(do(end)) {
		switch {
		case l.take(do(nop)):
		case l.take(jumpIdiom...):
			state(jump, l.blockOf(operand(l.taken, i32Const)), 0)
		case l.take(jumpIfIdiom...):
			state(jumpIf, l.blockOf(operand(l.taken, i32Const)), 1)
		case l.take(directIdiom...):
			state(goCall, operand(l.taken, call), 0)
			b.returnPC = l.returnPC()
		case l.take(indirectIdiom...):
			state(goCallIndirect, 0, 1)
			b.returnPC = l.returnPC()
		case l.take(callIfIdiom...):
			if l.returnPC() == 0 {
				state(growStackIf, operand(l.taken, call), 1)
			} else {
				state(panicIf, operand(l.taken, call), 1)
			}
		case l.take(helperIdiom...):
			l.push(call, l.taken[0].arg, l.parameters(int(l.taken[0].arg)))
		case l.take(storeSP...):
			state(setSP, 0, 1)
		case l.take(do(localTee, anything)):
			state(localSet, l.taken[0].arg, 1)
			l.push(localGet, l.taken[0].arg, 0)
		default:
			in := l.code[0]
			l.code = l.code[1:]
			if inputs, hasResult := in.op.shape(); hasResult {
				l.push(in.op, in.arg, inputs)
			} else {
				state(in.op, in.arg, inputs)
			}
		}
	}
	return b
}

// node makes a node of the last values.
func (l *lifter) node(op opcode, arg int64, inputs int) *node {
	rest := len(l.values) - inputs
	n := newNode(op, arg, slices.Clone(l.values[rest:])...)
	l.values = l.values[:rest]
	return n
}

func (l *lifter) push(op opcode, arg int64, inputs int) {
	n := l.node(op, arg, inputs)
	l.values = append(l.values, n)
}

// joinBlocks joins each block to the one before it, if that is empty or the only way in.
func (r *routine) joinBlocks() {
	entered := map[int]bool{r.recovery: true}
	for i, b := range r.blocks {
		entered[i+1] = entered[i+1] || b.returnPC > 0
		for _, s := range b.statements {
			if s.jumps() {
				entered[int(s.arg)] = true
			}
		}
	}
	joined := []*basicBlock{{}}
	renumbered := make([]int, len(r.blocks))
	for i, b := range r.blocks {
		if last := joined[len(joined)-1]; entered[i] && len(last.statements) > 0 {
			joined = append(joined, b)
		} else {
			last.statements, last.returnPC = append(last.statements, b.statements...), b.returnPC
		}
		renumbered[i] = len(joined) - 1
	}
	for _, b := range joined {
		for _, s := range b.statements {
			if s.jumps() {
				s.arg = int64(renumbered[s.arg])
			}
		}
	}
	r.blocks, r.recovery = joined, renumbered[r.recovery]
}
