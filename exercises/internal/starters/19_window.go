package starters

import "gonum.org/v1/gonum/floats"

// Window sets dst[i] to the mean of the k numbers of a that begin at a[i].
// The length of dst is len(a) − k + 1.
//
// Your turn: this already uses a vector operation. Make its time independent of k.
func Window(dst, a []float64, k int) {
	for i := range dst {
		dst[i] = floats.Sum(a[i:i+k]) / float64(k)
	}
}
