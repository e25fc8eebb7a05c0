package solutions

import "gonum.org/v1/gonum/mat"

// Blocks transposes one small square at a time. A cache line holds eight neighbours
// of a row. A walk down a whole column uses one of them, and the line has left the
// nearest cache before the next column wants it. A square touches few lines on both
// sides, so they stay until all their numbers have been used.
//
// The best side and the best order of the inner loops depend on the CPU, so try
// several. The checker's rows are 4 KiB apart, which is the hard case: a cache has
// room for only a few lines at such distances. That limit is called associativity.
func Blocks(dst, x *mat.Dense) {
	const side = 8
	n, m := x.Dims()
	from, to := x.RawMatrix(), dst.RawMatrix()
	for top := 0; top < n; top += side {
		for left := 0; left < m; left += side {
			for j := left; j < min(left+side, m); j++ {
				for i := top; i < min(top+side, n); i++ {
					to.Data[j*to.Stride+i] = from.Data[i*from.Stride+j]
				}
			}
		}
	}
}
