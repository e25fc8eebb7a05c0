// Package simdblas gives gonum fast products of float64 matrices, with no cgo. One
// line at the start of a program puts it behind MulVec, Mul and SymOuterK:
//
//	blas64.Use(simdblas.Implementation{})
//
// It replaces the BLAS routines Dgemv, Dgemm and Dsyrk, and takes the rest from
// gonum. It has vector code for AVX2, AVX-512 and NEON. On other CPUs, and with the
// build tag purego, every routine is gonum's.
//
// The routines take the same arguments as gonum's, and panic for the same mistakes.
// They add in another order, so their last bits differ from gonum's. They also
// multiply by every zero, so 0·∞ always gives NaN, where some of gonum's skip it.
//
// Any number of goroutines may call them at once. A large product of two matrices
// uses every core, and has the same bits for any number of cores.
//
// To read the code, begin with gemm.go and then product.go.
package simdblas
