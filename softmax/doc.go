// Package softmax is a second, short ladder: the gradient of softmax regression,
// which is logistic regression for any number of classes.
//
// With K classes, the weights are a K×(m+1) matrix W, one class a row and the
// intercept first. P is the softmax of each row of XWᵀ, and Y has a single 1 in each
// row, at that sample's class. The loss is the mean cross-entropy, and its gradient is
//
//	∇J = (1/n) (P − Y)ᵀX
//
// The slices w and dst hold such a matrix row by row.
//
// The first ladder does four operations with each number of X, and ends at the speed
// of memory. This one does 4K, and ends at the speed of arithmetic. Its rungs are
// [Loops], [Partial], [Matrix], [SIMD] and [Parallel].
package softmax

import "embed"

// Source holds the files of the rungs. Each is named as its rung is, in lower case.
//
//go:embed loops.go partial.go matrix.go simd.go parallel.go
var Source embed.FS
