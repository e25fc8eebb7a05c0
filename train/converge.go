package train

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// These tolerances say how near each weight must be to its optimum, relative to its value.
const (
	stopTolerance      = 1e-10 // A run stops by itself when it is this near.
	convergedTolerance = 1e-7  // A run that has used all its steps has converged if it is this near.
)

// isWithin reports whether every weight is within tolerance of the optimum, or as
// near as rounding lets it come. A small gradient does not show that, as the loss
// may be nearly flat. The step that Newton's method would take does.
func (d *descent) isWithin(tolerance float64) bool {
	// The distance to the optimum is at least gradient/curvature, which is cheap to check.
	gradientScale := d.curvature*floats.Norm(d.w, 2) + math.Sqrt(d.curvature)*d.targetSize()
	slope := floats.Norm(d.grad, 2) / gradientScale
	switch {
	case slope > tolerance:
		return false
	case d.redundant == nil:
		// There are too many columns for a Hessian, so the gradient must be as small as rounding error.
		return d.hasOptimum && slope < 1e-14
	case !d.hasOptimum && d.separates(d.w):
		return false
	}

	d.g.Grad(d.grad, d.w)
	step, minCurvature := d.newtonStep(d.w, d.grad)
	size := floats.Norm(d.standardized(d.w), 1) + d.targetSize()
	rounding := size * min(1e-15/minCurvature, 1e-8) // This is the rounding error in a scaled weight.

	// A huge intercept can be right to many digits and still spoil the fit, so the
	// step must also predict almost no gain in the loss.
	spread := stat.PopStdDev(d.problem.Y(), nil)
	if minCurvature == 0 || math.Sqrt(math.Abs(floats.Dot(d.grad, step))) > 10*(tolerance*spread+rounding) {
		return false
	}

	// Unscaling adds every weight's rounding error to the intercept.
	roundingError := make([]float64, len(step))
	for j, deviation := range d.scaling.deviation {
		roundingError[j] += rounding / deviation
		roundingError[0] += rounding * math.Abs(d.scaling.mean[j]) / deviation
	}
	w := d.finalWeights(d.w)
	for j, change := range d.inOriginalUnits(step) {
		if !(math.Abs(change) <= tolerance*math.Abs(w[j])+roundingError[j]) {
			return false
		}
	}
	return true
}

// newtonStep returns −H⁻¹·grad at w, and roughly the least curvature there.
func (d *descent) newtonStep(w, grad []float64) (step []float64, minCurvature float64) {
	step = floats.ScaleTo(make([]float64, len(w)), -1, grad)

	h := d.hessian(d.problem.Model(), d.standardized(w))
	interceptStep := step[0]
	for j := range step {
		penalty := d.L2
		deviation := d.scaling.deviation[j]
		if d.NoScale {
			// The step is computed for scaled features, and is unscaled at the end.
			step[j] = (step[j] - d.scaling.mean[j]*interceptStep) / deviation
			penalty = penalty / deviation / deviation
		}
		if j == 0 {
			penalty = 0
		}
		h.SetSym(j, j, h.At(j, j)+penalty+1e-14) // The 1e-14 prevents a division by 0 in a flat direction.
	}

	minCurvature = 1
	factorize(h, func(j int, pivot float64, _ []float64, _ cholesky) bool {
		if d.L2 == 0 && d.redundant[j] {
			return false
		}
		minCurvature = min(minCurvature, max(pivot, 0))
		return true
	}).solve(step)

	if d.NoScale {
		step = d.scaling.unscaleWeights(step)
	}
	return step, minCurvature
}
