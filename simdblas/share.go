package simdblas

import (
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/blas"

	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/pool"
)

// This file shares a product among cores. Each takes whole rectangles of C, so
// every entry is still added up in the same order, and no two write to the same one.

// minWorkPerCore is a number of multiply-adds. With fewer, one core finishes
// before another can start.
const minWorkPerCore = 100_000

// A team is the cores and the product that they are working on.
type team struct {
	sync.Mutex
	pool  *pool.Pool
	cores int

	product       product
	height, width int          // These are the sides of a rectangle.
	taken         atomic.Int64 // This many rectangles have been begun.
}

// There is one team. A caller that finds it busy works alone, since the other cores
// are in use anyway.
var theTeam team

// byTiles computes the product, on as many cores as pay.
func (p *product) byTiles(maxCores int) {
	if cores := p.usefulCores(maxCores); cores > 1 && theTeam.TryLock() {
		defer theTeam.Unlock()
		theTeam.run(p, cores)
		return
	}
	w := workspaces.Get().(*workspace)
	p.compute(span{0, p.m}, span{0, p.n}, w)
	w.release()
}

// availableCores is a variable so that tests can have more cores than the machine.
var availableCores = cpu.Cores

func (p *product) usefulCores(maxCores int) int {
	if p.work() < 2*minWorkPerCore {
		return 1
	}
	cores := int(min(p.work()/minWorkPerCore, float64(availableCores())))
	if maxCores > 0 {
		return min(cores, maxCores)
	}
	return cores
}

func (t *team) run(p *product, cores int) {
	if cores != t.cores {
		t.cores = cores
		t.pool = pool.New(cores, cores, func(int, int, []float64) { t.work() })
	}
	if p.m != t.product.m || p.n != t.product.n || p.k != t.product.k {
		t.pool.Reset()
	}
	t.product = *p
	t.height, t.width = p.rectangle(cores)
	t.taken.Store(0)
	t.pool.Run(nil)
	t.product = product{m: p.m, n: p.n, k: p.k} // This lets the matrices be freed.
}

// work computes rectangles until none is left.
func (t *team) work() {
	w := workspaces.Get().(*workspace)
	defer w.release()
	p := &t.product
	down := ceilDiv(p.m, t.height)
	for {
		next := int(t.taken.Add(1) - 1)
		i, j := next%down*t.height, next/down*t.width
		if j >= p.n {
			return
		}
		rows, columns := span{0, p.m}.piece(i, t.height), span{0, p.n}.piece(j, t.width)
		if !p.isOutside(rows, columns) {
			p.compute(rows, columns, w)
		}
	}
}

// rectangle returns the sides of the pieces to cut C into. A long product gets
// several for each core, so that a slow core can do fewer. So does a triangle,
// whose pieces differ in their work.
func (p *product) rectangle(cores int) (height, width int) {
	const workPerPiece, maxPiecesPerCore = 16e6, 8
	perCore := int(min(max(p.work()/float64(cores)/workPerPiece, 1), maxPiecesPerCore))
	if p.triangle != blas.All {
		perCore = max(perCore, 4)
	}

	// Every piece packs its own part of B, so pieces side by side repeat less work
	// than pieces above each other. The best cut has the least repeated work.
	pieces := cores * perCore
	across, leastCost := 1, 0.0
	for count := 1; count <= pieces; count++ {
		const costOfPacking = 3
		cost := costOfPacking*float64(p.n)*float64(pieces/count) + float64(p.m)*float64(count)
		fits := count == 1 || count <= p.n/tiles.Width()
		if pieces%count == 0 && fits && (count == 1 || cost < leastCost) {
			across, leastCost = count, cost
		}
	}
	return roundUp(ceilDiv(p.m, pieces/across), tiles.Rows), roundUp(ceilDiv(p.n, across), tiles.WidthStep)
}
