package simdblas

import (
	"gonum.org/v1/gonum/blas"

	"example.com/vecgrad/internal/kernel"
)

// Up to maxTinyEntries in A, two plain loops are quicker than any call. From there
// to minTileEntries, gonum's routine finishes before the tiles are set up.
const maxTinyEntries, minTileEntries = 6, 320

// Shorter rows than this go mostly one number at a time, and gonum does them better.
const minDotLength = 8

// Dgemv computes y = alpha·A·x + beta·y, or the same with Aᵀ, as gonum's does. It
// uses one core.
func (impl Implementation) Dgemv(tA blas.Transpose, m, n int, alpha float64, a []float64, lda int,
	x []float64, incX int, beta float64, y []float64, incY int,
) {
	inputs, outputs := n, m
	if tA != blas.NoTrans {
		inputs, outputs = m, n
		if incY == 1 && 0 < n && n < len(y) {
			y = y[:n] // Without its assembly, gonum would clear all of a longer y.
		}
	}
	isTiny := m*n <= maxTinyEntries
	isOurs := (isTiny || m*n >= minTileEntries) && tiles != nil && alpha != 0 && m > 0 && n > 0 &&
		isTranspose(tA) && fits(m, n, a, lda) && fits(inputs, 1, x, incX) && fits(outputs, 1, y, incY)
	fillsTile := isOurs && !isTiny && m >= kernel.RowsAtOnce

	// The tiles load whole vectors along the rows, so that vector must have no gaps.
	switch {
	case isOurs && isTiny:
		rowStride, colStride := lda, 1
		if tA != blas.NoTrans {
			rowStride, colStride = 1, lda
		}
		for i := range outputs {
			sum := 0.0
			for j := range inputs {
				sum += a[i*rowStride+j*colStride] * x[j*incX]
			}
			update(&y[i*incY], alpha*sum, beta)
		}
	case fillsTile && tA == blas.NoTrans && incX == 1 && n >= minDotLength:
		impl.dots(m, alpha, a, lda, x[:n], beta, y, incY)
	case fillsTile && tA != blas.NoTrans && incY == 1:
		impl.scaledRows(m, alpha, a, lda, x, incX, beta, y)
	default: // gonum panics if an argument is wrong.
		impl.Implementation.Dgemv(tA, m, n, alpha, a, lda, x, incX, beta, y, incY)
	}
}

// dots computes y = alpha·A·x + beta·y. gonum takes the last rows, which do not fill a tile.
func (impl Implementation) dots(m int, alpha float64, a []float64, lda int,
	x []float64, beta float64, y []float64, incY int,
) {
	rows := m - m%kernel.RowsAtOnce
	scale(y, rows, incY, beta)
	tiles.AddDots(y, incY, alpha, a, rows, lda, x)
	if rows < m {
		a, y = a[rows*lda:], y[rows*incY:]
		impl.Implementation.Dgemv(blas.NoTrans, m-rows, len(x), alpha, a, lda, x, 1, beta, y, incY)
	}
}

// scaledRows computes y = alpha·Aᵀ·x + beta·y. gonum takes the last rows, as in dots.
func (impl Implementation) scaledRows(m int, alpha float64, a []float64, lda int,
	x []float64, incX int, beta float64, y []float64,
) {
	rows := m - m%kernel.RowsAtOnce
	scale(y, len(y), 1, beta)
	tiles.AddScaledRows(y, alpha, a, rows, lda, x, incX)
	if rows < m {
		a, x = a[rows*lda:], x[rows*incX:]
		impl.Implementation.Dgemv(blas.Trans, m-rows, len(y), alpha, a, lda, x, incX, 1, y, 1)
	}
}
