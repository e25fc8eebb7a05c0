package solutions

import "gonum.org/v1/gonum/floats"

// Window makes the prefix sums of a: before[i] is the sum of all that comes before
// a[i]. Any window's sum is then the difference of two of them, so all the windows
// together are one subtraction of a slice from itself, shifted by k. A running sum,
// which adds the number that enters and subtracts the one that leaves, is as good.
//
// Both have a price. The rounding of one huge number stays in every later window.
func Window(dst, a []float64, k int) {
	before := make([]float64, len(a)+1)
	floats.CumSum(before[1:], a)
	floats.SubTo(dst, before[k:], before[:len(dst)])
	floats.Scale(1/float64(k), dst)
}
