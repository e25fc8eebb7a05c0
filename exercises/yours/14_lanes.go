//go:build goexperiment.simd && go1.27

package yours

// Lanes returns the dot product of a and b, which have the same length.
//
// Your turn: import "simd", and work on a whole simd.Float32s at a time. It has
// twice the lanes of a simd.Float64s. Do not forget the tail.
func Lanes(a, b []float32) float32 {
	var sum float32
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}
