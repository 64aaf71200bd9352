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

// add appends an item and returns its index.
func (p *pages[T]) add(item T) int32 {
	if p.length%pageSize == 0 {
		p.pages = append(p.pages, new([pageSize]T))
	}
	*p.at(p.length) = item
	p.length++
	return p.length - 1
}
