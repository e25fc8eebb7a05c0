package impl6_parallel

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/pool"
)

// A part of the rows needs all of w, and a whole gradient of its own. With a few very
// long rows, moving those costs more than reading X. This file cuts the columns instead.

// columnParts returns how many parts to cut p's columns into, or 1 if it is better to cut its rows.
func columnParts(p *vecgrad.Problem, set impl5_simd.InstructionSet) int {
	n, columns := p.X().Dims()

	// Cutting the columns reads X twice. That costs nothing if the kernel would have to fetch
	// a panel twice from the place where X is. Beside a panel, it needs room for w and its sums.
	kernelBytes := 8 * float64(columns) * (kernel.PanelStrips + 2)
	lastCache := float64(cpu.LastCache())
	readsTwiceAnyway := kernelBytes > lastCache/3 ||
		kernelBytes > float64(cpu.CachesOrDefault().L2) && 8*float64(n)*float64(columns) < lastCache
	hasTooFewRowsToShare := kernel.PartCount(p, set) == 1
	if n > columns || (!readsTwiceAnyway && !hasTooFewRowsToShare) {
		return 1
	}

	// The CPU prefetches well only along a long run of each row.
	const shortestRun = 4096
	count := pool.TaskCount(float64(n)*float64(columns)*kernel.ValueCost(set)/2, float64(n))
	for count > 2 && columns/count < shortestRun {
		count /= 2
	}
	return count
}

// byColumns is rung 3's two products, each shared among the cores. It makes no copy of X.
type byColumns struct {
	*vecgrad.Problem
	tiles *kernel.Tiles // tiles is nil for plain Go.
	pool  *pool.Pool

	scores [][]float64 // Each part has its own share of z = Xw.
	dst    []float64   // dst is nil during the first product.
}

func newByColumns(p *vecgrad.Problem, set impl5_simd.InstructionSet, parts, cores int) *byColumns {
	g := &byColumns{Problem: p, tiles: set.Tiles(), scores: make([][]float64, parts)}
	for part := range parts {
		g.scores[part] = kernel.Allocate(len(p.Y()))
	}
	g.pool = pool.New(cores, parts, g.runPart)
	return g
}

func (g *byColumns) Grad(dst, w []float64) {
	g.CheckArgs(dst, w)
	g.pool.Run(w)

	r := g.scores[0]
	for _, share := range g.scores[1:] {
		floats.Add(r, share)
	}
	for i, y := range g.Y() {
		r[i] = g.Model().Predict(r[i]) - y
	}

	g.dst = dst
	g.pool.Run(r)
	g.dst = nil
}

// runPart multiplies a part's columns by w, or in the second product by r. It takes
// them in pieces, so that a piece of w or of dst stays in the cache for all the rows.
func (g *byColumns) runPart(_, part int, factor []float64) {
	const piece = 8192
	_, columns := g.X().Dims()
	perPart := (columns + len(g.scores) - 1) / len(g.scores)
	first, end := part*perPart, min((part+1)*perPart, columns)
	if g.dst == nil {
		clear(g.scores[part])
	}
	for j := first; j < end; j += piece {
		next := min(j+piece, end)
		if g.dst == nil {
			g.addDots(g.scores[part], j, factor[j:next])
		} else {
			g.sumRows(g.dst[j:next], j, factor)
		}
	}
}

// tiledRows returns how many rows the vector code takes. gonum does the others.
func (g *byColumns) tiledRows() int {
	if g.tiles == nil {
		return 0
	}
	return len(g.Y()) / kernel.RowsAtOnce * kernel.RowsAtOnce
}

// addDots adds to z the product of w and the columns of X from j on.
func (g *byColumns) addDots(z []float64, j int, w []float64) {
	x := g.X().RawMatrix()
	if g.tiledRows() > 0 {
		g.tiles.AddDots(z, 1, 1, x.Data[j:], g.tiledRows(), x.Stride, w)
	}
	for i := g.tiledRows(); i < x.Rows; i++ {
		z[i] += floats.Dot(g.X().RawRowView(i)[j:][:len(w)], w)
	}
}

// sumRows sets dst to the entries of the gradient from j on.
func (g *byColumns) sumRows(dst []float64, j int, r []float64) {
	x := g.X().RawMatrix()
	clear(dst)
	if g.tiledRows() > 0 {
		g.tiles.AddScaledRows(dst, 1, x.Data[j:], g.tiledRows(), x.Stride, r, 1)
	}
	for i := g.tiledRows(); i < x.Rows; i++ {
		floats.AddScaled(dst, r[i], g.X().RawRowView(i)[j:][:len(dst)])
	}
	floats.Scale(g.Scale(), dst)
}
