package verify

// Tolerance is the error that an entry may have, as a fraction of its size, when
// its sums are short. For longer sums, see [Bound].
const Tolerance = 1e-13

// Bound returns the error that an entry of a gradient may have, as a fraction of
// its size, with n samples and m features. It holds for any order of adding.
//
// Each operation rounds its result by at most u = 2⁻⁵³ of it. A term goes through
// at most m+1 roundings in its score and n−1 in the sum over samples. Sixteen more
// cover the sigmoid, the residual, the product and the scaling. After k roundings
// the error is at most k·u/(1 − k·u). The bound is never below [Tolerance].
func Bound(n, m int) float64 {
	const (
		u              = 0x1p-53
		otherRoundings = 16
	)
	k := float64(n) + float64(m) + otherRoundings
	return max(k*u/(1-k*u), Tolerance)
}
