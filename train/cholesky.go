package train

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A cholesky is the lower triangle L of a Cholesky factorization, H = L·Lᵀ. Unlike
// gonum's, it can skip columns of H. The rows and columns of L for those are zero.
type cholesky [][]float64

// factorize returns the Cholesky factor of h. It calls keep for each column j, and skips the column if keep
// returns false. The pivot is the part of H[j][j] that the earlier columns do not explain, and row is row j of L.
func factorize(h *mat.SymDense, keep func(j int, pivot float64, row []float64, l cholesky) bool) cholesky {
	var l cholesky
	for j := range h.SymmetricDim() {
		row := make([]float64, j+1)
		for k, above := range l {
			if above[k] > 0 {
				row[k] = (h.At(k, j) - floats.Dot(above[:k], row[:k])) / above[k]
			}
		}
		pivot := h.At(j, j) - floats.Dot(row, row)
		if keep(j, pivot, row[:j], l) && pivot > 0 {
			row[j] = math.Sqrt(pivot)
		} else {
			clear(row)
		}
		l = append(l, row)
	}
	return l
}

// solve overwrites b with H⁻¹b, which is 0 for the skipped columns.
func (l cholesky) solve(b []float64) []float64 {
	for j, row := range l {
		b[j] -= floats.Dot(row[:j], b[:j])
		if row[j] > 0 {
			b[j] /= row[j]
		}
	}
	return l.solveTransposed(b)
}

// solveTransposed overwrites b with L⁻ᵀb.
func (l cholesky) solveTransposed(b []float64) []float64 {
	for j, row := range slices.Backward(l) {
		if row[j] == 0 {
			b[j] = 0
			continue
		}
		b[j] /= row[j]
		floats.AddScaled(b[:j], -b[j], row[:j])
	}
	return b
}
