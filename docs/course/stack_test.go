package course_test

import (
	"math"
	"runtime/debug"
	"testing"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/impl3_matrix"
	"example.com/vecgrad/internal/cpu"
)

// timeBelow returns the best time of f, when it is called the given number of
// frames further down the stack.
//
//go:noinline
func timeBelow(frames int, f func()) time.Duration {
	if frames > 0 {
		return timeBelow(frames-1, f)
	}
	best := time.Duration(math.MaxInt64)
	for range 4 {
		start := cpu.Now()
		f()
		best = min(best, cpu.Now()-start)
	}
	return best
}

// worstPosition tries f at each of many depths of the stack. It returns the time
// at the depth where f does worst against ten frames deeper, and that other time.
func worstPosition(depths int, f func()) (here, deeper time.Duration) {
	if depths == 0 {
		return 1, 1
	}
	here, deeper = worstPosition(depths-1, f)

	// A depth must be the worst several times over, or it may be only noise.
	a, b := time.Duration(math.MaxInt64), time.Duration(math.MaxInt64)
	for range 20 {
		a = min(a, timeBelow(0, f))
		b = min(b, timeBelow(10, f))
		if a*deeper <= here*b {
			return here, deeper
		}
	}
	return a, b
}

// BenchmarkStack shows how much the position of the stack can matter to rung 3.
func BenchmarkStack(b *testing.B) {
	p, w, err := dataset.Synthetic(vecgrad.Logistic, 200, 31, 1)
	if err != nil {
		b.Fatal(err)
	}
	g := impl3_matrix.New(p)
	dst := make([]float64, len(w))
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // A collection could move the stack.

	for i, name := range []string{"worst", "deeper"} {
		b.Run("impl="+name+"/n=200/m=31", func(b *testing.B) {
			var times [2]time.Duration
			for b.Loop() {
				times[0], times[1] = worstPosition(20_000, func() { g.Grad(dst, w) })
			}
			b.ReportMetric(float64(times[i]), "ns/op")
		})
	}
}
