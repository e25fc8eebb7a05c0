// Package vector has two functions that Go's simd package lacks, for the exercises.
// It is empty unless Go 1.27 builds it with GOEXPERIMENT=simd.
package vector
