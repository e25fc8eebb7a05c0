//go:build goexperiment.simd && go1.27

package starters

import (
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

// Fused sets dst to the logistic gradient. The data is given as xT, the transpose
// of X: its row j holds feature j of every sample, and its first row is all ones.
//
// Your turn: import "simd", and give each lane a sample of its own. The package
// example.com/vecgrad/exercises/vector has a Sigmoid, and a Sum of the lanes.
func Fused(dst []float64, xT *mat.Dense, y, w []float64) {
	clear(dst)
	for i := range y {
		z := 0.0
		for j := range w {
			z += xT.RawRowView(j)[i] * w[j]
		}
		r := vecgrad.Logistic.Predict(z) - y[i]
		for j := range dst {
			dst[j] += r * xT.RawRowView(j)[i]
		}
	}
	for j := range dst {
		dst[j] /= float64(len(y))
	}
}
