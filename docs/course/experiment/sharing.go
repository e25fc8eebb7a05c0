package main

import (
	"runtime"
	"slices"
	"sync"
	"time"

	"example.com/vecgrad/bench"
)

// sharing is chapter 7's experiment. It runs one listing with the goroutines' sums
// next to each other, and then far enough apart to be in different cache lines.
func sharing() bench.Race {
	race := bench.Race{Name: "Sharing", Budget: 8 * time.Second, Sizes: bench.Sizes(1_000_000)}
	race.Prepare = func(size bench.Size) (bench.Lineup, error) {
		a := slices.Repeat([]float64{0.25}, size.N)
		cores := runtime.GOMAXPROCS(0)
		return bench.Lineup{Contenders: []bench.Contender{
			bench.Value("one_core", func() float64 { return sumApart(a, 1, 1) }),
			bench.Value("neighbours", func() float64 { return sumApart(a, cores, 1) }),
			bench.Value("apart", func() float64 { return sumApart(a, cores, 32) }),
		}}, nil
	}
	return race
}

func sumApart(a []float64, workers, gap int) (total float64) {
	sums := make([]float64, workers*gap)
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() {
			for _, x := range a[worker*len(a)/workers : (worker+1)*len(a)/workers] {
				sums[worker*gap] += x
			}
		})
	}
	group.Wait()
	for _, sum := range sums {
		total += sum
	}
	return total
}
