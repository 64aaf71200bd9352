package shrink

import (
	"reflect"
	"testing"
)

// A program seldom shows that a barrier has lost one of its pointers, so these are checked one by one.
func TestABarrierKeepsItsPointersAndLosesItsDetours(t *testing.T) {
	const helper = 7
	get := func(local int64) *node { return newNode(localGet, local) }
	set := func(local int64, value *node) *node { return newNode(localSet, local, value) }
	save := func(slot int64, value *node) *node { return newNode(i64Store, slot, get(spLocal), value) }
	saved := func(slot int64) *node { return newNode(i64Load, slot, get(spLocal)) }
	field := func(of *node) *node { return newNode(i64Load, 8, newNode(wrap, 0, of)) }
	fill := func(offset int64, value *node) *node {
		return newNode(i64Store, offset, newNode(wrap, 0, get(2)), value)
	}
	collecting, ask, after := get(9), set(2, newNode(call, helper)), set(4, get(2))

	// The new pointer is in register 2, and the old one in a field of what register 3 points to.
	slow := func(more ...*node) []*node {
		return append([]*node{
			save(40, get(2)), save(48, get(3)), ask,
			set(3, saved(40)), fill(0, get(3)), set(3, saved(48)), set(3, field(get(3))), fill(8, get(3)), fill(16, saved(64)),
			set(2, saved(40)), set(3, saved(48)),
		}, more...)
	}
	barrier := newNode(barrierIf, helper, collecting, get(2), field(get(3)), saved(64))
	skipping := func(statements []*node) [][]*node {
		return [][]*node{append([]*node{newNode(jumpIf, 1, newNode(i32Eqz, 0, collecting))}, statements...), {after}}
	}
	narrow := []*node{newNode(i32Store, 40, get(spLocal), get(2)), ask, fill(0, saved(40))}

	for name, c := range map[string]struct{ blocks, want [][]*node }{
		"skipped": {skipping(slow()), [][]*node{{barrier, after}}},
		"out of line": {
			[][]*node{{newNode(jumpIf, 1, collecting), set(5, get(6)), newNode(jump, 2)}, slow(newNode(jump, 2)), {after}},
			[][]*node{{barrier, set(5, get(6)), after}},
		},
		"with a call of Go's":      {skipping(slow(newNode(goCall, 1))), skipping(slow(newNode(goCall, 1)))},
		"with a second buffer":     {skipping(slow(ask, fill(0, get(3)))), skipping(slow(ask, fill(0, get(3))))},
		"through a narrower store": {skipping(narrow), skipping(narrow)},
	} {
		r := &routine{}
		for _, statements := range c.blocks {
			r.blocks = append(r.blocks, &basicBlock{statements: statements})
		}
		r.foldBarriers()
		r.simplify()
		var got [][]*node
		for _, b := range r.blocks {
			got = append(got, b.statements)
		}
		if !reflect.DeepEqual(got, c.want) {
			t.Errorf("%s: the blocks are not as expected", name)
		}
	}
}

func TestABarrierFillsItsBufferInOrder(t *testing.T) {
	var l lowerer
	l.node(newNode(barrierIf, 7, newNode(i32Const, 1), newNode(i64Const, 100), newNode(i64Const, 200)))
	want := []instruction{
		do(i32Const, 1), do(ifThen, noResult), do(call, 7), do(wrap), do(localSet, bufferLocal),
		do(localGet, bufferLocal), do(i64Const, 100), do(i64Store, 0),
		do(localGet, bufferLocal), do(i64Const, 200), do(i64Store, 8), do(end),
	}
	if !reflect.DeepEqual(l.code, want) {
		t.Errorf("got %v, want %v", l.code, want)
	}
}
