package bench

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats/scalar"
)

// defaultTolerance is how far an output may be from the first contender's, as a
// fraction of the largest entry, when the lineup has no Check.
const defaultTolerance = 1e-9

// A checker judges the outputs of one visit.
type checker struct {
	custom func(dst []float64) (float64, error) // This is the lineup's Check, or nil.

	// Without a Check, the first output is the standard for all later ones.
	first     []float64
	firstName string
}

// check returns how far got is from exact, or NaN if that is unknown.
func (c *checker) check(name string, got []float64) (deviation float64, err error) {
	if c.custom != nil {
		return c.custom(got)
	}
	if j := slices.IndexFunc(got, math.IsNaN); j >= 0 {
		return 0, fmt.Errorf("entry %d is NaN or was not overwritten", j)
	}
	if c.first == nil {
		c.first, c.firstName = slices.Clone(got), name
	}

	largest := 0.0
	for _, want := range c.first {
		if !math.IsInf(want, 0) {
			largest = max(largest, math.Abs(want))
		}
	}
	for j, want := range c.first {
		if !scalar.EqualWithinAbs(got[j], want, defaultTolerance*largest) {
			return 0, fmt.Errorf("entry %d is %v, but %s gives %v", j, got[j], c.firstName, want)
		}
	}
	return math.NaN(), nil
}
