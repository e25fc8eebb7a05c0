package train

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A scaling gives each feature a mean of 0 and a standard deviation of 1. Its
// slices have an entry for each column of X, and leave the ones as they are.
type scaling struct {
	mean, deviation []float64
	constant        []bool // A constant feature becomes all zeros.
}

func newScaling(x *mat.Dense) scaling {
	n, columns := x.Dims()
	s := scaling{
		mean:      make([]float64, columns),
		deviation: make([]float64, columns),
		constant:  make([]bool, columns),
	}

	// Working from the first row keeps the digits of a column like 1e9 ± 1, and
	// gives a constant column a spread of exactly 0.
	first := x.RawRowView(0)
	spread := make([]float64, columns)
	for i := range n {
		for j, value := range x.RawRowView(i) {
			s.mean[j] += value - first[j]
			spread[j] = max(spread[j], math.Abs(value-first[j]))
		}
	}
	floats.AddScaledTo(s.mean, first, 1/float64(n), s.mean)
	for j := range spread {
		if spread[j] == 0 {
			s.constant[j] = j > 0
			spread[j] = 1
		}
	}

	// Dividing by the spread first keeps the squares from overflow and underflow.
	for i := range n {
		for j, value := range x.RawRowView(i) {
			d := (value - s.mean[j]) / spread[j]
			s.deviation[j] += d * d
		}
	}
	for j, squares := range s.deviation {
		s.deviation[j] = cmp.Or(spread[j]*math.Sqrt(squares/float64(n)), 1)
	}
	s.mean[0] = 0
	return s
}

func (s scaling) apply(value float64, j int) float64 { return (value - s.mean[j]) / s.deviation[j] }

// unscaleWeights turns weights for the scaled features into weights for the original features.
func (s scaling) unscaleWeights(w []float64) []float64 {
	original := floats.DivTo(make([]float64, len(w)), w, s.deviation)
	original[0] -= floats.Dot(original, s.mean)
	return original
}

// scaleWeights undoes unscaleWeights.
func (s scaling) scaleWeights(original []float64) []float64 {
	w := slices.Clone(original)
	floats.Mul(w, s.deviation)
	w[0] += floats.Dot(original, s.mean)
	return w
}

// scaledFeatures shows X scaled and without its ones, and copies nothing.
type scaledFeatures struct {
	x *mat.Dense
	scaling
}

func (f scaledFeatures) Dims() (n, m int) {
	n, columns := f.x.Dims()
	return n, columns - 1
}

func (f scaledFeatures) At(i, j int) float64 { return f.apply(f.x.At(i, j+1), j+1) }
func (f scaledFeatures) T() mat.Matrix       { return mat.Transpose{Matrix: f} }
