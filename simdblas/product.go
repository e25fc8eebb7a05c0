package simdblas

import (
	"gonum.org/v1/gonum/blas"

	"example.com/vecgrad/internal/cpu"
)

// This file has the loops around the tiles. They cut a product into blocks that
// stay in the caches:
//
//   - a block of B stays in L2, while every row of A passes by it;
//   - a strip of a few rows of A stays in L1, while it crosses that block;
//   - a tile of C stays in registers, while the strip meets one panel of the block.

// A product is C = alpha·A·B + beta·C, where A is m×k and B is k×n.
type product struct {
	m, n, k     int
	alpha, beta float64
	a, b, c     matrix
	triangle    blas.Uplo // This is the part of C to compute, or blas.All.
}

// work returns the number of multiply-adds.
func (p *product) work() float64 { return float64(p.m) * float64(p.n) * float64(p.k) }

// transposed returns Cᵀ = alpha·Bᵀ·Aᵀ + beta·Cᵀ, which gives the same C.
func (p *product) transposed() *product {
	t := *p
	t.m, t.n = p.n, p.m
	t.a, t.b, t.c = p.b.transposed(), p.a.transposed(), p.c.transposed()
	return &t
}

// wanted returns those of some columns that are to be computed in row i of C.
func (p *product) wanted(i int, columns span) span {
	switch p.triangle {
	case blas.Upper:
		columns.first = min(max(columns.first, i), columns.end)
	case blas.Lower:
		columns.end = max(min(columns.end, i+1), columns.first)
	case blas.All:
	}
	return columns
}

// These are the sizes of the blocks.
var (
	usualDepth = 256
	blockRows  = 48

	// A block of B takes about half of L2. Apple's L2 is large, but several cores share it.
	blockEntries = min(cpu.CachesOrDefault().L2, 2<<20) / 8 * 9 / 16
)

// depth returns how many columns of A, and rows of B, a block has. A narrow B gets
// deeper blocks, so that the rows of A are read in longer pieces.
func (p *product) depth() int {
	const maxDepth = 1024
	limit := usualDepth
	if p.k > limit && p.a.colStride == 1 {
		limit = min(max(blockEntries/roundUp(p.n, tiles.Width()), usualDepth), maxDepth)
	}
	return span{0, p.k}.evenLength(limit, 1)
}

// compute computes some rows and columns of C.
func (p *product) compute(rows, columns span, w *workspace) {
	depth := p.depth()
	width := columns.evenLength(max(blockEntries/max(depth, usualDepth/2), tiles.Width()), tiles.Width())
	for j := columns.first; j < columns.end; j += width {
		blockColumns := columns.piece(j, width)
		for l := 0; l < p.k; l += depth {
			inner := span{0, p.k}.piece(l, depth)
			b := w.panelsOfB(p.b.from(l, j), inner.length(), blockColumns.length(), rows.length())
			for i := rows.first; i < rows.end; i += blockRows {
				p.computeBlock(rows.piece(i, blockRows), blockColumns, inner, &b, w)
			}
		}
	}
}

// computeBlock adds the product of a block of A and a block of B to C.
func (p *product) computeBlock(rows, columns, inner span, b *panels, w *workspace) {
	if p.isOutside(rows, columns) {
		return
	}
	a := w.stripsOfA(p.a.from(rows.first, inner.first), rows.length(), inner.length())
	for strip, i := 0, rows.first; i < rows.end; strip, i = strip+1, i+tiles.Rows {
		tileRows := rows.piece(i, tiles.Rows)
		if inner.first == 0 {
			p.scaleC(tileRows, columns)
		}
		for panel, j := 0, columns.first; j < columns.end; panel, j = panel+1, j+tiles.Width() {
			p.computeTile(tileRows, columns.piece(j, tiles.Width()), inner.length(), a.at(strip), b.at(panel), w)
		}
	}
}

// isOutside reports whether no entry of a rectangle is to be computed.
func (p *product) isOutside(rows, columns span) bool {
	return p.wanted(rows.first, columns).length() == 0 && p.wanted(rows.end-1, columns).length() == 0
}

func (p *product) scaleC(rows, columns span) {
	for i := rows.first; i < rows.end; i++ {
		if wanted := p.wanted(i, columns); wanted.length() > 0 {
			scale(p.c.from(i, wanted.first).data, wanted.length(), p.c.colStride, p.beta)
		}
	}
}

// computeTile adds the product of a strip of A and a panel of B to one tile of C.
// A tile always writes a whole rectangle. Where C has no such rectangle, as at its
// edges, the tile works on a copy of the entries that C has.
func (p *product) computeTile(rows, columns span, depth int, a, b *matrix, w *workspace) {
	steps := 1
	for steps*tiles.WidthStep < columns.length() {
		steps++
	}
	c := p.c.from(rows.first, columns.first)
	isWhole := rows.length() == tiles.Rows && columns.length() == steps*tiles.WidthStep && c.colStride == 1
	if p.triangle != blas.All {
		if p.isOutside(rows, columns) {
			return
		}
		isWhole = isWhole && p.wanted(rows.first, columns) == columns && p.wanted(rows.end-1, columns) == columns
	}
	if isWhole {
		tiles.Outer(steps, depth, p.alpha, a.data, a.colStride, a.rowStride, b.data, b.rowStride, c.data, c.rowStride)
		return
	}

	copied := matrix{w.tile[:], tiles.Width(), 1}
	clear(w.tile[:tiles.Rows*tiles.Width()])
	p.copyTile(copied, c, rows, columns)
	tiles.Outer(steps, depth, p.alpha, a.data, a.colStride, a.rowStride, b.data, b.rowStride, copied.data, copied.rowStride)
	p.copyTile(c, copied, rows, columns)
}

// copyTile copies the wanted entries of a tile. Both matrices begin at its corner.
func (p *product) copyTile(dst, src matrix, rows, columns span) {
	for i := range rows.length() {
		wanted := p.wanted(rows.first+i, columns)
		to, from := dst.data[i*dst.rowStride:], src.data[i*src.rowStride:]
		for j := wanted.first - columns.first; j < wanted.end-columns.first; j++ {
			to[j*dst.colStride] = from[j*src.colStride]
		}
	}
}
