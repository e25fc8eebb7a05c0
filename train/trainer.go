package train

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/memory"
)

// Options says how to train. The zero value finds the optimum of ordinary data.
type Options struct {
	// Rate, if set, asks for the plain update w ← w − Rate·∇J. By default the rate
	// is derived from the data, and the steps have momentum.
	Rate float64

	// Steps, if set, is the exact number of steps. Not converging is then no error.
	Steps *int

	// NoScale trains on the features as they are, without standardizing them.
	NoScale bool

	// L2 adds the penalty (L2/2)·‖w‖² on the weights being optimized, except the intercept.
	L2 float64

	// Names holds the names of the features, for messages.
	Names []string

	// Progress, if set, is called from time to time during the descent.
	Progress func(step, limit int)
}

// These errors are the ways in which [Trainer.Fit] can fail. Test for them with [errors.Is].
var (
	ErrDiverged     = errors.New("the descent diverged")
	ErrSeparable    = errors.New("there is no finite optimum")
	ErrNotConverged = errors.New("the descent did not converge")
)

// A Trainer has studied a problem, and can fit it with any rung.
type Trainer struct {
	Options

	// Notes names the features that are constant or depend linearly on others.
	Notes []string

	original *vecgrad.Problem // This is the problem as it was given.
	problem  *vecgrad.Problem // This is the problem that is trained, usually with scaled features.
	scaling  scaling
	offset   float64 // This was subtracted from every target.

	redundant []bool // This marks the redundant columns. It is nil if there are too many to check.
}

// New returns a Trainer for p.
func New(p *vecgrad.Problem, options Options) (*Trainer, error) {
	_, columns := p.X().Dims()
	switch {
	case !(options.Rate >= 0 && options.Rate <= math.MaxFloat64):
		return nil, errors.New("the rate must be a finite number above 0")
	case !(options.L2 >= 0 && options.L2 <= math.MaxFloat64):
		return nil, errors.New("the L2 penalty must be a finite number, 0 or more")
	case options.Steps != nil && *options.Steps < 0:
		return nil, errors.New("the number of steps cannot be negative")
	case options.Names != nil && len(options.Names) != columns-1:
		return nil, fmt.Errorf("there are %d names for %d features", len(options.Names), columns-1)
	}

	if err := memory.Check(peakBytes(p, options)); err != nil {
		return nil, fmt.Errorf("training %w", err)
	}

	t := &Trainer{Options: options, original: p, problem: p, scaling: newScaling(p.X())}
	var err error
	if !options.NoScale {
		// Centring keeps the digits of targets like 1e12 ± 1. But it moves the start,
		// and the textbook's update begins at zero.
		y := slices.Clone(p.Y())
		if !isClassifier(p.Model()) && options.Rate == 0 {
			t.offset = stat.Mean(y, nil)
			floats.AddConst(-t.offset, y)
		}
		t.problem, err = vecgrad.NewProblem(p.Model(), scaledFeatures{p.X(), t.scaling}, y)
	}
	if err != nil || math.IsInf(t.problem.Loss(make([]float64, columns)), 0) {
		return nil, errTooLarge
	}
	t.findRedundant()
	return t, nil
}

// peakBytes returns about the most memory that training on p holds at once.
func peakBytes(p *vecgrad.Problem, options Options) float64 {
	const (
		vectorsOfN = 6   // These are the targets, their copies and the residuals.
		vectorsOfM = 128 // Most of these are the weights that History keeps.
		hessians   = 3
	)
	n, columns := p.X().Dims()
	copies := 3.0 // X is held as it was given, scaled, and packed by a rung.
	if options.NoScale {
		copies--
	}
	values := (copies*float64(columns)+vectorsOfN)*float64(n) + vectorsOfM*float64(columns)
	if columns <= maxHessianColumns {
		values += hessians * float64(columns*columns)
	}
	return 8 * values
}

var errTooLarge = errors.New("the data is too large or too small to compute with: change its units")

// name returns the name of column j of X.
func (t *Trainer) name(j int) string {
	if t.Names == nil {
		return fmt.Sprintf("feature %d", j)
	}
	return t.Names[j-1]
}

// standardized returns the weights being optimized as weights for scaled features.
func (t *Trainer) standardized(w []float64) []float64 {
	if t.NoScale {
		return t.scaling.scaleWeights(w)
	}
	return slices.Clone(w)
}

// inOriginalUnits converts the weights being optimized, or a change in them, to the original features' units.
func (t *Trainer) inOriginalUnits(w []float64) []float64 {
	if t.NoScale {
		return slices.Clone(w)
	}
	return t.scaling.unscaleWeights(w)
}

// finalWeights returns the weights that predict the targets as they were given.
func (t *Trainer) finalWeights(w []float64) []float64 {
	final := t.inOriginalUnits(w)
	final[0] += t.offset
	return final
}
