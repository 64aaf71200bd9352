package shrink

import (
	"encoding/binary"
	"fmt"
)

// An opcode is an instruction's first byte, or one of the extensions below.
type opcode uint16

const (
	unreachable  opcode = 0x00
	nop          opcode = 0x01
	block        opcode = 0x02
	loop         opcode = 0x03
	ifThen       opcode = 0x04
	end          opcode = 0x0b
	br           opcode = 0x0c
	brIf         opcode = 0x0d
	brTable      opcode = 0x0e
	ret          opcode = 0x0f
	call         opcode = 0x10
	callIndirect opcode = 0x11
	drop         opcode = 0x1a
	choose       opcode = 0x1b
	localGet     opcode = 0x20
	localSet     opcode = 0x21
	localTee     opcode = 0x22
	globalGet    opcode = 0x23
	globalSet    opcode = 0x24
	i32Load      opcode = 0x28
	i64Load      opcode = 0x29
	i32Store     opcode = 0x36
	i64Store     opcode = 0x37
	i64Store32   opcode = 0x3e
	memorySize   opcode = 0x3f
	memoryGrow   opcode = 0x40
	i32Const     opcode = 0x41
	i64Const     opcode = 0x42
	f32Const     opcode = 0x43
	f64Const     opcode = 0x44
	i32Eqz       opcode = 0x45
	i64Eqz       opcode = 0x50
	f64Ge        opcode = 0x66
	i32Add       opcode = 0x6a
	i32Sub       opcode = 0x6b
	i32Mul       opcode = 0x6c
	i32Or        opcode = 0x72
	i32Shl       opcode = 0x74
	i32ShrU      opcode = 0x76
	i64Add       opcode = 0x7c
	i64ShrU      opcode = 0x88
	wrap         opcode = 0xa7 // i32.wrap_i64
	extend       opcode = 0xad // i64.extend_i32_u
	i32Extend16  opcode = 0xc1
	lastSimple   opcode = 0xc4

	// An instruction of two bytes is its first, then its second.
	prefix            = 0xfc
	memoryCopy opcode = 0xfc0a
	memoryFill opcode = 0xfc0b
)

const (
	// noResult is the type of a block that leaves nothing on the stack.
	noResult = 0x40
	i32Type  = 0x7f
)

// An instruction has at most one operand that matters here: an index, a depth, an offset or the bits of a constant.
type instruction struct {
	op  opcode
	arg int64
	// table has the depths of a brTable. The last is its default.
	table []int
}

// do returns an instruction, with an operand if it takes one.
func do(op opcode, arg ...int) instruction {
	if len(arg) == 0 {
		return instruction{op: op}
	}
	return instruction{op: op, arg: int64(arg[0])}
}

func (op opcode) opens() bool  { return op >= block && op <= ifThen }
func (op opcode) loads() bool  { return op >= i32Load && op < i32Store }
func (op opcode) stores() bool { return op >= i32Store && op <= i64Store32 }

func (op opcode) compares() bool { return op >= i32Eqz && op <= f64Ge }

// shape returns how many values an instruction takes, and whether it leaves one. It panics at those that branch or call.
func (op opcode) shape() (inputs int, hasResult bool) {
	within := func(first, last opcode) bool { return op >= first && op <= last }
	// These count bits, take signs, roots and roundings, or convert.
	unary := within(0x67, 0x69) || within(0x79, 0x7b) || within(0x8b, 0x91) || within(0x99, 0x9f) ||
		within(wrap, lastSimple) || within(0xfc00, 0xfc07)
	switch {
	case op == localGet || op == globalGet || op == memorySize || within(i32Const, f64Const):
		return 0, true
	case unary || op.loads() || op == i32Eqz || op == i64Eqz || op == memoryGrow:
		return 1, true
	case within(i32Eqz, lastSimple):
		return 2, true
	case op == choose:
		return 3, true
	case op == unreachable:
		return 0, false
	case op == localSet || op == globalSet || op == drop || op == ret:
		return 1, false
	case op.stores():
		return 2, false
	case op == memoryCopy || op == memoryFill:
		return 3, false
	}
	panic(fmt.Errorf("instruction %#x is in no idiom", op))
}

func (op opcode) hasIndex() bool {
	return op.opens() || op == br || op == brIf || op == call || op >= localGet && op <= globalSet
}

// zeros counts the bytes after an instruction that name the only memory or table.
func (op opcode) zeros() int {
	switch op {
	case callIndirect, memorySize, memoryGrow, memoryFill:
		return 1
	case memoryCopy:
		return 2
	}
	return 0
}

func (r *reader) instruction() instruction {
	in := instruction{op: opcode(r.byte())}
	switch op := in.op; {
	case op == prefix:
		in.op = op<<8 | opcode(r.byte())
	case op.hasIndex() || op == callIndirect:
		in.arg = int64(r.unsigned())
	case op.loads() || op.stores():
		r.unsigned() // the alignment, which is only a hint
		in.arg = int64(r.unsigned())
	case op == i32Const || op == i64Const:
		in.arg = r.signed()
	case op == f32Const:
		in.arg = int64(binary.LittleEndian.Uint32(r.next(4)))
	case op == f64Const:
		in.arg = int64(binary.LittleEndian.Uint64(r.next(8)))
	case op == brTable:
		for range r.unsigned() + 1 {
			in.table = append(in.table, r.unsigned())
		}
	case op > lastSimple:
		panic(fmt.Errorf("unknown instruction %#x", op))
	}
	r.next(in.op.zeros())
	return in
}

func (in instruction) appendTo(code []byte) []byte {
	if in.op>>8 == prefix {
		code = append(code, prefix)
	}
	code = append(code, byte(in.op))
	switch op := in.op; {
	case op.hasIndex() || op == callIndirect:
		code = appendUnsigned(code, int(in.arg))
	case op.loads() || op.stores():
		code = appendUnsigned(append(code, 0), int(in.arg))
	case op == i32Const || op == i64Const:
		code = appendSigned(code, in.arg)
	case op == f32Const:
		code = binary.LittleEndian.AppendUint32(code, uint32(in.arg))
	case op == f64Const:
		code = binary.LittleEndian.AppendUint64(code, uint64(in.arg))
	case op == brTable:
		code = appendUnsigned(code, len(in.table)-1)
		for _, depth := range in.table {
			code = appendUnsigned(code, depth)
		}
	}
	return append(code, make([]byte, in.op.zeros())...)
}
