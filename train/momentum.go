package train

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
)

// A method is [Descend], or something that can stand in for it.
type method func(g vecgrad.Gradient, w []float64, rate float64, steps int) (lastGrad []float64)

// withMomentum returns Nesterov's method for weights that start at zero. Each
// step looks ahead in the direction of the previous step, and the momentum grows with every step.
// A step that goes uphill resets it: this is the adaptive restart of O'Donoghue and Candès.
//
// Where plain descent needs k steps, this needs about √k.
func withMomentum(size int) method {
	lookahead := make([]float64, size)
	grad := make([]float64, size)
	move := make([]float64, size)
	sinceRestart := 0.0
	return func(g vecgrad.Gradient, w []float64, rate float64, steps int) []float64 {
		for range steps {
			g.Grad(grad, lookahead)
			floats.AddScaled(lookahead, -rate, grad)
			floats.SubTo(move, lookahead, w)
			copy(w, lookahead)
			if floats.Dot(grad, move) > 0 {
				sinceRestart = 0
				continue
			}
			floats.AddScaled(lookahead, sinceRestart/(sinceRestart+3), move)
			sinceRestart++
		}
		return grad
	}
}
