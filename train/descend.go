// Package train fits a model with any Gradient.
//
// [Descend] is the textbook's method, batch gradient descent. A [Trainer] adds what it
// takes to reach the optimum of real data, and to know when it has. It factors its
// Hessians with gonum, which is quicker with simdblas behind it.
package train

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
)

// Descend takes steps of w ← w − rate·∇J(w), in place. It returns the last
// gradient that it used.
func Descend(g vecgrad.Gradient, w []float64, rate float64, steps int) []float64 {
	grad := make([]float64, len(w))
	for range steps {
		g.Grad(grad, w)
		floats.AddScaled(w, -rate, grad)
	}
	return grad
}
