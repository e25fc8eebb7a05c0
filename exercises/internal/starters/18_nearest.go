package starters

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Nearest sets dst[i] to the number of the row of centres that is nearest to row i of x.
//
// Your turn: you need to know which distance is least, and not what it is. Leave
// out all that does not change the order, and a product of two matrices remains.
func Nearest(dst []int, x, centres *mat.Dense) {
	count, _ := centres.Dims()
	for i := range dst {
		least := math.Inf(1)
		for c := range count {
			distance := floats.Distance(x.RawRowView(i), centres.RawRowView(c), 2)
			if distance < least {
				least = distance
				dst[i] = c
			}
		}
	}
}
