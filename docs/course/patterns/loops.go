package patterns

// These are the plain inner loops. To keep the race fair, each first makes its
// slices equally long, which lets the compiler remove the bounds checks.

func dot(a, b []float64) (sum float64) {
	b = b[:len(a)]
	for j := range a {
		sum += a[j] * b[j]
	}
	return sum
}

func add(dst, x []float64) {
	x = x[:len(dst)]
	for j := range dst {
		dst[j] += x[j]
	}
}

func addScaled(dst []float64, scale float64, x []float64) {
	x = x[:len(dst)]
	for j := range dst {
		dst[j] += scale * x[j]
	}
}
