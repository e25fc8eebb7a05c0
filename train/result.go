package train

import (
	"fmt"
	"math"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/vecgrad"
)

// A Result is a fitted model.
type Result struct {
	Weights   []float64 // Weights has the intercept first, and is in the units of the original data.
	Loss      float64   // Loss does not include the L2 penalty.
	Steps     int       // Steps is the number of steps taken.
	Rate      float64   // Rate is the learning rate that was used.
	Converged bool      // Converged reports whether each weight is within a relative 1e-7 of its optimum.

	Setup   time.Duration // Setup is the time taken to make the Gradient.
	Descent time.Duration // Descent is the time taken by the steps.

	trainer *Trainer
	w       []float64 // These are the weights as they were optimized, before unscaling.
	trace   []snapshot
}

type snapshot struct {
	step    int
	elapsed time.Duration
	w       []float64
}

func (d *descent) result(converged bool, setup time.Duration) *Result {
	return &Result{
		Weights:   d.finalWeights(d.w),
		Loss:      d.problem.Loss(d.w),
		Steps:     d.steps,
		Rate:      d.rate,
		Converged: converged,
		Setup:     setup,
		Descent:   d.elapsed,
		trainer:   d.Trainer,
		w:         d.w,
		trace:     d.trace,
	}
}

// Problem returns the problem that was fitted, as it was given.
func (r *Result) Problem() *vecgrad.Problem { return r.trainer.original }

// Predict returns the prediction for one sample's features: a value, or the
// probability of label 1. It panics if their number is wrong.
func (r *Result) Predict(features []float64) float64 {
	if len(features) != len(r.Weights)-1 {
		panic(fmt.Sprintf("train: got %d features, want %d", len(features), len(r.Weights)-1))
	}
	return r.Problem().Model().Predict(r.Weights[0] + floats.Dot(features, r.Weights[1:]))
}

// Score says how well the weights fit the data that they were trained on. For a
// linear model it is R², and for a logistic one the fraction classified correctly.
func (r *Result) Score() float64 {
	p := r.trainer.problem
	if !isClassifier(p.Model()) {
		return 1 - r.Loss/stat.PopVariance(p.Y(), nil)
	}
	right := 0
	for i, y := range p.Y() {
		isPositive := floats.Dot(p.X().RawRowView(i), r.w) >= 0
		if isPositive == (y == 1) {
			right++
		}
	}
	return float64(right) / float64(len(p.Y()))
}

// Distance returns how far the weights of two fits by one Trainer are apart, as a
// fraction of the largest, with the features scaled.
func (r *Result) Distance(other *Result) float64 {
	ours := r.trainer.standardized(r.w)
	theirs := r.trainer.standardized(other.w)
	largest := max(floats.Norm(ours, math.Inf(1)), 1e-15*r.trainer.targetSize())
	return floats.Distance(ours, theirs, math.Inf(1)) / largest
}

// A Moment is the state of a descent after some of its steps.
type Moment struct {
	Step    int
	Elapsed time.Duration
	Loss    float64
}

// History returns moments of the descent, closer together at its start. It works
// out their losses only now, so that they did not slow the descent.
func (r *Result) History() []Moment {
	history := make([]Moment, len(r.trace))
	for i, s := range r.trace {
		history[i] = Moment{s.step, s.elapsed, r.trainer.problem.Loss(s.w)}
	}
	return history
}
