package solutions

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Nearest uses |x − c|² = x·x − 2x·c + c·c. The square root keeps the order, and
// x·x is the same for every centre, so both can go. The nearest centre is then the
// one with the largest x·c − c·c/2, and XCᵀ holds every x·c.
//
// As in Distances, large terms cancel if the data lies far from zero. For such
// data, subtract its mean from x and from the centres first.
func Nearest(dst []int, x, centres *mat.Dense) {
	count, _ := centres.Dims()
	halves := make([]float64, count)
	for c := range halves {
		halves[c] = floats.Dot(centres.RawRowView(c), centres.RawRowView(c)) / 2
	}
	var scores mat.Dense
	scores.Mul(x, centres.T())
	for i := range dst {
		row := scores.RawRowView(i)
		floats.Sub(row, halves)
		dst[i] = floats.MaxIdx(row)
	}
}
