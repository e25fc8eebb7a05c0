package simdblas

import (
	"sync"

	"example.com/vecgrad/internal/kernel"
)

// This file packs blocks of A and B: it copies them into the order in which the
// tiles read them. The copy costs one pass, and every later pass is then quicker.

// A workspace holds the copies that one goroutine makes.
type workspace struct {
	a, b buffer
	tile [maxTileEntries]float64
}

const maxTileEntries = 8 * 24

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// A buffer is memory that grows to the most that has been asked of it.
type buffer []float64

func (b *buffer) take(length int) []float64 {
	if len(*b) < length {
		*b = kernel.Allocate(length)
	}
	return (*b)[:length]
}

// panels is a block that is cut into narrow panels, each some columns wide. For A
// they are the columns of Aᵀ, so the same code serves both matrices.
type panels struct {
	whole  matrix // This is the first panel, if it has the full width.
	next   int    // Each whole panel begins this far after the one before.
	count  int    // This is the number of whole panels.
	narrow matrix // This is what is left, with zeros to fill it.

	current matrix
}

// at returns the i-th panel. That stays valid until the next call.
func (p *panels) at(i int) *matrix {
	if i == p.count {
		return &p.narrow
	}
	p.current = matrix{p.whole.data[i*p.next:], p.whole.rowStride, p.whole.colStride}
	return &p.current
}

// panelsOfB returns a depth×columns block of B, for use with some rows of A. A tile
// loads whole vectors from B, so it can read B in place only if its rows have no
// gaps. That is worth it if the block is small or is used only a few times.
func (w *workspace) panelsOfB(b matrix, depth, columns, rowsOfA int) panels {
	const smallBlock = 4096
	inPlace := b.colStride == 1 && (depth*b.rowStride <= smallBlock || rowsOfA <= 2*tiles.Rows)
	return cut(&w.b, b, depth, columns, tiles.Width(), inPlace)
}

// stripsOfA returns a rows×depth block of A, as the panels of its transpose. A tile
// loads single numbers from A, so it can read any A in place. But a large transposed
// one would use only a part of each cache line.
func (w *workspace) stripsOfA(a matrix, rows, depth int) panels {
	const smallBlock = 4096
	inPlace := a.colStride == 1 || depth*a.colStride <= smallBlock
	return cut(&w.a, a.transposed(), depth, rows, tiles.Rows, inPlace)
}

// cut cuts a depth×columns block into panels. It packs them unless they are to be
// read in place. It always packs a last one that is narrow, since a tile would
// otherwise read past the end of the matrix.
func cut(memory *buffer, block matrix, depth, columns, width int, inPlace bool) panels {
	p := panels{whole: block, next: width * block.colStride, count: columns / width}
	left := columns - p.count*width
	packed := memory.take(depth * width)
	if !inPlace {
		packed = memory.take((p.count + 1) * depth * width)
		p.whole, p.next = matrix{packed, width, 1}, depth*width
		pack(packed, block, depth, p.count, width)
		packed = packed[p.count*p.next:]
	}
	if left > 0 {
		p.narrow = matrix{packed, width, 1}
		packNarrow(packed, block.from(0, p.count*width), depth, left, width)
	}
	return p
}

// quad is how many numbers are moved together. Every width is a multiple of it.
const quad = 4

// pack copies count panels of the given width, one after the other. It reads the
// block in the order of its memory.
func pack(dst []float64, block matrix, depth, count, width int) {
	if block.colStride != 1 {
		for panel := range count {
			for j := 0; j < width; j += quad {
				transposeFour(dst[panel*depth*width+j:], width, block.from(0, panel*width+j), depth)
			}
		}
		return
	}
	for l := range depth {
		row := block.data[l*block.rowStride:]
		for panel := range count {
			to, from := dst[(panel*depth+l)*width:][:width], row[panel*width:][:width]
			for j := 0; j+quad <= width; j += quad {
				t, f := (*[quad]float64)(to[j:]), (*[quad]float64)(from[j:])
				t[0], t[1], t[2], t[3] = f[0], f[1], f[2], f[3]
			}
		}
	}
}

// transposeFour copies four columns that each lie in one piece into rows of dst.
func transposeFour(dst []float64, width int, columns matrix, depth int) {
	column := func(j int) []float64 { return columns.data[j*columns.colStride:][:depth] }
	a, b, c, d := column(0), column(1), column(2), column(3)
	for l := range a {
		to := (*[quad]float64)(dst[l*width:])
		to[0], to[1], to[2], to[3] = a[l], b[l], c[l], d[l]
	}
}

// packNarrow copies a panel that has fewer columns than the width, and zeros the rest.
func packNarrow(dst []float64, panel matrix, depth, columns, width int) {
	clear(dst[:depth*width])
	for j := range columns {
		column := panel.data[j*panel.colStride:]
		for l := range depth {
			dst[l*width+j] = column[l*panel.rowStride]
		}
	}
}
