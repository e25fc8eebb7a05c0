package solutions

import (
	"runtime"
	"sync"
)

// Cores gives each goroutine one unbroken part of a, so no two fetch the same cache
// lines. Each adds into a local variable, which needs no lock. The entries of sums
// share a cache line, so adding into them directly would be false sharing. Writing
// each of them once costs nothing.
func Cores(a []float64) float64 {
	workers := runtime.GOMAXPROCS(0)
	sums := make([]float64, workers)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			sum := 0.0
			for _, value := range a[worker*len(a)/workers : (worker+1)*len(a)/workers] {
				sum += value * value
			}
			sums[worker] = sum
		})
	}
	group.Wait()

	total := 0.0
	for _, sum := range sums { // A fixed order gives the same bits every time.
		total += sum
	}
	return total
}
