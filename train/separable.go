package train

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad/internal/format"
)

// The logistic loss has no minimum if some direction lowers the loss of some
// samples and raises that of none: the weights could go that way for ever.

const ridgeAdvice = "so the weights would grow without end. Pass --l2 0.01 to keep them finite"

// checkSeparation returns an error if the classes are separable, wholly or in part.
// It does nothing once a finite optimum is known to exist.
func (d *descent) checkSeparation() error {
	// The check costs as much as many steps, and most runs end before it is needed.
	if d.hasOptimum || d.steps < 64 {
		return nil
	}
	if d.separates(d.w) {
		return errWhollySeparable
	}
	if d.redundant == nil || d.triedNewton || d.steps < max(256, 20*len(d.w)) {
		return nil
	}
	d.triedNewton = true

	// Newton's method runs on a copy of w. It either converges or soon finds a separating direction.
	w := slices.Clone(d.w)
	grad := make([]float64, len(d.w))
	for range 60 {
		d.g.Grad(grad, w)
		step, _ := d.newtonStep(w, grad)
		margins := d.margins(step)
		largest := floats.Norm(margins, math.Inf(1))
		switch {
		case d.separates(w) || slices.Min(margins) > 1e-4*largest:
			return errWhollySeparable
		case largest < 1e-4:
			d.hasOptimum = true
			return nil
		case slices.Min(margins) > -1e-12*largest:
			certainRows := floats.Count(func(margin float64) bool { return margin > 1e-4*largest }, margins)
			return fmt.Errorf("%w: the classes are partly separable. "+
				"With %s, %s can be classified with certainty at no cost to the others, %s",
				ErrSeparable, d.list(involved(d.standardized(step))), format.Plural(certainRows, "row"), ridgeAdvice)
		}
		w = d.lineSearch(w, step)
	}
	return nil
}

var errWhollySeparable = fmt.Errorf("%w: the classes are separable. "+
	"Some weights classify every row correctly and larger ones do better still, %s", ErrSeparable, ridgeAdvice)

// lineSearch returns w moved by step. It halves the step until the loss does not rise (backtracking).
func (t *Trainer) lineSearch(w, step []float64) []float64 {
	current := t.objective(w)
	moved := make([]float64, len(w))
	for fraction := 1.0; fraction > 1e-9; fraction /= 2 {
		if t.objective(floats.AddScaledTo(moved, w, fraction, step)) <= current*(1+1e-12) {
			return moved
		}
	}
	return w
}

// margins returns x·w for each sample, with a minus for those of label 0.
func (t *Trainer) margins(w []float64) []float64 {
	margins := make([]float64, len(t.problem.Y()))
	for i, y := range t.problem.Y() {
		margins[i] = (2*y - 1) * floats.Dot(t.problem.X().RawRowView(i), w)
	}
	return margins
}

// separates reports whether w classifies every sample correctly.
func (t *Trainer) separates(w []float64) bool {
	for i, y := range t.problem.Y() {
		if (2*y-1)*floats.Dot(t.problem.X().RawRowView(i), w) <= 1e-9 {
			return false
		}
	}
	return true
}
