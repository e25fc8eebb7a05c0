package solutions

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Plate makes four changes, in the order in which a profile asks for them.
//
//  1. It makes no list of neighbours. A cell on the edge counts itself as the
//     neighbour that it lacks, which adds no flow.
//  2. It computes each conductivity once, and not in every step.
//  3. It walks along the rows, as slices, with no call to At or Set.
//  4. Two buffers take turns, so a step neither allocates nor copies.
//
// It is plain Go on one core. Vector instructions and more cores are left to you.
func Plate(dst, start *mat.Dense, steps int) {
	n, m := start.Dims()
	conductivity := mat.NewDense(n, m, nil)
	conductivity.Apply(func(i, j int, _ float64) float64 {
		return 0.2 * math.Exp(-math.Hypot(float64(i)/float64(n)-0.5, float64(j)/float64(m)-0.5))
	}, conductivity)

	before, after := mat.DenseCopyOf(start), mat.NewDense(n, m, nil)
	for range steps {
		for i := range n {
			above, below := before.RawRowView(max(i-1, 0)), before.RawRowView(min(i+1, n-1))
			plateRow(after.RawRowView(i), above, before.RawRowView(i), below, conductivity.RawRowView(i))
		}
		before, after = after, before
	}
	dst.Copy(before)
}

func plateRow(dst, above, row, below, conductivity []float64) {
	for j, here := range row {
		left, right := row[max(j-1, 0)], row[min(j+1, len(row)-1)]
		dst[j] = here + conductivity[j]*(above[j]+below[j]+left+right-4*here)
	}
}
