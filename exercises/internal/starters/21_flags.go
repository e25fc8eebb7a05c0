package starters

import "gonum.org/v1/gonum/mat"

// Flags sets dst to XᵀX, for an x in which every value is 0 or 1. Entry (j, k) then counts
// the rows in which the flags j and k are both set.
//
// Your turn: this is one product already, but it spends 64 bits on each flag. Spend one.
func Flags(dst, x *mat.Dense) {
	dst.Mul(x.T(), x)
}
