package kernel

import (
	"math"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad/internal/cpu"
)

// NewRows returns an n × columns matrix of zeros that [NewBlocks] can use. The routines
// work on whole tiles, so it has zeros past the end of its rows, and past its last row.
func NewRows(n, columns int) *mat.Dense {
	// Rows that begin at a multiple of 32 bytes load faster. Because of cache associativity,
	// a walk down rows that are a multiple of 512 bytes apart would use little of L1.
	stride := roundUp(columns, 4)
	if stride%64 == 0 {
		stride += lineLength
	}
	var x mat.Dense
	data := Allocate((n+innerColumns)*stride + 2*lineLength)
	x.SetRawMatrix(blas64.General{Rows: n, Cols: columns, Stride: stride, Data: data})
	return &x
}

// Blocks is the data of a softmax problem, and the plan for cutting it up. It never changes.
type Blocks struct {
	*softmaxRoutines
	x                        []float64
	labels                   []int
	columns, stride, classes int

	byColumns []float64 // byColumns is a copy of narrow data, and is nil for other data.

	blockRows int
	paddedRow int // paddedRow is the length of a class's weights, with padding.
	aheadStep int // aheadStep is how many values to prefetch in each step of a tile.

	innerGroups, outerGroups []span  // These are the classes that each kind of tile takes together.
	pieceRows, pieceColumns  int     // The inner tiles take a piece of this size at a time.
	strips                   []strip // The outer tiles take these columns at a time.
}

// A span is count classes or columns, from the first on.
type span struct{ first, count int }

// A strip is some columns, and the width in steps of the outer tiles that cover them.
type strip struct {
	span
	steps int
}

// innerColumns is a multiple of the columns of every inner tile.
const innerColumns = 8

// NewBlocks cuts up x, which must come from [NewRows]. It panics if set is not [Available].
func NewBlocks(x *mat.Dense, labels []int, classes int, set InstructionSet) *Blocks {
	raw := x.RawMatrix()
	b := &Blocks{softmaxRoutines: &set.code().softmax, x: raw.Data, labels: labels}
	b.columns, b.stride, b.classes = raw.Cols, raw.Stride, classes
	b.innerGroups, b.outerGroups = evenSpans(classes, 3), evenSpans(classes, 4)

	// The prefetching is spread over all the steps of both kinds of tile.
	stepsPerValue := float64(len(b.innerGroups))/float64(b.innerArea) +
		float64(len(b.outerGroups))/float64(3*b.widthStep)
	b.aheadStep = min(int(math.Ceil(1/stepsPerValue)), lineLength)

	if b.isNarrow() {
		b.planNarrow()
	} else {
		b.planWide()
	}
	return b
}

// chooseBlockRows lets a block take a small part of L2, and its scores a part of L1. But every
// block must pass over the whole sum, so it has a least size to pay for that.
func (b *Blocks) chooseBlockRows(leastUnits int) {
	const unit = 24 // This is a multiple of the samples that a tile or the probabilities take at a time.
	caches := cpu.CachesOrDefault()
	inL1, inL2 := caches.L1/8, min(caches.L2, 2<<20)/8
	rows := max(min(inL2/8/b.columns, inL1/4/b.classes), leastUnits*unit)
	b.blockRows = min(rows/unit*unit, roundUp(len(b.labels), unit))
}

// planWide cuts a block into pieces and strips that stay in L1 for all the classes.
func (b *Blocks) planWide() {
	b.paddedRow = roundUp(b.columns, b.widthStep)
	b.chooseBlockRows(min(1+b.classes/16, 4))

	const maxDepth = 256
	inL1 := cpu.CachesOrDefault().L1 / 8
	b.pieceColumns = roundUp(evenSpans(b.columns, maxDepth)[0].count, lineLength)
	b.pieceRows = roundUp(evenSpans(b.blockRows, inL1/2/b.pieceColumns+1)[0].count, innerColumns)
	b.cutStrips(inL1 / 2 / b.blockRows)
}

// cutStrips covers the columns with strips of about the given width. Tiles of three
// steps cover what they can, and up to two tiles of two steps the rest.
func (b *Blocks) cutStrips(width int) {
	narrowTiles := [3]int{0, 2, 1}[b.paddedRow/b.widthStep%3]
	wide := b.paddedRow - narrowTiles*2*b.widthStep
	tile := 3 * b.widthStep
	for _, tiles := range evenSpans(wide/tile, max(width/tile, 1)) {
		b.strips = append(b.strips, strip{span{tiles.first * tile, tiles.count * tile}, 3})
	}
	if narrowTiles > 0 {
		b.strips = append(b.strips, strip{span{wide, b.paddedRow - wide}, 2})
	}
}

// evenSpans cuts a length into the fewest spans of at most limit, with the longer ones first.
func evenSpans(length, limit int) []span {
	spans := make([]span, ceilDiv(length, limit))
	first := 0
	for i := range spans {
		spans[i] = span{first, ceilDiv(length-first, len(spans)-i)}
		first += spans[i].count
	}
	return spans
}

// ByClass is a matrix with a row for each class and a column for each of X's. Its
// rows are padded to what the tiles can cover.
type ByClass struct {
	data            []float64
	columns, stride int
}

// NewByClass returns a matrix of zeros, for weights or for a sum.
func (b *Blocks) NewByClass() ByClass {
	return ByClass{Allocate(falseSharingPad + b.classes*b.paddedRow)[falseSharingPad:], b.columns, b.paddedRow}
}

// Row returns one class's entries.
func (m ByClass) Row(class int) []float64 { return m.data[class*m.stride:][:m.columns] }

// Set copies a matrix that is stored row by row, with no padding, into m.
func (m ByClass) Set(values []float64) {
	for class := range len(values) / m.columns {
		copy(m.Row(class), values[class*m.columns:])
	}
}
