package machines

import (
	"cmp"
	"math"
	"slices"
)

// The sizes of text are those of graph-machines.css.
const (
	textSize, titleSize = 12, 14
	// LeastScale keeps that text above 11 px.
	LeastScale = 0.93

	padding, gap = 6, 8
	heading      = 22
	line         = 20 // of a shelf
	textLine     = 16
	networkLabel = 14 // above its first band
	spineRoom    = 14 // for the network's way down to further bands

	widestColumn, widestHost = 290, 460
	mostMemoryLines          = 4
	mostDiskLines            = 12
)

// A style is a level of detail.
type style struct {
	column     float64 // the least width of an executor's place
	coreWidth  float64 // the least
	coreHeight float64
	network    float64 // the height of its strip
	// leastDisk is how many lines a disk must have, if it can fill them, and driverLines how many each of the driver's panels has.
	leastDisk, driverLines int
	// bare leaves out the memory's gauge and tiles and the disk's label, and dense the words on cores.
	bare, dense bool
}

var (
	roomy = style{column: 158, coreWidth: 120, coreHeight: 40, network: 36, leastDisk: 4, driverLines: 2}
	snug  = style{column: 158, coreWidth: 120, coreHeight: 40, network: 30, leastDisk: 4, driverLines: 1}
	low   = style{column: 158, coreWidth: 120, coreHeight: 40, network: 30, leastDisk: 2, driverLines: 1}
	tight = style{column: 116, coreWidth: 36, coreHeight: 20, network: 30, leastDisk: 2, driverLines: 1}
	bare  = style{column: 116, coreWidth: 36, coreHeight: 20, network: 26, leastDisk: 2, driverLines: 1, bare: true}
	dense = style{column: 104, coreWidth: 10, coreHeight: 10, network: 22, leastDisk: 1, driverLines: 1, bare: true, dense: true}
)

// A plan is where the machines are. Hosts stand in bands, each below its own stretch of the network.
type plan struct {
	style
	bounds, driverBox rect
	wires             []float64 // the y of each band's
	pitch             float64   // of the columns
}

// An attempt is one way to lay out the machines.
type attempt struct {
	style
	stack int // how many of a host's executors stand one above another
	scale float64
}

// arrange takes the most detailed layout that fits the pane, or else the lowest.
func (p *Picture) arrange() {
	if len(p.hosts) == 0 {
		return
	}
	p.measureShelves()
	best, lowest := attempt{}, math.Inf(1)
	for _, s := range []style{roomy, snug, low, tight, bare, dense} {
		for _, a := range []attempt{{s, 1, 1}, {s, 1, LeastScale}, {s, 2, 1}, {s, 2, LeastScale}, {s, 4, LeastScale}} {
			height := p.place(a, 0)
			if spare := p.options.Height/a.scale - height; spare >= 0 {
				p.spend(a, p.options.Height/a.scale)
				return
			}
			if height < lowest {
				best, lowest = a, height
			}
		}
	}
	p.place(best, 0)
}

// spend gives the shelves as many further lines as there is room for.
func (p *Picture) spend(a attempt, room float64) {
	extra := mostDiskLines
	for p.place(a, extra) > room && extra > 0 {
		extra--
	}
}

// place lays everything out, with some lines more than the least on each shelf, and returns the height.
func (p *Picture) place(a attempt, extra int) float64 {
	a.network += float64(min(extra, 8)) * 2
	p.plan = plan{style: a.style}
	room := p.options.Width / a.scale
	bands := p.bands(a, room)
	left := 0.0
	if len(bands) > 1 {
		left, bands = spineRoom, p.bands(a, room-spineRoom)
	}
	columns := 0
	for _, band := range bands {
		columns = max(columns, band.columns)
	}
	pitch := max(a.column, min((room-left+gap)/float64(columns), max(widestColumn, widestHost/float64(columns))))
	p.pitch = pitch
	width := left + pitch*float64(columns) - gap
	driverWidth := min(width, 520)
	p.driverBox = rect{X: (width - driverWidth) / 2, W: driverWidth, H: p.driverHeight()}
	y := p.driverBox.Bottom()
	for i, band := range bands {
		if i == 0 {
			y += networkLabel
		}
		p.wires = append(p.wires, y+a.network/2-2)
		x, top := left, y+a.network
		for _, h := range band.hosts {
			h.band, h.rect = i, rect{X: x, Y: top, W: pitch*float64(h.span) - gap}
			x, y = x+pitch*float64(h.span), max(y, p.placeExecutors(h, extra))
		}
		y = p.placeDisks(band, y, extra)
	}
	if p.leftOut > 0 {
		y += line
	}
	p.bounds = rect{W: width, H: y}.Grow(1)
	return p.bounds.H
}

// A band is hosts that stand side by side.
type band struct {
	hosts   []placedHost
	columns int
}

// A placedHost has the number of columns that it takes.
type placedHost struct {
	*host
	span int
}

func (p *Picture) bands(a attempt, room float64) (bands []band) {
	columns := max(1, int((room+gap)/a.column))
	for _, h := range p.hosts {
		span := max(1, min((len(h.executors)+a.stack-1)/a.stack, columns))
		if len(bands) == 0 || bands[len(bands)-1].columns+span > columns {
			bands = append(bands, band{})
		}
		last := &bands[len(bands)-1]
		last.hosts, last.columns = append(last.hosts, placedHost{h, span}), last.columns+span
	}
	return bands
}

// placeExecutors returns the y below them.
func (p *Picture) placeExecutors(h placedHost, extra int) float64 {
	pitch := (h.rect.W - padding) / float64(h.span)
	y := h.rect.Y + heading
	for row := range slices.Chunk(h.executors, h.span) {
		top := y
		for i, e := range row {
			e.rect = rect{X: h.rect.X + padding + float64(i)*pitch, Y: top, W: pitch - padding}
			p.placeWithin(e, extra)
			y = max(y, e.rect.Bottom()+padding/2)
		}
	}
	return y
}

func (p *Picture) placeWithin(e *executor, extra int) {
	e.coreArea = rect{X: e.rect.X + coreGap, Y: e.rect.Y + heading, W: e.rect.W - 2*coreGap}
	e.coreArea.H = p.coreAt(e, e.cores-1).Bottom() - e.coreArea.Y
	y, lines := e.coreArea.Bottom()+coreGap, 0
	if !p.bare && !p.history.Recorded {
		y, lines = y+textLine, min(p.memoryWanted, 1+extra/2, mostMemoryLines)
	}
	e.memory.place(rect{X: e.coreArea.X, Y: y, W: e.coreArea.W}, lines)
	e.rect.H = e.memory.rect.Bottom() + 2 - e.rect.Y
}

const coreGap = 4

// coreAt returns the rectangle of one core.
func (p *Picture) coreAt(e *executor, slot int) rect {
	between := float64(coreGap)
	if p.dense {
		between = 2
	}
	across := max(1, min(e.cores, int((e.coreArea.W+between)/(p.coreWidth+between))))
	pitch := (e.coreArea.W + between) / float64(across)
	return rect{
		X: e.coreArea.X + float64(slot%across)*pitch, Y: e.coreArea.Y + float64(slot/across)*(p.coreHeight+between),
		W: pitch - between, H: p.coreHeight,
	}
}

// placeDisks puts a band's disks level with one another, and returns the y below its hosts.
func (p *Picture) placeDisks(b band, y float64, extra int) float64 {
	fullest := slices.MaxFunc(b.hosts, func(a, b placedHost) int { return cmp.Compare(a.disk.wanted, b.disk.wanted) })
	lines := max(1, min(fullest.disk.wanted, p.leastDisk+extra, mostDiskLines))
	if !p.bare {
		y += textLine
	}
	for _, h := range b.hosts {
		h.disk.place(rect{X: h.rect.X + padding, Y: y, W: h.rect.W - 2*padding}, lines)
		h.rect.H = h.disk.rect.Bottom() + padding - 2 - h.rect.Y
	}
	return b.hosts[0].rect.Bottom()
}
