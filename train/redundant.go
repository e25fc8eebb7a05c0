package train

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/format"
)

// findRedundant notes the features that add nothing to those before them.
func (t *Trainer) findRedundant() {
	var constants []int
	for j, isConstant := range t.scaling.constant {
		if isConstant {
			constants = append(constants, j)
		}
	}
	if len(constants) == 1 {
		t.Notes = append(t.Notes, t.list(constants)+" is constant, so it tells nothing")
	} else if len(constants) > 1 {
		t.Notes = append(t.Notes, t.list(constants)+" are constant, so they tell nothing")
	}

	columns := len(t.scaling.mean)
	if columns > maxHessianColumns {
		t.Notes = append(t.Notes, fmt.Sprintf("with more than %s features, none were checked for depending on others",
			format.Count(maxHessianColumns-1)))
		return
	}

	const (
		// A feature may be dependent if the earlier ones leave less than this fraction of its variance
		// unexplained. The Gram matrix XᵀX is not precise enough to show a smaller fraction.
		minPivot = 1e-12
		maxNamed = 3
	)
	t.redundant = slices.Clone(t.scaling.constant)
	var dependent []int
	factorize(t.hessian(vecgrad.Linear, nil), func(j int, pivot float64, row []float64, l cholesky) bool {
		if t.redundant[j] || pivot >= minPivot {
			return !t.redundant[j]
		}
		combination := l.solveTransposed(slices.Clone(row))
		t.redundant[j] = t.isCombination(j, combination)
		dependent = append(dependent, j)
		text := "%s is nearly, but not exactly, linearly dependent on %s"
		if t.redundant[j] {
			text = "%s is linearly dependent on %s, so other weights for them would fit as well"
		}
		if len(dependent) <= maxNamed {
			t.Notes = append(t.Notes, fmt.Sprintf(text, t.name(j), t.list(involved(combination))))
		}
		return false
	})
	if len(dependent) > maxNamed {
		t.Notes = append(t.Notes, "also dependent on earlier features, or nearly: "+t.list(dependent[maxNamed:]))
	}
}

// isCombination reports whether, in every row, scaled column j is the given
// combination of the columns before it, apart from rounding error.
func (t *Trainer) isCombination(j int, combination []float64) bool {
	parts := slices.Concat(combination, []float64{-1})
	allowed := 0.0
	for k, part := range parts { // A column with a large mean keeps fewer digits after scaling.
		allowed += math.Abs(part) * (1e-11 + 1e-15*math.Abs(t.scaling.mean[k])/t.scaling.deviation[k])
	}
	for i := range t.original.Y() {
		rest := 0.0
		for k, value := range t.original.X().RawRowView(i)[:j+1] {
			rest += parts[k] * t.scaling.apply(value, k)
		}
		if math.Abs(rest) > allowed {
			return false
		}
	}
	return true
}

// involved returns the features that have a part in a combination of columns.
func involved(combination []float64) (columns []int) {
	largest := floats.Norm(combination, math.Inf(1))
	for j, part := range combination {
		if j > 0 && math.Abs(part) > 1e-5*largest {
			columns = append(columns, j)
		}
	}
	return columns
}

func (t *Trainer) list(columns []int) string {
	const maxListed = 8
	var names []string
	for _, j := range columns[:min(len(columns), maxListed)] {
		names = append(names, t.name(j))
	}
	if len(columns) > maxListed {
		names = append(names, format.Count(len(columns)-maxListed)+" more")
	}
	return format.List(names)
}
