package regex

import "unicode/utf8"

type op uint8

const (
	opAccept op = iota // the whole pattern has matched
	opReturn           // the body of a look-around or an atomic group has
	opNode             // a character, an anchor or a reference
	opRun              // a greedy repeat of one character
	opFork             // go on, and failing that go to target
	opJump             // go to target
	opOpen             // note in a register where a group starts
	opClose            // set the group
	opEnter            // start a repeat, whose two registers hold its rounds and where the last one began
	opLoop             // go round again, or go to target
	opRound            // count a round
	opInside           // run the body that follows by itself, and go to target
)

type instruction struct {
	*node
	op               op
	target, register int
}

func (re *Regexp) emit(i instruction) int {
	re.code = append(re.code, i)
	return len(re.code) - 1
}

// land makes an earlier instruction's target the next one.
func (re *Regexp) land(from int) { re.code[from].target = len(re.code) }

func (re *Regexp) compile(n *node) {
	register := re.registers
	switch n.kind {
	case sequence:
		for _, part := range n.parts {
			re.compile(part)
		}
	case choice:
		var exits []int
		for _, part := range n.parts[:len(n.parts)-1] {
			fork := re.emit(instruction{op: opFork})
			re.compile(part)
			exits = append(exits, re.emit(instruction{op: opJump}))
			re.land(fork)
		}
		re.compile(n.parts[len(n.parts)-1])
		for _, exit := range exits {
			re.land(exit)
		}
	case capture:
		re.registers++
		re.emit(instruction{op: opOpen, register: register})
		re.compile(n.parts[0])
		re.emit(instruction{node: n, op: opClose, register: register})
	case repeat:
		if n.parts[0].kind == character && !n.lazy {
			re.emit(instruction{node: n, op: opRun})
			return
		}
		re.registers += 2
		re.emit(instruction{op: opEnter, register: register})
		loop := re.emit(instruction{node: n, op: opLoop, register: register})
		re.emit(instruction{op: opRound, register: register})
		re.compile(n.parts[0])
		re.emit(instruction{op: opJump, target: loop})
		re.land(loop)
	case atomic, lookAhead, lookBehind:
		start := re.emit(instruction{node: n, op: opInside})
		re.compile(n.parts[0])
		re.emit(instruction{op: opReturn})
		re.land(start)
	default:
		re.emit(instruction{node: n, op: opNode})
	}
}

// A way is a place to go back to: an instruction, at each offset from at down to least.
// If pc is negative it undoes a change instead: the register ^pc held at.
type way struct{ pc, at, least int }

type matcher struct {
	code      []instruction
	text      string
	from      int
	mode      Mode
	registers []int
	stack     []way
	work      int
	spend     func(steps int)
}

const (
	workPerStep = 8
	payEvery    = 4096
	// Past deepStack ways, memory is what must be bounded, so each payment also covers all of them.
	deepStack = 1 << 20
)

func (m *matcher) pay() {
	steps := m.work / workPerStep
	if m.work = 0; len(m.stack) > deepStack {
		steps += len(m.stack)
	}
	m.spend(steps)
}

func (m *matcher) set(register, to int) {
	m.stack = append(m.stack, way{pc: ^register, at: m.registers[register]})
	m.registers[register] = to
}

// run matches from an instruction and an offset, and returns where the match ends, or -1.
// If end is not negative it must end there.
func (m *matcher) run(pc, at, end int) int {
	for base := len(m.stack); ; {
		if m.work++; m.work > payEvery {
			m.pay()
		}
		i := &m.code[pc]
		pc++
		switch i.op {
		case opAccept:
			if (m.mode&ToEnd == 0 || at == len(m.text)) && (m.mode&advance == 0 || at > m.from) {
				return at
			}
			at = -1
		case opReturn:
			if end < 0 || at == end {
				m.commit(base)
				return at
			}
			at = -1
		case opNode:
			at = m.step(i.node, at)
		case opRun:
			at = m.greedy(i.node, pc, at)
		case opFork:
			m.stack = append(m.stack, way{i.target, at, at})
		case opJump:
			pc = i.target
		case opOpen:
			m.set(i.register, at)
		case opClose:
			m.set(2*i.group, m.registers[i.register])
			m.set(2*i.group+1, at)
		case opEnter:
			m.set(i.register, 0)
			m.set(i.register+1, -1)
		case opLoop:
			pc = m.loop(i, pc, at)
		case opRound:
			m.set(i.register, m.registers[i.register]+1)
			m.set(i.register+1, at)
		case opInside:
			pc, at = i.target, m.inside(i.node, pc, at)
		}
		if at < 0 {
			if pc, at = m.back(base); at < 0 {
				return -1
			}
		}
	}
}

// back takes the latest way that has not been tried. The offset is -1 if there is none above base.
func (m *matcher) back(base int) (pc, at int) {
	for len(m.stack) > base {
		top := &m.stack[len(m.stack)-1]
		if pc, at = top.pc, top.at; pc >= 0 && at > top.least {
			_, size := utf8.DecodeLastRuneInString(m.text[:at])
			top.at -= size
			return pc, at
		}
		if m.stack = m.stack[:len(m.stack)-1]; pc >= 0 {
			return pc, at
		}
		m.registers[^pc] = at
	}
	return 0, -1
}

// commit drops the ways above base, and keeps what undoes changes.
func (m *matcher) commit(base int) {
	kept := m.stack[:base]
	for _, w := range m.stack[base:] {
		if w.pc < 0 {
			kept = append(kept, w)
		}
	}
	m.stack = kept
}

func (m *matcher) step(n *node, at int) int {
	switch n.kind {
	case character:
		return n.class.after(m.text, at)
	case anchor:
		if n.holds(m.text, at) {
			return at
		}
		return -1
	}
	earlier, matched := Match(m.registers).Text(m.text, n.group)
	for _, wanted := range earlier {
		r, size := utf8.DecodeRuneInString(m.text[at:])
		if m.work, at = m.work+1, at+size; size == 0 || !n.same(r, wanted) {
			return -1
		}
	}
	if !matched {
		return -1
	}
	return at
}

func (m *matcher) greedy(n *node, pc, at int) int {
	class, least, count := n.parts[0].class, at, 0
	for count < n.max {
		next := class.after(m.text, at)
		if next < 0 {
			break
		}
		if at, count = next, count+1; count == n.min {
			least = at
		}
	}
	if m.work += count; count < n.min {
		return -1
	}
	if at > least {
		_, size := utf8.DecodeLastRuneInString(m.text[:at])
		m.stack = append(m.stack, way{pc, at - size, least})
	}
	return at
}

// loop chooses between another round, at body, and what follows. A round that matched nothing is the last.
func (m *matcher) loop(i *instruction, body, at int) (pc int) {
	switch rounds := m.registers[i.register]; {
	case rounds < i.min:
		return body
	case rounds >= i.max || at == m.registers[i.register+1]:
		return i.target
	case i.lazy:
		m.stack = append(m.stack, way{body, at, at})
		return i.target
	}
	m.stack = append(m.stack, way{i.target, at, at})
	return body
}

func (m *matcher) inside(n *node, body, at int) int {
	found := false
	switch n.kind {
	case atomic:
		return m.run(body, at, -1)
	case lookAhead:
		found = m.run(body, at, -1) >= 0
	default:
		for start, width := at, 0; width <= n.max && !found && start >= 0; width++ {
			found = width >= n.min && m.run(body, start, at) >= 0
			_, size := utf8.DecodeLastRuneInString(m.text[:start])
			m.work, start = m.work+1, start-max(size, 1)
		}
	}
	if found == n.negated {
		return -1
	}
	return at
}
