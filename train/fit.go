package train

import (
	"fmt"
	"math"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/format"
)

// A descent is one run of Fit.
type descent struct {
	*Trainer
	g         vecgrad.Gradient
	method    method
	rate      float64
	curvature float64 // This is the greatest curvature of the objective in any direction.

	w, grad         []float64
	initialGradNorm float64 // This is the length of the gradient at w = 0.
	steps           int
	elapsed         time.Duration
	trace           []snapshot

	hasOptimum  bool // hasOptimum is true once a finite optimum is known to exist.
	triedNewton bool // triedNewton is true once Newton's method has looked for the optimum.
}

// Fit descends from zero, with the gradient that newGradient makes, such as a
// rung's New. If the weights cannot be trusted, it returns an error instead: see
// [ErrDiverged], [ErrSeparable] and [ErrNotConverged].
func (t *Trainer) Fit(newGradient func(*vecgrad.Problem) vecgrad.Gradient) (*Result, error) {
	start := cpu.Now()
	g := withRidge(newGradient(t.problem), t.L2)
	setup := cpu.Now() - start

	d, err := t.newDescent(g)
	if err != nil {
		return nil, err
	}
	converged, err := d.run()
	if err != nil {
		return nil, err
	}
	result := d.result(converged, setup)
	if slices.ContainsFunc(result.Weights, func(w float64) bool { return !isFinite(w) }) {
		return nil, errTooLarge
	}
	return result, nil
}

func (t *Trainer) newDescent(g vecgrad.Gradient) (*descent, error) {
	columns := len(t.scaling.mean)
	d := &descent{
		Trainer: t,
		g:       g,
		method:  Descend,
		rate:    t.Rate,
		w:       make([]float64, columns),
		grad:    make([]float64, columns),
	}
	g.Grad(d.grad, d.w)
	d.initialGradNorm = floats.Norm(d.grad, 2)
	d.curvature = t.greatestCurvature(g, d.grad)
	if !isFinite(d.initialGradNorm) || !isFinite(d.curvature) || d.curvature == 0 {
		return nil, errTooLarge
	}
	if t.Rate == 0 {
		d.method = withMomentum(columns)
		d.rate = d.safeRate()
	}
	d.hasOptimum = t.L2 > 0 || !isClassifier(t.problem.Model())
	return d, nil
}

func (d *descent) run() (converged bool, err error) {
	limit := d.stepLimit()
	for d.steps < limit {
		// A convergence check costs as much as many steps, so the checks get rarer as the run gets longer.
		if err := d.advanceTo(d.steps+min(d.steps/4+1, limit-d.steps), limit); err != nil {
			return false, err
		}
		if d.Steps != nil {
			continue
		}
		if err := d.checkSeparation(); err != nil {
			return false, err
		}
		if d.isWithin(stopTolerance) {
			return true, nil
		}
	}

	if d.isClimbing() {
		return false, d.divergence()
	}
	d.g.Grad(d.grad, d.w)
	converged = d.isWithin(convergedTolerance)
	if converged || d.Steps != nil {
		return converged, nil
	}
	return false, fmt.Errorf("%w in %s. %s", ErrNotConverged, format.Plural(d.steps, "step"), d.advice())
}

// stepLimit allows a million steps, or on large data as many as take the top rung
// some seconds, but at least ten thousand.
func (d *descent) stepLimit() int {
	if d.Steps != nil {
		return *d.Steps
	}
	return int(min(max(5e10/d.valueCount(), 10_000), 1_000_000))
}

// valueCount returns the number of values in X.
func (t *Trainer) valueCount() float64 { return float64(len(t.problem.X().RawMatrix().Data)) }

// advanceTo takes steps in batches, so that it can show progress and notice divergence.
func (d *descent) advanceTo(end, limit int) error {
	for d.steps < end {
		batch := min(end-d.steps, int(2e7/d.valueCount())+1)
		start := cpu.Now()
		d.grad = d.method(d.g, d.w, d.rate, batch)
		d.steps += batch
		d.elapsed += cpu.Now() - start

		// At a rate that works the gradient does not grow.
		if !(floats.Norm(d.grad, 2) <= 1e6*d.initialGradNorm) || !isFinite(floats.Sum(d.w)) {
			return d.divergence()
		}
		if d.Progress != nil {
			d.Progress(d.steps, limit)
		}
	}
	d.trace = append(d.trace, snapshot{d.steps, d.elapsed, slices.Clone(d.w)})
	return nil
}

func (d *descent) advice() string {
	switch {
	case d.Rate > 2*d.safeRate():
		return fmt.Sprintf("The rate may be too large: try --rate %.1g, or leave it out", d.suggestedRate())
	case d.Rate > 0:
		return "Leave out --rate to let the data set it and to use momentum, or pass --steps to see how far it gets"
	case d.NoScale:
		return "Leave out --no-scale: features of unlike sizes make descent slow"
	case d.redundant == nil && !d.hasOptimum:
		return "With so many features the classes may be separable: pass --l2 0.01"
	}
	return "Some features may nearly depend on others, or have extreme values: pass --l2 0.001 or more, " +
		"or leave some out with --features"
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }
