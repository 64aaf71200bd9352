package trace

const pageSize = 256

// none stands where an index into pages would.
const none = -1

// pages is a list that never moves its items, so it can grow to a million without a pause.
type pages[T any] struct {
	pages  []*[pageSize]T
	length int32
}

func (p *pages[T]) at(i int32) *T { return &p.pages[uint32(i)/pageSize][uint32(i)%pageSize] }

// grow appends zero items.
func (p *pages[T]) grow(count int32) {
	for p.length += count; int(p.length) > len(p.pages)*pageSize; {
		p.pages = append(p.pages, new([pageSize]T))
	}
}

// add appends an item and returns its index.
func (p *pages[T]) add(item T) int32 {
	p.grow(1)
	*p.at(p.length - 1) = item
	return p.length - 1
}
