package train

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
)

// withRidge returns the gradient of J(w) + (l2/2)·‖w‖², given that of J. This is the
// penalty of ridge regression. The intercept, w[0], is left out of the norm.
func withRidge(g vecgrad.Gradient, l2 float64) vecgrad.Gradient {
	if l2 == 0 {
		return g
	}
	return ridgeGradient{g, l2}
}

type ridgeGradient struct {
	vecgrad.Gradient
	l2 float64
}

func (r ridgeGradient) Grad(dst, w []float64) {
	r.Gradient.Grad(dst, w)
	floats.AddScaled(dst[1:], r.l2, w[1:])
}

// objective returns what the trainer minimizes: the loss plus the ridge penalty.
func (t *Trainer) objective(w []float64) float64 {
	if t.L2 == 0 {
		return t.problem.Loss(w)
	}
	return t.problem.Loss(w) + t.L2/2*floats.Dot(w[1:], w[1:])
}
