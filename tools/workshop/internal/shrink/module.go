package shrink

import (
	"bytes"
	"slices"
)

const header = "\x00asm\x01\x00\x00\x00"

const (
	customSection   = 0
	typeSection     = 1
	importSection   = 2
	functionSection = 3
	exportSection   = 7
	startSection    = 8
	elementSection  = 9
	codeSection     = 10
	dataSection     = 11
)

// A module is a program from Go's linker, with the sections that change opened up.
// Functions are numbered with the imported ones first.
type module struct {
	sections   [dataSection + 1][]byte
	signatures []signature
	imports    int
	functions  []*function
	exports    []export
	// table has the function for each address that an indirect call may take, from tableStart on.
	table      []int
	tableStart instruction
	// first is the function that runs when the program is instantiated.
	first int
	// memory is the program's memory as it starts.
	memory []byte
}

type signature struct{ parameters, results int }

type export struct {
	name  []byte
	kind  byte
	index int
}

const functionKind = 0

// A function is one that the module defines.
type function struct {
	signature int
	// locals has the type of each local that is not a parameter.
	locals []byte
	code   []instruction
}

// sections yields each section's id and content.
func sections(program []byte) func(yield func(byte, *reader) bool) {
	return func(yield func(byte, *reader) bool) {
		r := reader{program, len(header)}
		for !r.done() && yield(r.byte(), &reader{bytes: r.sized()}) {
		}
	}
}

// goVersion returns the release of Go that linked a program, such as "go1.26.8".
func goVersion(program []byte) string {
	for id, r := range sections(program) {
		if id == customSection && string(r.sized()) == "producers" {
			_, version, _ := bytes.Cut(r.bytes, []byte("\x02Go"))
			return string((&reader{bytes: version}).sized())
		}
	}
	return ""
}

func decode(program []byte) *module {
	m := &module{}
	for id, r := range sections(program) {
		if id == customSection {
			continue
		}
		m.sections[id] = r.bytes
		switch count := r.unsigned(); id {
		case typeSection:
			for range count {
				r.byte() // that it is a function's
				m.signatures = append(m.signatures, signature{len(r.sized()), len(r.sized())})
			}
		case importSection:
			m.imports = count
		case functionSection:
			for range count {
				m.functions = append(m.functions, &function{signature: r.unsigned()})
			}
		case exportSection:
			for range count {
				m.exports = append(m.exports, export{r.sized(), r.byte(), r.unsigned()})
			}
		case elementSection:
			m.tableStart = r.segmentStart()
			for range r.unsigned() {
				m.table = append(m.table, r.unsigned())
			}
		case codeSection:
			for _, f := range m.functions {
				f.decode(&reader{bytes: r.sized()})
			}
		case dataSection:
			m.memory = decodeMemory(r, count)
		}
	}
	return m
}

func (m *module) encode() []byte {
	m.sections[functionSection] = appendEach(nil, m.functions, func(to []byte, f *function) []byte {
		return appendUnsigned(to, f.signature)
	})
	m.sections[exportSection] = appendEach(nil, m.exports, func(to []byte, e export) []byte {
		return appendUnsigned(append(appendSized(to, e.name), e.kind), e.index)
	})
	m.sections[startSection] = appendUnsigned(nil, m.first)
	m.sections[elementSection] = appendEach(appendSegmentStart([]byte{1}, m.tableStart), m.table, appendUnsigned)
	m.sections[codeSection] = appendEach(nil, m.bodies(), appendSized)
	m.sections[dataSection] = encodeMemory(m.memory)

	program := []byte(header)
	for id, content := range m.sections {
		if content != nil {
			program = appendSized(append(program, byte(id)), content)
		}
	}
	return program
}

// parameters counts those of a function that the module defines.
func (m *module) parameters(index int) int {
	return m.signatures[m.functions[index-m.imports].signature].parameters
}

// start adds a function to run when the program is instantiated.
func (m *module) start(f *function) {
	f.signature = slices.Index(m.signatures, signature{})
	m.first = m.imports + len(m.functions)
	m.functions = append(m.functions, f)
}

// reorder puts the functions in a new order, given as their old places. Their addresses in Go stay.
func (m *module) reorder(order []int) {
	renumbered := make([]int, m.imports+len(order))
	for index := range m.imports {
		renumbered[index] = index
	}
	old := slices.Clone(m.functions)
	for place, oldPlace := range order {
		m.functions[place] = old[oldPlace]
		renumbered[m.imports+oldPlace] = m.imports + place
	}
	for _, f := range m.functions {
		for i, in := range f.code {
			if in.op == call {
				f.code[i].arg = int64(renumbered[in.arg])
			}
		}
	}
	for i, e := range m.exports {
		if e.kind == functionKind {
			m.exports[i].index = renumbered[e.index]
		}
	}
	for i, index := range m.table {
		m.table[i] = renumbered[index]
	}
	m.first = renumbered[m.first]
}

func (m *module) bodies() [][]byte {
	bodies := make([][]byte, len(m.functions))
	for i, f := range m.functions {
		bodies[i] = f.encode()
	}
	return bodies
}

func (f *function) decode(r *reader) {
	for range r.unsigned() {
		count := r.unsigned()
		f.locals = append(f.locals, bytes.Repeat(r.next(1), count)...)
	}
	for !r.done() {
		f.code = append(f.code, r.instruction())
	}
}

func (f *function) encode() []byte {
	var runs [][]byte
	for rest := f.locals; len(rest) > 0; {
		count := len(rest) - len(bytes.TrimLeft(rest, string(rest[:1])))
		runs, rest = append(runs, rest[:count]), rest[count:]
	}
	body := appendEach(nil, runs, func(to, run []byte) []byte { return append(appendUnsigned(to, len(run)), run[0]) })
	for _, in := range f.code {
		body = in.appendTo(body)
	}
	return body
}
