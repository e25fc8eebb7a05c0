package yours

// Chains returns the sum of a.
//
// Your turn: every addition here waits for the one before it. Make it faster in
// plain Go, on one core and with no library. The length of a may be anything.
func Chains(a []float64) float64 {
	sum := 0.0
	for _, value := range a {
		sum += value
	}
	return sum
}
