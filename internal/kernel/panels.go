package kernel

import (
	"example.com/vecgrad"
)

// Panels is a copy of some rows of X and y, in the order in which the kernel
// reads them. It never changes.
type Panels struct {
	layout
	y    []float64 // y is padded with zeros to whole panels.
	rows int       // rows counts the rows of data, without the padding.

	// [Pack] stores X in these.
	run    routine
	x      []float64 // x begins at the first strip of the first stream.
	stride int       // stride is the distance from one stream to the next.

	// [Encode] stores X in these.
	*encoding
	codes []byte
}

// newPanels returns the panels of p with y, but without X.
func newPanels(p *vecgrad.Problem, l layout) Panels {
	y := Allocate(roundUp(len(p.Y()), l.panelRows()))
	copy(y, p.Y())
	return Panels{layout: l, y: y, rows: len(p.Y())}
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
	if p.encoding == nil {
		p.x = p.x[first*p.stripLength():]
	} else {
		p.codes = p.codes[first*p.panelBytes:]
	}
	p.y = p.y[first*p.panelRows() : end*p.panelRows()]
	p.rows = min(p.rows-first*p.panelRows(), len(p.y))
	return p
}
