package starters

import "gonum.org/v1/gonum/mat"

// Blocks sets dst to the transpose of x.
//
// Your turn: this reads along the rows and writes down the columns. Swapping the
// loops only moves the trouble from dst to x. Find an order that suits both.
func Blocks(dst, x *mat.Dense) {
	n, m := x.Dims()
	from, to := x.RawMatrix(), dst.RawMatrix()
	for i := range n {
		for j := range m {
			to.Data[j*to.Stride+i] = from.Data[i*from.Stride+j]
		}
	}
}
