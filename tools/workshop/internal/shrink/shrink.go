// Package shrink rewrites a WebAssembly program from Go's linker as an equivalent one of about
// half the size, before and after gzip.
//
// Go's code for WASM spends most of its bytes on being resumable, and says everything with numbers
// that differ from place to place, which gzip cannot shorten. So each compiled function is
//
//   - lifted from its instructions to blocks of statements (lift.go),
//   - simplified (simplify.go, barrier.go, sink.go), and
//   - lowered again, to idioms that read the same everywhere (lower.go).
//
// Then the runtime's tables lose what only a stack trace reads (trim.go), and similar functions
// move next to each other (order.go).
//
// The price is that stack traces have no names or lines, and that this package knows the insides of
// one release of Go. docs/performance.md says how to move it to the next.
package shrink

import (
	"fmt"
	"slices"
	"strings"
)

// knownGo is the release whose assembler and tables this package follows.
const knownGo = "go1.26"

// Program shrinks a program that was linked with -s. One from another release of Go comes back as it is.
func Program(linked []byte) (shrunk []byte, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("shrinking the WASM: %v", cause)
		}
	}()
	if !strings.HasPrefix(goVersion(linked), knownGo) {
		return linked, nil
	}
	m := decode(linked)
	t := readTables(m.memory)
	for i, f := range m.functions {
		if !startsWith(f.code, reloadSP) {
			continue // a helper in assembly, with a calling convention of its own
		}
		if d := &t.descriptions[i]; !d.isAssembly() && dispatch(f.code) >= 0 {
			r := lift(f.code, m.parameters, int(d.DeferReturn))
			r.simplify()
			r.foldBarriers()
			r.sink()
			r.simplify()
			r.lower(f, int(d.Entry))
			d.renumber(r)
		}
		f.code = slices.Concat(pushReturnAddress, f.code)
	}
	m.start(t.trim())
	m.reorder(similarFirst(m.bodies()))
	return m.encode(), nil
}
