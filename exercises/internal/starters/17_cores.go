package starters

import (
	"runtime"
	"sync"
)

// Cores returns the sum of the squares of a.
//
// Your turn: this uses every core, and is far slower than a plain loop. Keep the
// goroutines, and make them pay. The checker also looks for data races.
func Cores(a []float64) float64 {
	workers := runtime.GOMAXPROCS(0)
	sum := 0.0
	var lock sync.Mutex
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < len(a); i += workers {
				lock.Lock()
				sum += a[i] * a[i]
				lock.Unlock()
			}
		})
	}
	group.Wait()
	return sum
}
