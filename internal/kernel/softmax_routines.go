package kernel

import "math"

// softmaxRoutines is what [Softmax] is built from, in one instruction set.
type softmaxRoutines struct {
	outerRows     [3][2]outerRowRoutine // These are for 2, 3 and 4 rows, each with tiles of 2 and 3 steps.
	innerRows     [2]innerRowRoutine    // These are for 2 and 3 rows.
	probabilities probabilitiesRoutine

	widthStep int // widthStep is the columns in one step of an outer tile's width.
	innerArea int // innerArea is how many values of B an inner tile reads at a time.
}

// An outerRowRoutine does what an [outerRoutine] does, for tile after tile until it has
// covered the columns. In each step of a tile it prefetches from ahead, and moves on
// in that by aheadStep.
type outerRowRoutine func(c []float64, cRow int, a []float64, aRow, aStep, aEnd int,
	b []float64, bStep int, alpha float64, columns int, ahead []float64, aheadStep int)

// An innerRowRoutine equals [plainRows.addDots], and prefetches as an [outerRowRoutine]
// does. It rounds the depth up to whole vectors, and the columns up to 4 or 8.
type innerRowRoutine func(c []float64, cRow int, a []float64, aRow, depth int,
	b []float64, bRow, columns int, ahead []float64, aheadStep int)

// A probabilitiesRoutine equals [plainProbabilities]. It rounds the columns up to three whole vectors.
type probabilitiesRoutine func(z []float64, zRow, columns int)

var plainSoftmax = softmaxRoutines{
	outerRows: [3][2]outerRowRoutine{
		{plainRows(2).add, plainRows(2).add},
		{plainRows(3).add, plainRows(3).add},
		{plainRows(4).add, plainRows(4).add},
	},
	innerRows:     [2]innerRowRoutine{plainRows(2).addDots, plainRows(3).addDots},
	probabilities: plainProbabilities, widthStep: 4, innerArea: 16,
}

// plainRows is a number of rows, whose methods are the routines for that many.
type plainRows int

func (rows plainRows) add(c []float64, cRow int, a []float64, aRow, aStep, aEnd int,
	b []float64, bStep int, alpha float64, columns int, _ []float64, _ int,
) {
	// A tile has two rows and four columns. An odd last row is its own partner.
	for i := 0; i < int(rows); i += 2 {
		partner := min(i+1, int(rows)-1)
		for j := 0; j < columns; j += 4 {
			upper, lower := plainTile(a[i*aRow:][:aEnd-aStep+1], a[partner*aRow:], aStep, b[j:], bStep)
			upper = upper.scaled(alpha).plus(quadAt(c[i*cRow+j:]))
			lower = lower.scaled(alpha).plus(quadAt(c[partner*cRow+j:]))
			upper.store(c[i*cRow+j:])
			lower.store(c[partner*cRow+j:])
		}
	}
}

func plainTile(a0, a1 []float64, aStep int, b []float64, bStep int) (upper, lower quad) {
	a1 = a1[:len(a0)]
	for p, at := 0, 0; p < len(a0); p, at = p+aStep, at+bStep {
		row := quadAt(b[at : at+4 : at+4])
		upper, lower = upper.plus(row.scaled(a0[p])), lower.plus(row.scaled(a1[p]))
	}
	return upper, lower
}

func (p quad) store(dst []float64) { dst[0], dst[1], dst[2], dst[3] = p.a, p.b, p.c, p.d }

// addDots adds the dot product of row i of A and row j of B to entry (i, j) of C.
func (rows plainRows) addDots(c []float64, cRow int, a []float64, aRow, depth int,
	b []float64, bRow, columns int, _ []float64, _ int,
) {
	for j := 0; j < columns; j += 4 {
		b0, b1 := b[j*bRow:][:depth], b[(j+1)*bRow:][:depth]
		b2, b3 := b[(j+2)*bRow:][:depth], b[(j+3)*bRow:][:depth]
		for i := range int(rows) {
			sums := quadAt(c[i*cRow+j:])
			for p, entry := range a[i*aRow:][:depth] {
				sums = sums.plus(quad{b0[p], b1[p], b2[p], b3[p]}.scaled(entry))
			}
			sums.store(c[i*cRow+j:])
		}
	}
}

// plainProbabilities replaces each of the first columns of z with its softmax.
func plainProbabilities(z []float64, zRow, columns int) {
	for j := range columns {
		largest, total := z[j], 0.0
		for at := j; at < len(z); at += zRow {
			largest = max(largest, z[at])
		}
		for at := j; at < len(z); at += zRow {
			z[at] = math.Exp(z[at] - largest)
			total += z[at]
		}
		for at := j; at < len(z); at += zRow {
			z[at] /= total
		}
	}
}
