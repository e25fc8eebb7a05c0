package kernel

import (
	"example.com/vecgrad"
	"example.com/vecgrad/internal/cpu"
)

const (
	lineLength = 8 // float64s in a cache line
	streams    = 4 // strips in a panel
)

// Panels is a copy of some rows of X and y, in the order in which the kernel
// reads them. It never changes.
type Panels struct {
	layout
	run    routine
	x      []float64 // from the first strip of the first stream on
	stride int       // from one stream to the next
	y      []float64 // filled to whole panels
	rows   int       // not counting that filling
}

// A layout says where the numbers are in a strip. See the package comment.
type layout struct {
	wide    bool
	columns int // of X, the ones included
}

// stripRows returns the number of rows in a strip.
func (l layout) stripRows() int {
	if l.wide {
		return 1
	}
	return lineLength
}

// stripLength returns the number of values in a strip.
func (l layout) stripLength() int {
	if l.wide {
		return ceilDiv(l.columns, lineLength) * lineLength
	}
	return (l.columns - 1) * lineLength
}

func (l layout) panelRows() int { return streams * l.stripRows() }

// Pack copies p's data into panels. It panics if set is not [Available].
func Pack(p *vecgrad.Problem, set InstructionSet) Panels {
	return pack(p, set, chooseLayout(p.X().Dims()))
}

// chooseLayout weighs what each layout wastes.
func chooseLayout(n, columns int) layout {
	const (
		wideWaste = 40 // columns: each row has a sigmoid and a sum of lanes to itself
		tallWaste = 16 // rows: each column's lanes are cleared and added up
	)
	tall := layout{columns: columns}
	filling := ceilDiv(n, tall.panelRows())*tall.panelRows() - n
	tooFewRows := (filling+tallWaste)*columns/wideWaste > n
	outgrowsL1 := streams*tall.stripLength() > cpu.CachesOrDefault().L1/8*3/4
	return layout{wide: tooFewRows || outgrowsL1, columns: columns}
}

func pack(p *vecgrad.Problem, set InstructionSet, l layout) Panels {
	routines := set.code().tall
	if l.wide {
		routines = set.code().wide
	}
	n, source := len(p.Y()), p.X().RawMatrix().Data
	panels := ceilDiv(n, l.panelRows())
	stride := stagger(panels * l.stripLength())
	x, y := Allocate(streams*stride), Allocate(panels*l.panelRows())

	copy(y, p.Y())
	length, rows := l.stripLength(), make([]float64, l.stripRows()*l.columns)
	for i := 0; len(source) > 0; i++ {
		strip := x[i%streams*stride+i/streams*length:][:length]
		if l.wide {
			source = source[copy(strip, source[:l.columns]):]
			continue
		}
		// Memory is quickest read in order, so fetch the rows before picking among them.
		fetched := copy(rows, source)
		clear(rows[fetched:])
		transpose(strip, rows, l.columns)
		source = source[fetched:]
	}
	return Panels{layout: l, run: routines.forModel(p.Model()), x: x, stride: stride, y: y, rows: n}
}

// stagger returns how far apart to put streams of the given length. The L1 cache
// has room for only a few lines that are a multiple of 4 KiB apart, so the streams
// must not be.
func stagger(length int) int {
	const page = 4096 / 8
	if length < page {
		return length
	}
	return ceilDiv(length, page)*page + 9*lineLength
}

// transpose fills a tall strip from eight rows of the given length, less their ones.
func transpose(strip, rows []float64, length int) {
	for j := 1; j < length; j++ {
		line, column := (*[lineLength]float64)(strip[(j-1)*lineLength:]), rows[j:]
		line[0], line[1], line[2], line[3] = column[0], column[length], column[2*length], column[3*length]
		line[4], line[5], line[6], line[7] = column[4*length], column[5*length], column[6*length], column[7*length]
	}
}

// Cut divides the rows into count parts of nearly equal size, or into fewer if
// there are not that many panels. The parts share p's memory.
func (p Panels) Cut(count int) []Panels {
	parts := make([]Panels, min(count, p.count()))
	for i := range parts {
		parts[i] = p.slice(i*p.count()/len(parts), (i+1)*p.count()/len(parts))
	}
	return parts
}

func (p Panels) count() int { return len(p.y) / p.panelRows() }

// slice returns the panels from first up to end.
func (p Panels) slice(first, end int) Panels {
	p.x = p.x[first*p.stripLength():]
	p.y = p.y[first*p.panelRows() : end*p.panelRows()]
	p.rows = min(p.rows-first*p.panelRows(), len(p.y))
	return p
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
