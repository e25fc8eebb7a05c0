//go:build goexperiment.simd && go1.27

package main

import (
	"math/rand/v2"
	"simd"
	"slices"
	"time"

	"example.com/vecgrad/bench"
)

func init() { experiments["lanes"] = lanes }

// lanes is chapter 6's experiment. It takes two small loops into vector instructions.
// The loop with a branch also gets its data sorted, which changes nothing but how
// well the CPU can guess that branch.
func lanes() bench.Race {
	const squares, random, sorted = "job=squares", "job=random_signs", "job=sorted_signs"
	race := bench.Race{Name: "Vectors", Budget: 10 * time.Second, Sizes: []bench.Size{
		{N: 1000, Group: squares}, {N: 100_000, Group: random}, {N: 100_000, Group: sorted},
	}}
	race.Prepare = func(size bench.Size) (bench.Lineup, error) {
		source := rand.New(rand.NewPCG(1, 2))
		a := make([]float64, size.N)
		for i := range a {
			a[i] = source.NormFloat64()
		}
		if size.Group == sorted {
			slices.Sort(a)
		}
		on := func(name string, f func([]float64) float64) bench.Contender {
			return bench.Value(name, func() float64 { return f(a) })
		}
		if size.Group == squares {
			return bench.Lineup{Contenders: []bench.Contender{
				on("one_sum", oneSum), on("two_sums", twoSums), on("vector", inLanes),
			}}, nil
		}
		return bench.Lineup{Contenders: []bench.Contender{on("branch", withBranch), on("mask", withMask)}}, nil
	}
	return race
}

func oneSum(a []float64) float64 {
	sum := 0.0
	for _, x := range a {
		sum += x * x
	}
	return sum
}

func twoSums(a []float64) float64 {
	var even, odd float64
	for len(a) >= 2 {
		even += a[0] * a[0]
		odd += a[1] * a[1]
		a = a[2:]
	}
	return even + odd + oneSum(a) // At most one number is left.
}

func inLanes(a []float64) float64 {
	var sums simd.Float64s // Every lane starts at 0.
	for len(a) >= sums.Len() {
		x := simd.LoadFloat64s(a)
		sums = sums.Add(x.Mul(x))
		a = a[sums.Len():]
	}
	return addLanes(sums) + oneSum(a)
}

func addLanes(v simd.Float64s) (sum float64) {
	lanes := make([]float64, v.Len())
	v.Store(lanes)
	for _, lane := range lanes {
		sum += lane
	}
	return sum
}

func withBranch(a []float64) float64 {
	sum := 0.0
	for _, x := range a {
		if x > 0 {
			sum += x * x
		}
	}
	return sum
}

func withMask(a []float64) float64 {
	var sums, zero simd.Float64s
	for len(a) > 0 {
		x, loaded := simd.LoadFloat64sPart(a)
		isPositive := x.Greater(zero)
		sums = sums.Add(x.Mul(x).IfElse(isPositive, zero))
		a = a[loaded:]
	}
	return addLanes(sums)
}
