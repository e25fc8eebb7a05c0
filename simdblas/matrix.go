package simdblas

import "gonum.org/v1/gonum/blas"

// A matrix is a view of memory, with entry (i, j) at data[i*rowStride+j*colStride].
// One of its strides is 1. Transposing it moves nothing.
type matrix struct {
	data                 []float64
	rowStride, colStride int
}

// view returns the rows×columns matrix that BLAS describes by a transpose flag and
// a stride. It also reports whether those are valid, and whether data holds it all.
func view(t blas.Transpose, rows, columns int, data []float64, stride int) (m matrix, ok bool) {
	switch t {
	case blas.NoTrans:
		return matrix{data, stride, 1}, stride >= columns && len(data) >= (rows-1)*stride+columns
	case blas.Trans, blas.ConjTrans:
		return matrix{data, 1, stride}, stride >= rows && len(data) >= (columns-1)*stride+rows
	}
	return matrix{}, false
}

func (m matrix) transposed() matrix { return matrix{m.data, m.colStride, m.rowStride} }

// from returns the part of m that begins at row i and column j.
func (m matrix) from(i, j int) matrix {
	m.data = m.data[i*m.rowStride+j*m.colStride:]
	return m
}

// A span is the whole numbers from first up to, but not including, end.
type span struct{ first, end int }

func (s span) length() int { return s.end - s.first }

// piece returns the part of s that begins at first, and is at most length long.
func (s span) piece(first, length int) span { return span{first, min(first+length, s.end)} }

// evenLength returns the length that cuts s into the fewest pieces of at most the
// limit, and leaves no piece much shorter than the rest. It is a multiple of unit.
func (s span) evenLength(limit, unit int) int {
	if s.length() <= limit {
		return s.length()
	}
	return roundUp(ceilDiv(s.length(), ceilDiv(s.length(), limit)), unit)
}

func ceilDiv(a, b int) int    { return (a + b - 1) / b }
func roundUp(a, unit int) int { return ceilDiv(a, unit) * unit }

// scale multiplies count entries of y, which are step apart, by beta. As BLAS
// requires, a beta of 0 also clears a NaN.
func scale(y []float64, count, step int, beta float64) {
	switch {
	case beta == 1:
	case beta == 0 && step == 1:
		clear(y[:count])
	case beta == 0:
		for i := range count {
			y[i*step] = 0
		}
	default:
		for i := range count {
			y[i*step] *= beta
		}
	}
}
