package verify

import (
	"math"
	"slices"
)

// diagnose returns the usual mistake that would give got in place of the
// answer, or "" if none would.
func (a Answer) diagnose(got []float64) string {
	if !slices.ContainsFunc(got, func(v float64) bool { return v != 0 }) {
		return "every entry is 0: dst was never written (dst = … does not write into it), " +
			"or 1/n was divided in integers"
	}
	if mistake := a.wrongFactor(got); mistake != "" {
		return mistake
	}
	if a.isGradient {
		if mistake := a.missingIntercept(got); mistake != "" {
			return mistake
		}
	}
	if slices.ContainsFunc(got, math.IsNaN) {
		return "NaN comes from 0/0, from ∞ − ∞ or ∞/∞ after an overflow, or from a dst that is not cleared"
	}
	return ""
}

// wrongFactor describes the usual factor by which got is wrong, or returns "" if none fits.
func (a Answer) wrongFactor(got []float64) string {
	const flipped = "the sign is flipped"
	if a.fits(got, -1) {
		if a.isGradient {
			return flipped + " (the residual is h − y, not y − h)"
		}
		return flipped
	}
	n := float64(max(a.Terms, 1))
	for _, usual := range []struct {
		factor  float64
		mistake string
	}{
		{2, "every entry is too large by a factor of 2"},
		{0.5, "every entry is too small by a factor of 2"},
		{n, "every entry is too large by a factor of n (a sum in place of a mean)"},
		{1 / n, "every entry is too small by a factor of n (divided once too often)"},
		{n / 2, "every entry is too large by a factor of n/2 (the constant 2/n is missing)"},
	} {
		switch {
		case a.fits(got, usual.factor):
			return usual.mistake
		case a.fits(got, -usual.factor):
			return flipped + ", and " + usual.mistake
		}
	}
	return ""
}

// missingIntercept describes how got leaves out the intercept, or returns "" if it does not.
func (a Answer) missingIntercept(got []float64) string {
	switch {
	case a.features().fits(got[1:], 1) && got[0] == 0:
		return "the intercept is missing: entry 0 sums the residuals, as its column of X is all ones"
	case a.features().fits(got, 1):
		return "the intercept is missing: it comes first, so every entry is one place too early"
	case a.withoutIntercept != nil && a.withoutIntercept().features().fits(got[1:], 1) &&
		!a.features().fits(got[1:], 1):
		return "the intercept is missing from z: w[0] was never added"
	}
	return ""
}

// features returns the answer without its first entry, the intercept's.
func (a Answer) features() Answer { return Answer{Want: a.Want[1:], Size: a.Size[1:], Terms: a.Terms} }
