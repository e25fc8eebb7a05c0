package simdblas

import (
	"sync"

	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/matvec"
)

// This file packs blocks of A and B: it copies them into the order in which the
// tiles read them. The copy costs one pass, and every later pass is then quicker.

// A workspace holds the copies that one goroutine makes.
type workspace struct {
	a, b  panels
	tile  [maxTileEntries]float64
	spare []float64

	// Other goroutines read a product that is shared, so it cannot stay on the caller's stack.
	shared         sharedProduct
	sharedVector   matvec.Sharer
	sharedTriangle triangular
}

const maxTileEntries = 8 * 24

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// release lets go of the caller's matrices, and keeps the memory for another product.
func (w *workspace) release() {
	w.a.whole.data, w.a.last.data, w.b.whole.data, w.b.last.data = nil, nil, nil, nil
	w.shared, w.sharedTriangle = sharedProduct{}, triangular{}
	workspaces.Put(w)
}

// spareMatrix returns a matrix with old numbers in it, which lasts until the next call.
func (w *workspace) spareMatrix(rows, columns int) matrix {
	if len(w.spare) < rows*columns {
		w.spare = kernel.Allocate(rows * columns)
	}
	return matrix{w.spare, columns, 1}
}

// panels is a block that is cut into narrow panels, each a few columns wide. For A
// they are the columns of Aᵀ, so the same code serves both matrices.
type panels struct {
	width int
	count int    // This many panels have the full width.
	whole matrix // This is the first of them.
	next  int    // Each begins this far after the one before.

	// The last panel has the columns that are left. To fill its tile it has zeros after
	// them, or it overlaps the panel before it by some columns.
	last    matrix
	overlap int

	memory []float64
}

// at returns the i-th panel and its strides, and how many of its first columns are not its own.
func (p *panels) at(i int) (data []float64, rowStride, colStride, overlap int) {
	if i == p.count {
		return p.last.data, p.last.rowStride, p.last.colStride, p.overlap
	}
	return p.whole.data[i*p.next:], p.whole.rowStride, p.whole.colStride, 0
}

// smallBlock is a number of entries that fits in L1, however it is laid out.
const smallBlock = 4096

// cutB takes a block of B, for use with some rows of A. A tile loads whole vectors
// from B, so it can read B in place only if its rows have no gaps. That is worth it
// if the block is small, or is used only once.
func (p *panels) cutB(b *matrix, rows, columns span, rowsOfA int) {
	p.whole.set(b.from(rows.first, columns.first), b.rowStride, b.colStride)
	inPlace := b.colStride == 1 && (rows.length()*b.rowStride <= smallBlock || rowsOfA <= tiles.Rows)
	p.cut(rows.length(), columns.length(), tiles.Width(), inPlace)
}

// cutA takes a block of A. A tile loads single numbers from A, so it can read any A
// in place. But of a large transposed one it would use only a part of each cache line.
func (p *panels) cutA(a *matrix, rows, columns span) {
	p.whole.set(a.from(rows.first, columns.first), a.colStride, a.rowStride)
	inPlace := a.colStride == 1 || columns.length()*a.colStride <= smallBlock
	p.cut(columns.length(), rows.length(), tiles.Rows, inPlace)
}

// cut cuts the depth×columns block in p.whole into panels. It packs them unless they
// are to be read in place. A tile must not read past the end of the matrix, so a last
// panel that is narrow begins early, or is packed too.
func (p *panels) cut(depth, columns, width int, inPlace bool) {
	// With this gap the panels do not lie a multiple of 4 KiB apart, where cache
	// associativity would let L1 hold only a few of them.
	const gap = 8
	length := depth*width + gap

	p.width, p.count = width, columns/width
	packed := 1
	if !inPlace {
		packed += p.count
	}
	if len(p.memory) < packed*length {
		p.memory = kernel.Allocate(packed * length)
	}

	first := p.count * width
	p.overlap = tiles.StepsFor(columns-first)*tiles.WidthStep - (columns - first)
	switch {
	case first == columns:
	case inPlace && p.overlap <= first:
		p.last.set(p.whole.from(0, first-p.overlap), p.whole.rowStride, p.whole.colStride)
	default:
		p.last.set(p.memory[:length], width, 1)
		p.overlap = 0
		packNarrow(p.last.data, width, &p.whole, depth, span{first, columns})
	}
	p.next = width * p.whole.colStride
	if !inPlace && p.count > 0 {
		p.pack(p.memory[length:], depth, length)
		p.whole.set(p.memory[length:], width, 1)
		p.next = length
	}
}

// pack copies the whole panels to dst, each the given length after the one before.
func (p *panels) pack(dst []float64, depth, length int) {
	block := &p.whole
	if block.colStride == 1 {
		tiles.Spread(dst, length, p.width, block.data, depth, p.count*p.width, block.rowStride)
		return
	}
	for panel := range p.count {
		copyTransposed(dst[panel*length:], p.width, block.from(0, panel*p.width), block.colStride, p.width, depth)
	}
}

// transposeFour copies four columns, which each lie in one piece, into rows of dst.
func transposeFour(dst []float64, width int, src []float64, colStride, depth int) {
	a, b, c, d := src[:depth], src[colStride:][:depth], src[2*colStride:][:depth], src[3*colStride:][:depth]
	at := 0
	for l := range a {
		row := dst[at : at+4 : at+4]
		row[0], row[1], row[2], row[3] = a[l], b[l], c[l], d[l]
		at += width
	}
}

// copyTransposed sets dst to the transpose of a matrix with the given rows and columns.
func copyTransposed(dst []float64, dstStride int, src []float64, srcStride, rows, columns int) {
	i := 0
	for ; i+4 <= rows; i += 4 {
		transposeFour(dst[i:], dstStride, src[i*srcStride:], srcStride, columns)
	}
	for ; i < rows; i++ {
		for j, value := range src[i*srcStride:][:columns] {
			dst[j*dstStride+i] = value
		}
	}
}

// packNarrow copies a panel that has fewer columns than the width, and zeros the rest.
func packNarrow(dst []float64, width int, block *matrix, depth int, columns span) {
	clear(dst)
	step := block.rowStride
	for j := range columns.length() {
		column, from := block.from(0, columns.first+j), 0
		for to := j; to < depth*width; to += width {
			dst[to] = column[from]
			from += step
		}
	}
}
