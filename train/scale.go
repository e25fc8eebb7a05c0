package train

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

// A scaling standardizes the features: (x − mean)·factor has a mean of 0 and a standard
// deviation of 1. It leaves the ones as they are, and a constant feature has the factor 0.
//
// X itself is never scaled, since that would copy it and give its values more digits.
// The weights are scaled instead, which gives the same scores. This package calls the
// weights of the standardized features v, and those of X's own w.
type scaling struct{ mean, factor []float64 }

func newScaling(x *mat.Dense) scaling {
	n, columns := x.Dims()
	s := scaling{make([]float64, columns), make([]float64, columns)}

	// Working from the first row keeps the digits of a column like 1e9 ± 1, and
	// gives a constant column a spread of exactly 0.
	first, d := x.RawRowView(0), make([]float64, columns)
	spread := make([]float64, columns)
	for i := range n {
		for j, value := range x.RawRowView(i) {
			s.mean[j] += value - first[j]
			spread[j] += math.Abs(value - first[j])
		}
	}
	floats.AddScaledTo(s.mean, first, 1/float64(n), s.mean)

	// Dividing by the spread first keeps the squares from overflow and underflow.
	for j := range spread {
		if spread[j] > 0 {
			s.factor[j] = 1 / spread[j]
		}
	}
	squares := make([]float64, columns)
	for i := range n {
		for j, value := range s.apply(d, x.RawRowView(i)) {
			squares[j] += value * value
		}
	}
	for j := range spread {
		if spread[j] > 0 {
			s.factor[j] /= math.Sqrt(squares[j] / float64(n))
		}
	}
	s.mean[0], s.factor[0] = 0, 1
	return s
}

// noScaling returns the scaling that changes nothing.
func noScaling(columns int) scaling {
	return scaling{make([]float64, columns), slices.Repeat([]float64{1}, columns)}
}

func (s scaling) isFinite() bool { return isFinite(floats.Dot(s.mean, s.factor)) }

// apply sets dst to a row of X, standardized.
func (s scaling) apply(dst, row []float64) []float64 {
	for j, value := range row {
		dst[j] = (value - s.mean[j]) * s.factor[j]
	}
	return dst
}

// unscale sets w to the weights that give the same scores as v. If w is nil, it makes a new slice.
func (s scaling) unscale(w, v []float64) []float64 {
	w = append(w[:0], v...)
	for class := range slices.Chunk(w, len(s.mean)) {
		floats.Mul(class, s.factor)
		class[0] -= floats.Dot(class, s.mean)
	}
	return w
}

// scale undoes unscale.
func (s scaling) scale(w []float64) []float64 {
	v := make([]float64, len(w))
	for i := range v {
		j := i % len(s.mean)
		v[i-j] += w[i] * s.mean[j]
		if s.factor[j] > 0 {
			v[i] += w[i] / s.factor[j]
		}
	}
	return v
}

// An objective is the gradient of what is minimized, with respect to v. That is the loss
// and the penalty of ridge regression.
type objective struct {
	rung vecgrad.Gradient
	scaling
	penalty []float64
	w       []float64

	// Each of normals adds (v·normal)²/2, which is 0 at the optimum. See [Trainer.addFlat].
	normals [][]float64
}

func (o *objective) Grad(dst, v []float64) {
	o.w = o.unscale(o.w, v)
	o.rung.Grad(dst, o.w)
	for first := 0; first < len(v); first += len(o.mean) {
		class := dst[first:][:len(o.mean)]
		for j, slope := range class { // This is the chain rule. It leaves class[0] as it is.
			class[j] = (slope-o.mean[j]*class[0])*o.factor[j] + o.penalty[j]*v[first+j]
		}
		for _, normal := range o.normals {
			floats.AddScaled(class, floats.Dot(normal, v[first:][:len(class)]), normal)
		}
	}
}
