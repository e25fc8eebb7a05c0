package train

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
)

// greatestCurvature returns the largest eigenvalue of the Hessian at zero, which
// for both models is the largest anywhere. It finds it by the power method, and
// gets the Hessian times v from how the gradient changes along v.
func (t *Trainer) greatestCurvature(g vecgrad.Gradient, gradAtZero []float64) (curvature float64) {
	// A move of this length changes z by little, but by far more than rounding.
	rowLength := math.Sqrt(float64(len(gradAtZero)))
	if t.NoScale {
		rowLength = math.Hypot(floats.Norm(t.scaling.mean, 2), floats.Norm(t.scaling.deviation, 2))
	}
	length := 1e-3 * t.targetSize() / rowLength

	random := rand.New(rand.NewPCG(1, 1))
	v := make([]float64, len(gradAtZero))
	change := make([]float64, len(gradAtZero))
	for j := range change {
		change[j] = random.NormFloat64()
	}
	for range 30 {
		floats.ScaleTo(v, length/floats.Norm(change, 2), change)
		g.Grad(change, v)
		floats.Sub(change, gradAtZero)
		curvature = floats.Norm(change, 2) / length
	}
	return curvature
}

// targetSize returns the largest |y|, or 1 if all are 0.
func (t *Trainer) targetSize() float64 { return cmp.Or(floats.Norm(t.problem.Y(), math.Inf(1)), 1) }

// safeRate returns about 1/curvature. Plain descent is stable up to twice that.
// The rate is a little smaller because the power method underestimates the curvature.
func (d *descent) safeRate() float64 { return 0.95 / d.curvature }

// suggestedRate is safeRate rounded down to one digit.
func (d *descent) suggestedRate() float64 {
	unit := math.Pow10(int(math.Floor(math.Log10(d.safeRate()))))
	return math.Floor(d.safeRate()/unit) * unit
}

// isClimbing reports whether too large a rate has left the objective worse than
// at the start or, for a quadratic loss, still rising. A quadratic loss that rises never falls again.
func (d *descent) isClimbing() bool {
	if d.steps == 0 || d.rate*d.curvature <= 2 {
		return false
	}
	now := d.objective(d.w)
	if !(now <= d.objective(make([]float64, len(d.w)))) {
		return true
	}
	next := slices.Clone(d.w)
	Descend(d.g, next, d.rate, 1)
	return !isClassifier(d.problem.Model()) && d.objective(next) > now
}

func (d *descent) divergence() error {
	return fmt.Errorf("%w: at a rate of %g its steps overshoot, and the loss grows. "+
		"Try --rate %.1g, or leave --rate out", ErrDiverged, d.rate, d.suggestedRate())
}
