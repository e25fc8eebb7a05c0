package kernel

// MultiplyAdds does nothing but multiply and add, as fast as one core can, for some
// microseconds. It returns how many multiply-adds it did. No code that does as many can be faster.
func MultiplyAdds(set InstructionSet) float64 { return set.code().peak(200) }

// plainPeak is the routine peak in plain Go. Its twelve sums do not wait for each other.
func plainPeak(rounds int) float64 {
	const perRound, sums = 192, 12
	var a, b, c quad
	for range rounds * perRound / sums {
		a, b, c = a.scaled(one).plus(ones), b.scaled(one).plus(ones), c.scaled(one).plus(ones)
	}
	return a.plus(b).plus(c).sum()
}

// These are variables, so that the compiler cannot leave out the multiplications.
var (
	one  = 1.0
	ones = quad{1, 1, 1, 1}
)
