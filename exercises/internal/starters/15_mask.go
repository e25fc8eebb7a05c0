//go:build goexperiment.simd && go1.27

package starters

// Mask sets dst[i] to g[i] where z[i] is positive, and to a tenth of g[i] elsewhere.
// A neural network does this to pass a gradient back through a "leaky ReLU".
//
// Your turn: import "simd", and replace the branch with a mask.
func Mask(dst, z, g []float64) {
	for i := range dst {
		if z[i] > 0 {
			dst[i] = g[i]
		} else {
			dst[i] = 0.1 * g[i]
		}
	}
}
