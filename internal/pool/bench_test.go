package pool

import (
	"fmt"
	"sync"
	"testing"
)

// BenchmarkHalves does a job of n steps in two halves: one after the other, with a
// new goroutine for the second, and with a pool.
func BenchmarkHalves(b *testing.B) {
	for _, n := range []int{1000, 10_000, 100_000, 1_000_000} {
		var results [2]struct {
			value float64
			_     falseSharingPad
		}
		half := func(_, i int, _ []float64) {
			value := 1.0
			for range n / 2 {
				value += 0.1
			}
			results[i].value = value
		}
		var second sync.WaitGroup
		p := New(2, 2, half)

		for _, way := range []struct {
			name string
			run  func()
		}{
			{"alone", func() {
				half(0, 0, nil)
				half(0, 1, nil)
			}},
			{"goroutine", func() {
				second.Go(func() { half(1, 1, nil) })
				half(0, 0, nil)
				second.Wait()
			}},
			{"pool", func() { p.Run(nil) }},
		} {
			b.Run(fmt.Sprintf("impl=%s/n=%d", way.name, n), func(b *testing.B) {
				for b.Loop() {
					way.run()
				}
			})
		}
	}
}
