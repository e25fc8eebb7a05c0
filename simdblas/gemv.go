package simdblas

import (
	"gonum.org/v1/gonum/blas"

	"example.com/vecgrad/internal/kernel"
)

// minGemvEntries is the size of A below which setting up the tiles costs more
// than they save.
const minGemvEntries = 96

// Dgemv computes y = alpha·A·x + beta·y, or the same with Aᵀ, as gonum's does. It
// uses one core.
func (impl Implementation) Dgemv(tA blas.Transpose, m, n int, alpha float64, a []float64, lda int,
	x []float64, incX int, beta float64, y []float64, incY int,
) {
	if tA != blas.NoTrans && incY == 1 && 0 < n && n < len(y) {
		y = y[:n] // Without its assembly, gonum would clear all of a longer y.
	}
	// gonum takes what the tiles do not suit, and panics if an argument is wrong.
	if m*n < minGemvEntries || !tilesSuit(tA, m, n, alpha, a, lda, x, incX, y, incY) {
		impl.Implementation.Dgemv(tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
		return
	}

	// gonum also takes the last few rows, which do not fill a tile.
	rows := m - m%kernel.RowsAtOnce
	if tA == blas.NoTrans {
		scale(y, rows, incY, beta)
		tiles.AddDots(y, incY, alpha, a, rows, lda, x[:n])
		if rows < m {
			impl.Implementation.Dgemv(tA, m-rows, n, alpha, a[rows*lda:], lda, x, 1, beta, y[rows*incY:], incY)
		}
		return
	}
	scale(y, n, 1, beta)
	tiles.AddScaledRows(y[:n], alpha, a, rows, lda, x, incX)
	if rows < m {
		impl.Implementation.Dgemv(tA, m-rows, n, alpha, a[rows*lda:], lda, x[rows*incX:], incX, 1, y, 1)
	}
}

// tilesSuit reports whether the arguments of Dgemv are valid and suit the tiles.
// The vector that runs along the rows must have no gaps, to be loaded whole.
func tilesSuit(tA blas.Transpose, m, n int, alpha float64, a []float64, lda int,
	x []float64, incX int, y []float64, incY int,
) bool {
	if _, ok := view(blas.NoTrans, m, n, a, lda); !ok || tiles == nil || m < kernel.RowsAtOnce || alpha == 0 {
		return false
	}
	switch tA {
	case blas.NoTrans:
		return incX == 1 && len(x) >= n && incY > 0 && len(y) > (m-1)*incY
	case blas.Trans, blas.ConjTrans:
		return incY == 1 && len(y) >= n && incX > 0 && len(x) > (m-1)*incX
	}
	return false
}
