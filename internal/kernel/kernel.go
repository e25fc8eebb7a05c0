// Package kernel computes Xᵀ(h − y) in vector instructions, for rungs 5 and 6.
//
// X is copied into panels of a few rows each. The kernel reads a panel once for
// z = Xw, turns z into r = h(z) − y without leaving the registers, and reads the
// panel again, now from the cache, for Xᵀr.
//
// A panel is four strips, and a strip is a run of cache lines of eight numbers.
// What a line holds depends on the layout. With xij for row i and column j:
//
//	tall strip, 8 rows   [x01 x11 … x71] [x02 x12 … x72] [x03 x13 … x73] …
//	wide strip, 1 row    [x00 x01 … x07] [x08 x09 …    ] …
//
// In the tall layout each lane is a row of its own, so every step fills whole
// vectors however few the features, and the column of ones is left out. But a
// panel of 32 long rows would fall out of the cache before its second reading.
// The wide layout takes four rows, and pays by adding up each row's lanes.
//
// A panel's strips lie far apart, each in a stream of its own, because a core
// fetches from four places at once faster than from one.
//
// Zeros fill what the data does not, so the kernel has no code for remainders.
package kernel

import "gonum.org/v1/gonum/floats"

//go:generate go run -C _asm . -dir ..

// A Kernel holds the buffers that one goroutine needs to run over [Panels].
type Kernel struct {
	// In the tall layout Xᵀr is gathered in a vector for each column, each on a
	// line of its own, until the lanes are added up at the end.
	lanes []float64

	// edge is what the data leaves out: the tall layout's column of ones, or the
	// wide layout's last weights. Either is followed by zeros for the filling.
	edge []float64
}

// moat is the distance, in values, to keep in front of a buffer that is written
// in every panel. Another core that reads up to it fetches some way beyond, and
// the two would take those cache lines from each other again and again.
const moat = 512

// New returns a Kernel for p and for any parts cut from it.
func New(p Panels) *Kernel {
	if p.wide {
		return &Kernel{edge: Allocate(lineLength)}
	}
	k := &Kernel{lanes: Allocate(moat + p.columns*lineLength)[moat:], edge: Allocate(2 * p.panelRows())}
	floats.AddConst(1, k.edge[:p.panelRows()])
	return k
}

// NewSums returns count buffers for Run's result. Each has one entry for each
// column of X, and room behind them that Run needs.
func (p Panels) NewSums(count int) [][]float64 {
	room, gap := ceilDiv(p.columns, lineLength)*lineLength, 0
	if p.wide { // which gathers its sums in place
		gap = moat
	}
	all, sums := Allocate(count*(gap+room)), make([][]float64, count)
	for i := range sums {
		sums[i] = all[i*(gap+room)+gap:][:p.columns:room]
	}
	return sums
}

// Run sets sum, which must come from [Panels.NewSums], to Xᵀ(h − y) at w.
func (k *Kernel) Run(sum []float64, p *Panels, w []float64) {
	w = w[:p.columns] // the assembly trusts the lengths
	if p.wide {
		sum, last := sum[:p.stripLength()], p.stripLength()-lineLength
		clear(sum)
		copy(k.edge, w[last:])
		p.sweep(0, p.count(), sum, w[:last], k.edge)
		return
	}

	rows, full := p.panelRows(), p.rows/p.panelRows()
	clear(k.lanes)
	p.sweep(0, full, k.lanes, w, k.edge)
	p.sweep(full, p.count(), k.lanes, w, k.edge[rows-p.rows%rows:])
	for j := range w {
		low, high := lineAt(k.lanes, j)
		sum[j] = low.plus(high).sum()
	}
}

// sweep runs the routine over the panels from first up to end.
func (p *Panels) sweep(first, end int, sums, w, edge []float64) {
	const valuesPerCall = 1 << 18 // These take about a tenth of a millisecond.

	panelsPerCall := max(valuesPerCall/(streams*p.stripLength()), 1)
	for ; first < end; first += panelsPerCall {
		p.call(first, min(first+panelsPerCall, end), sums, w, edge)
	}
}

// call runs the routine once. Go cannot interrupt assembly, so the garbage
// collector has to wait for the next call of a Go function. This is that call,
// which is why it must not be inlined.
//
//go:noinline
func (p *Panels) call(first, end int, sums, w, edge []float64) {
	strip, rows := p.stripLength(), p.panelRows()
	p.run(sums, w, p.y[first*rows:end*rows], edge, p.x[first*strip:], p.stride, strip)
}
