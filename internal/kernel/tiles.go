package kernel

// Tiles is the small routines from which products of matrices are built, in one
// instruction set. Each keeps its sums in registers while it runs.
type Tiles struct {
	// An outer tile has Rows rows. Its width is WidthStep, which is the same
	// number, or two or three times that.
	Rows, WidthStep int

	lanes           int
	outer           [3]outerRoutine
	dots, scaledSum rowsRoutine

	spreadNarrow, spreadWide spreadRoutine
}

// Tiles returns the tiles of s, or nil for [PlainGo]. It panics if s is not [Available].
func (s InstructionSet) Tiles() *Tiles { return s.code().tiles }

// Width returns the number of columns in the widest outer tile.
func (t *Tiles) Width() int { return len(t.outer) * t.WidthStep }

// StepsFor returns the width, in steps, of the narrowest outer tile with enough columns.
func (t *Tiles) StepsFor(columns int) int {
	steps := 1
	for steps*t.WidthStep < columns {
		steps++
	}
	return steps
}

// An outerRoutine equals this loop, for the rows i and the columns j of its tile:
//
//	sum := 0.0
//	for p := range aEnd / aStep {
//		sum += a[i*aRow+p*aStep] * b[p*bStep+j]
//	}
//	c[i*cRow+j] += alpha * sum
type outerRoutine func(c []float64, cRow int, a []float64, aRow, aStep, aEnd int, b []float64, bStep int, alpha float64)

// Outer adds alpha·AB to a tile of C that is the given number of steps wide. A has
// the tile's rows and depth columns, with entry (i, p) at a[i*aRow+p*aStep]. The
// rows of B are bStep apart, and those of C are cRow apart.
//
// It is not inlined, so that the garbage collector can stop a loop that calls it.
//
//go:noinline
func (t *Tiles) Outer(steps, depth int, alpha float64,
	a []float64, aRow, aStep int, b []float64, bStep int, c []float64, cRow int,
) {
	// The assembly checks no bounds, so the last entry of each matrix is checked here.
	lastColumn := steps*t.WidthStep - 1
	_ = a[(t.Rows-1)*aRow+(depth-1)*aStep]
	_ = b[(depth-1)*bStep+lastColumn]
	_ = c[(t.Rows-1)*cRow+lastColumn]
	t.outer[steps-1](c, cRow, a, aRow, aStep, depth*aStep, b, bStep, alpha)
}

// A spreadRoutine equals this loop, for each row i that begins in src:
//
//	for j := range columns {
//		dst[j/width*panel+i*width+j%width] = src[i*srcRow+j]
//	}
type spreadRoutine func(dst []float64, panel int, src []float64, srcRow, columns int)

// Spread copies a block into panels of the given width, which begin panel apart in
// dst. The width is WidthStep or [Tiles.Width], and the columns are a multiple of it.
// The block's rows are srcRow apart.
//
//go:noinline
func (t *Tiles) Spread(dst []float64, panel, width int, src []float64, rows, columns, srcRow int) {
	_ = src[(rows-1)*srcRow+columns-1]
	_ = dst[(columns/width-1)*panel+rows*width-1]
	run := t.spreadWide
	if width == t.WidthStep {
		run = t.spreadNarrow
	}
	run(dst, panel, src[:(rows-1)*srcRow+1], srcRow, columns)
}

// A rowsRoutine takes rows of a from four streams, which are aStream apart. One
// vector runs along the rows. The other runs across them, and its streams are
// acrossStream apart. The length of across tells how many rows a stream has.
//
// With row = a[s*aStream+i*aRow:] and k = s*acrossStream + i*acrossStep, for each
// stream s, each of its rows i and each of the columns j, the two routines equal:
//
//	across[k] += alpha * row[j] * along[j]   // dots
//	along[j] += alpha * row[j] * across[k]   // scaledSum
//
// The counts lines and vectors are the columns, rounded down to whole cache lines
// and to whole vectors.
type rowsRoutine func(along []float64, lines, vectors, columns int, a []float64, aStream, aRow int,
	across []float64, acrossStream, acrossStep int, alpha float64)

// RowsAtOnce is how many rows [Tiles.AddDots] and [Tiles.AddScaledRows] take at a
// time. Their number of rows must be a multiple of it.
const RowsAtOnce = streams

// AddDots adds alpha·Ax to y. A has the given rows, aRow apart, and len(x) columns.
// The entries of y are yStep apart.
func (t *Tiles) AddDots(y []float64, yStep int, alpha float64, a []float64, rows, aRow int, x []float64) {
	t.sweepRows(t.dots, x, a, rows, aRow, y, yStep, alpha)
}

// AddScaledRows adds alpha·Aᵀx to y. A has the given rows, aRow apart, and len(y)
// columns. The entries of x are xStep apart.
func (t *Tiles) AddScaledRows(y []float64, alpha float64, a []float64, rows, aRow int, x []float64, xStep int) {
	t.sweepRows(t.scaledSum, y, a, rows, aRow, x, xStep, alpha)
}

// sweepRows cuts the rows into four streams, so that each is read in the order of
// memory. Four neighbouring rows would often share a page, and the CPU would then
// fail to fetch them ahead of time.
func (t *Tiles) sweepRows(run rowsRoutine, along, a []float64, rows, aRow int,
	across []float64, step int, alpha float64,
) {
	// The assembly checks no bounds, so the last entries are checked here.
	_ = a[(rows-1)*aRow+len(along)-1]
	_ = across[(rows-1)*step]

	const maxColumns = 1 << 13 // This much of the vector stays in the cache.
	perStream := rows / streams
	for j := 0; j < len(along); j += maxColumns {
		part := along[j:min(j+maxColumns, len(along))]
		rowsPerCall := perStream
		if rows*len(part) > valuesPerCall {
			rowsPerCall = valuesPerCall / streams / len(part)
		}
		for i := 0; i < perStream; i += rowsPerCall {
			last := min(i+rowsPerCall, perStream) - 1
			firstStream := across[i*step : last*step+1]
			t.callRows(run, part, a[i*aRow+j:], perStream*aRow, aRow, firstStream, perStream*step, step, alpha)
		}
	}
}

// callRows is not inlined, so that the garbage collector can stop a loop that calls it.
//
//go:noinline
func (t *Tiles) callRows(run rowsRoutine, along, a []float64, aStream, aRow int,
	across []float64, acrossStream, acrossStep int, alpha float64,
) {
	columns := len(along)
	lines, vectors := columns&^(lineLength-1), columns&^(t.lanes-1)
	run(along, lines, vectors, columns, a, aStream, aRow, across, acrossStream, acrossStep, alpha)
}
