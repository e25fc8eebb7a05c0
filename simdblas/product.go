package simdblas

import (
	"gonum.org/v1/gonum/blas"

	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/matvec"
)

// This file has the loops around the tiles. They cut a product into blocks that
// stay in the caches:
//
//   - a block of B stays in L2, while the strips of A pass by it;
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

// transpose turns the product into Cᵀ = alpha·Bᵀ·Aᵀ + beta·Cᵀ, which gives the same C.
func (p *product) transpose() {
	p.m, p.n = p.n, p.m
	p.a, p.b = p.b, p.a
	p.a.transpose()
	p.b.transpose()
	p.c.transpose()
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

// isOutside reports whether no entry of a rectangle is to be computed.
func (p *product) isOutside(rows, columns span) bool {
	return p.wanted(rows.first, columns).length() == 0 && p.wanted(rows.end-1, columns).length() == 0
}

// isInside reports whether every entry of a rectangle is to be computed.
func (p *product) isInside(rows, columns span) bool {
	return p.wanted(rows.first, columns) == columns && p.wanted(rows.end-1, columns) == columns
}

// These are the sizes of the blocks. Only tests change them.
var (
	usualDepth = 256
	blockRows  = 1024

	// A block of B takes about half of L2. Apple's L2 is large, but several cores share it.
	blockEntries = min(cpu.CachesOrDefault().L2, 2<<20) / 8 * 9 / 16

	// A block that is multiplied by a few vectors takes an eighth of the last cache.
	vectorBlockEntries = cpu.LastCache() / 8 / 8
)

// thinSide is the length up to which a side of C is thin.
const thinSide = 48

// depth returns how many columns of A, and rows of B, a block has. When a side of C
// is thin, one large matrix passes by only once, and the time goes to fetching it.
// Its blocks are then shaped so that it is read in long pieces.
func (p *product) depth() int {
	limit := usualDepth
	switch {
	case p.k <= usualDepth/4:
	case p.n <= thinSide && p.a.colStride == 1:
		limit = 4 * usualDepth
	case p.n <= thinSide:
		limit = min(max(2*blockEntries/p.m, usualDepth/4), usualDepth)
	case p.m <= thinSide && p.b.colStride == 1:
		limit = min(max(blockEntries/p.n, usualDepth/4), usualDepth)
	}
	return span{0, p.k}.evenLength(limit, 1)
}

// compute computes some rows and columns of C.
func (p *product) compute(rows, columns span, w *workspace) {
	depth := p.depth()
	height := rows.evenLength(blockRows, tiles.Rows)
	width := columns.evenLength(max(blockEntries/max(depth, usualDepth/4), tiles.Width()), tiles.Width())
	for i := rows.first; i < rows.end; i += height {
		rowsOfA := rows.piece(i, height)
		for l := 0; l < p.k; l += depth {
			inner := span{0, p.k}.piece(l, depth)
			w.a.cutA(&p.a, rowsOfA, inner)
			for j := columns.first; j < columns.end; j += width {
				if columnsOfB := columns.piece(j, width); !p.isOutside(rowsOfA, columnsOfB) {
					w.b.cutB(&p.b, inner, columnsOfB, rowsOfA.length())
					p.computeBlock(rowsOfA, columnsOfB, inner, w)
				}
			}
		}
	}
}

// computeBlock adds the product of the workspace's blocks of A and B to C.
func (p *product) computeBlock(rows, columns, inner span, w *workspace) {
	height, width, depth := tiles.Rows, tiles.Width(), inner.length()
	for strip, i := 0, rows.first; i < rows.end; strip, i = strip+1, i+height {
		tileRows := rows.piece(i, height)
		if inner.first == 0 {
			p.scaleC(tileRows, columns)
		}
		a, aStep, aRow, rowsAbove := w.a.at(strip)
		for panel, j := 0, columns.first; j < columns.end; panel, j = panel+1, j+width {
			tileColumns := columns.piece(j, width)
			steps := tiles.StepsFor(tileColumns.length())
			b, bStep, _, columnsBefore := w.b.at(panel)

			// A tile always writes a whole rectangle. Where C has no such rectangle,
			// as at its edges, the tile works on a copy of the entries that C has.
			isWhole := tileRows.length() == height && tileColumns.length() == steps*tiles.WidthStep
			switch {
			case isWhole && p.c.colStride == 1 && (p.triangle == blas.All || p.isInside(tileRows, tileColumns)):
				tiles.Outer(steps, depth, p.alpha, a, aRow, aStep, b, bStep, p.c.from(i, j), p.c.rowStride)
			case !p.isOutside(tileRows, tileColumns):
				own := w.tile[rowsAbove*width+columnsBefore:]
				p.copyTile(toTile, own, tileRows, tileColumns)
				tiles.Outer(steps, depth, p.alpha, a, aRow, aStep, b, bStep, w.tile[:], width)
				p.copyTile(toC, own, tileRows, tileColumns)
			}
		}
	}
}

func (p *product) scaleC(rows, columns span) {
	if p.triangle == blas.All && p.c.colStride == 1 && p.c.rowStride == columns.length() { // The rows have no gaps.
		matvec.Scale(p.c.from(rows.first, columns.first), rows.length()*columns.length(), 1, p.beta)
		return
	}
	for i := rows.first; i < rows.end; i++ {
		if wanted := p.wanted(i, columns); wanted.length() > 0 {
			matvec.Scale(p.c.from(i, wanted.first), wanted.length(), p.c.colStride, p.beta)
		}
	}
}

// A direction says which way [product.copyTile] copies.
type direction bool

const toTile, toC direction = true, false

// copyTile copies the wanted entries of a rectangle between C and a tile.
func (p *product) copyTile(d direction, tile []float64, rows, columns span) {
	c, step, width := p.c.data, p.c.colStride, tiles.Width()
	for i := rows.first; i < rows.end; i++ {
		wanted := p.wanted(i, columns)
		row := tile[(i-rows.first)*width+wanted.first-columns.first:][:wanted.length()]
		at := i*p.c.rowStride + wanted.first*step
		switch {
		case step != 1 || len(row) < cacheLine: // Swapping serves for both directions.
			for j := range row {
				row[j], c[at] = c[at], row[j]
				at += step
			}
		case d == toTile:
			copy(row, c[at:])
		default:
			copy(c[at:], row)
		}
	}
}
