package machines

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const leastTileWidth = 190

// A shelf is an executor's memory or a host's disk: columns of lines, which tiles fill from the top left.
type shelf struct {
	rect           rect
	columns, lines int
	// wanted is how many lines would show in full all that it ever holds, counted no further than any can have.
	wanted int
}

func (s *shelf) place(r rect, lines int) {
	r.H = float64(lines * line)
	s.rect, s.lines, s.columns = r, lines, max(1, int(r.W/leastTileWidth))
}

func (p *Picture) measureShelves() {
	for _, t := range p.things {
		if t.shelf.wanted < mostDiskLines {
			t.shelf.wanted += p.forms(t, leastTileWidth)[0].lines()
		}
	}
	for _, h := range p.hosts {
		for _, e := range h.executors {
			p.memoryWanted = max(p.memoryWanted, e.memory.wanted)
		}
	}
}

// A tile shows one thing, several of a family, or all for which there is no more room.
type tile struct {
	things []*thing
	form
	mixed bool
	rect  rect
}

// size returns that of all its things together.
func (t *tile) size() (total history.Size) {
	for _, each := range t.things {
		total = total.Plus(each.size)
	}
	return total
}

// A pile is the things on a shelf that have a family, an owner and a fate in common.
type pile struct {
	family
	shelf *shelf
	owner *executor
	lost  bool
}

func (s *scene) fillShelves() {
	s.tiles, s.tileOf = map[*shelf][]*tile{}, map[*thing]*tile{}
	piled := map[pile]*tile{}
	var shelves []*shelf
	for _, t := range s.things {
		if t.From > s.Step || t.forgotten <= s.Step {
			continue
		}
		key := pile{t.family, t.shelf, t.owner, t.Until <= s.Step}
		if piled[key] == nil {
			if piled[key] = (&tile{}); s.tiles[t.shelf] == nil {
				shelves = append(shelves, t.shelf)
			}
			s.tiles[t.shelf] = append(s.tiles[t.shelf], piled[key])
		}
		piled[key].things = append(piled[key].things, t)
	}
	for _, shelf := range shelves {
		s.tiles[shelf] = s.spread(shelf, s.tiles[shelf])
		for _, tile := range s.tiles[shelf] {
			for _, t := range tile.things {
				s.tileOf[t] = tile
			}
		}
	}
}

// spread fits piles, oldest first, to a shelf. With too many, the oldest are heaped together. With room to spare, the newest are opened.
func (p *Picture) spread(s *shelf, piles []*tile) []*tile {
	if room := max(1, s.columns*s.lines); len(piles) > room {
		input := 0 // a file that was there first keeps its tile, if the newest pile can too
		if piles[0].things[0].kind == fileBlocks && room > 2 {
			input = 1
		}
		heap, newer := &tile{mixed: true}, input+len(piles)-room+1
		for _, pile := range piles[input:newer] {
			heap.things = append(heap.things, pile.things...)
		}
		piles = slices.Replace(piles, input, newer, heap)
	}
	for i := len(piles) - 1; i >= 0 && !piles[i].mixed; i-- {
		piles = slices.Concat(piles[:i], p.open(s, piles[:i], piles[i], piles[i+1:]), piles[i+1:])
	}
	s.pack(piles)
	return piles
}

// open returns a tile for each of a pile's things, in the fullest form that has room between its neighbours, or else the pile.
func (p *Picture) open(s *shelf, before []*tile, pile *tile, after []*tile) []*tile {
	for level := 0; level < 3 && len(pile.things) <= s.columns*s.lines; level++ {
		var tiles []*tile
		for _, t := range pile.things {
			tiles = append(tiles, &tile{things: []*thing{t}, form: p.forms(t, s.tileWidth())[level]})
		}
		if s.pack(slices.Concat(before, tiles, after)) {
			return tiles
		}
	}
	return []*tile{pile}
}

func (s *shelf) tileWidth() float64 { return (s.rect.W+coreGap)/float64(s.columns) - coreGap }

// pack puts each tile in the column that is least full, and reports whether all had room.
func (s *shelf) pack(tiles []*tile) bool {
	used, pitch := make([]int, s.columns), s.tileWidth()+coreGap
	for _, t := range tiles {
		column, lines := slices.Index(used, slices.Min(used)), t.lines()
		t.rect = rect{X: s.rect.X + float64(column)*pitch, Y: s.rect.Y + float64(used[column]*line), W: pitch - coreGap, H: float64(lines*line - 2)}
		used[column] += lines
	}
	return slices.Max(used) <= s.lines
}

// owner returns the executor whose death would take all of a tile, or nil.
func (t *tile) owner() *executor {
	if slices.ContainsFunc(t.things, func(other *thing) bool { return other.owner != t.things[0].owner }) {
		return nil
	}
	return t.things[0].owner
}

// subject returns what a click on a tile selects, or nil.
func (t *tile) subject() vocab.Value {
	first := t.things[0]
	switch {
	case t.mixed || first.kind == broadcastCopy:
		return nil
	case first.kind == cachedBlock && len(t.things) == 1:
		return vocab.Partition{RDD: int(first.about.(vocab.RDD)), Index: first.partitions[0]}
	}
	return first.about
}

func (s *scene) isLost(t *tile) bool {
	return !slices.ContainsFunc(t.things, func(each *thing) bool { return each.Holds(s.Step) })
}
