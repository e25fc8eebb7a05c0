package simdblas

import "gonum.org/v1/gonum/blas"

// The tiles take some time to set up, and waste what they compute past the edges
// of C. This file finds the small and thin products for which another method is
// quicker. The choice depends on the shape alone, so the bits of the result do too.

type method int

const (
	leaveToGonum method = iota
	plainLoops
	vectorProducts
	outerTiles
)

// choose compares rough costs. They are in nanoseconds, and were fitted to the times
// of thousands of small products with AVX2. Only their order matters.
func (p *product) choose() method {
	if tiles == nil || p.m <= 0 || p.n <= 0 || p.k <= 0 || p.alpha == 0 {
		return leaveToGonum
	}
	m, n, k := float64(p.m), float64(p.n), float64(p.k)
	entries := m * n
	if p.triangle != blas.All {
		entries = m * (n + 1) / 2
	}
	loops := m + entries*(2.1+0.83*k)
	if loops < 40 { // Nothing else has even begun by then.
		return plainLoops
	}

	// gonum calls a vector routine for each dot product, or for each scaled row.
	best, least := leaveToGonum, 20+5*m
	switch {
	case p.a.colStride == 1 && p.b.rowStride == 1 && p.b.colStride != 1:
		least += entries * (4.7 + 0.22*k)
	case p.b.colStride == 1:
		least += k * (5.4*m + 0.19*entries)
	default:
		least += k * (6.4*m + 0.43*entries)
	}
	if loops < least {
		best, least = plainLoops, loops
	}

	const tileSetup = 100
	switch {
	case p.hasFewColumns() || p.hasFewRows():
		if min(m, n)*(22+0.6*k)+entries*(0.6+0.1*k) < least {
			return vectorProducts
		}
	case least > tileSetup && p.tilesCost() < least:
		return outerTiles
	}
	return best
}

// tilesCost adds up the calls, the arithmetic, the packing and the edges of C.
func (p *product) tilesCost() float64 {
	rows, columns := p.m, p.n
	if p.isBetterTransposed() {
		rows, columns = columns, rows
	}
	m, n, k := float64(roundUp(rows, tiles.Rows)), float64(roundUp(columns, tiles.WidthStep)), float64(p.k)
	panels := float64(ceilDiv(columns, tiles.Width()))
	rowsLeft, columnsLeft := float64(rows%tiles.Rows), float64(columns%tiles.Width())

	cost := 60 + m*(6+panels*(6+0.23*k)) + 0.026*m*n*k + 0.85*k*(rowsLeft+columnsLeft) + 3*rowsLeft*n
	if p.b.colStride != 1 {
		cost += 0.25 * k * n
	}
	switch {
	case p.isBetterTransposed():
		cost += 2 * m * n
	case p.triangle != blas.All:
		cost += 2 * m * min(n, float64(tiles.Width()))
	case columns%tiles.WidthStep != 0:
		cost += m * (2 + 2*columnsLeft)
	}
	return cost
}

// isBetterTransposed reports whether to compute Cᵀ = Bᵀ·Aᵀ. Packing B has to
// transpose it if its rows have gaps. That is slow, and with a thin A the copy is
// little used. In the transposed product it is A that is packed.
func (p *product) isBetterTransposed() bool {
	return p.triangle == blas.All && p.b.colStride != 1 && p.m <= thinSide && p.m < p.n && 4*p.m < p.k
}

// maxVectors is the most columns of B that are too few to fill a tile.
const maxVectors = 3

// hasFewColumns reports whether B is only a few columns, and whether they and those
// of C lie as the tiles of Dgemv need them.
func (p *product) hasFewColumns() bool {
	suits := p.a.colStride == 1 && p.b.rowStride == 1 || p.a.rowStride == 1 && p.c.rowStride == 1
	return p.triangle == blas.All && p.n <= min(maxVectors, p.m) && suits
}

// hasFewRows is what hasFewColumns would be after transposing.
func (p *product) hasFewRows() bool {
	suits := p.b.rowStride == 1 && p.a.colStride == 1 || p.b.colStride == 1 && p.c.colStride == 1
	return p.triangle == blas.All && p.m <= min(maxVectors, p.n) && suits
}
