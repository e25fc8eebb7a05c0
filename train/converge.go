package train

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
)

// These tolerances say how near each weight must be to its optimum, relative to its value.
const (
	stopTolerance      = 1e-10 // A run stops by itself when it is this near.
	convergedTolerance = 1e-7  // A run that can get no nearer has converged if it is this near.
)

// isNear reports whether v is within tolerance of the optimum, given the next step. A small
// gradient alone does not show that, as the loss may be nearly flat. A small Newton step does.
func (s *solver) isNear(step []float64, tolerance float64) bool {
	if s.hasHessian() {
		return s.isSmall(step, tolerance)
	}
	// The distance is at most the gradient over the least curvature. The steps so far may
	// have missed the flattest direction, so this allows for a flatter one.
	flattest := 1e-3
	if s.r != nil { // R has accounted for the directions that the features make flat.
		flattest = 0.1
	}
	size := floats.Norm(s.v, math.Inf(1)) + 1e-3*s.targetSize
	slope := floats.Norm(s.solveR(blas.NoTrans, s.u.Gradient), 2)
	return slope <= max(tolerance, 1e-8)*size*min(s.minCurvature, flattest)
}

// isSmall reports whether a change in v moves no weight by more than tolerance, or than rounding does.
func (s *solver) isSmall(change []float64, tolerance float64) bool {
	size := floats.Norm(s.v, 1) + s.targetSize
	farthest := 1.0 // The rung works on columns that are up to so many standard deviations from 0.
	for j, mean := range s.scaling.mean {
		farthest = max(farthest, math.Abs(mean)*s.scaling.factor[j])
	}
	rounding := size * min(1e-15*farthest/s.minCurvature, 1e-8)

	// A huge intercept can be right to many digits and still spoil the fit, so the
	// change must be small beside the standardized weights too.
	if !(floats.Norm(change, math.Inf(1)) <= tolerance*size+rounding) {
		return false
	}
	w := s.inGivenUnits(s.scaling.unscale(nil, s.v))
	w[0] += s.offset
	for j, moved := range s.inGivenUnits(s.scaling.unscale(nil, change)) {
		allowed := rounding * s.scaling.factor[j]
		if j == 0 { // Unscaling adds every weight's rounding error to the intercept.
			for k, factor := range s.scaling.factor {
				allowed += rounding * math.Abs(s.scaling.mean[k]+s.shift[k]) * factor
			}
		}
		if math.Abs(moved) > tolerance*math.Abs(w[j])+allowed {
			return false
		}
	}
	return true
}
