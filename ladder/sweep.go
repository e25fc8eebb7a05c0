package ladder

import (
	"slices"

	"example.com/vecgrad/internal/cpu"
)

// A Shape is n samples of m features.
type Shape struct {
	N, M int
	K    int // K is the number of classes for softmax, and else 0.

	// ValueBytes is 1, 2 or 4 for synthetic features with so few digits that they fit in
	// as many bytes. It is 0 for features of full precision.
	ValueBytes int
}

// Bytes returns the size of X with its ones, which is also that of the features
// and y together: the least that a gradient must read.
func (s Shape) Bytes() float64 { return 8 * float64(s.N) * (float64(s.M) + 1) }

// Operations returns the multiplications and additions of a gradient's two products.
func (s Shape) Operations() float64 {
	return 4 * float64(s.N) * (float64(s.M) + 1) * float64(max(s.K, 1))
}

// The standard sweep varies n at UsualM, and m at UsualN. With the ones, a row of
// 31 features is four whole cache lines.
const (
	UsualN = 10_000
	UsualM = 31
)

// standardSweep returns the standard shapes: n in steps of 1, 3, 10; m in doublings; and a
// coarse grid of both. One shape reaches four times the size of the last cache.
// Large shapes take most of a run's time, so there are few of them.
func standardSweep() []Shape {
	alongN := Grid(nil, []int{UsualM})
	return slices.Concat(
		Grid([]int{1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000}, []int{UsualM}),
		alongN[len(alongN)-1:],
		Grid([]int{UsualN}, []int{1, 3, 7, 15, 63, 127, 255, 1023}),
		Grid([]int{1, 10, 100, 1000}, []int{1, 7, 255, 1023}),
		Grid([]int{100_000}, []int{1, 7}),
	)
}

// Grid returns every pair of an n and an m. With no ms it takes UsualM, with no ns
// it takes steps of 1, 2, 5 to well past the caches, and with neither it is the standard sweep.
func Grid(ns, ms []int) []Shape {
	if len(ms) == 0 {
		if len(ns) == 0 {
			return standardSweep()
		}
		ms = []int{UsualM}
	}
	var shapes []Shape
	for _, m := range ms {
		for _, n := range ns {
			shapes = append(shapes, Shape{N: n, M: m})
		}
		if len(ns) == 0 {
			for _, n := range stepsUpTo(100_000_000) {
				if s := (Shape{N: n, M: m}); n == 1 || s.Bytes() <= outOfCache() {
					shapes = append(shapes, s)
				}
			}
		}
	}
	return shapes
}

// Comparison returns the shapes on which the peers are raced unless others are
// asked for: from tiny to 400 MB, and from tall to wide.
func Comparison() []Shape {
	return []Shape{
		{N: 10, M: 31}, {N: 100, M: 2}, {N: 100, M: 31}, {N: 1000, M: 15}, {N: 1000, M: 31},
		{N: 100_000, M: 3}, {N: 10_000, M: 31}, {N: 10_000, M: 100},
		{N: 200, M: 20_000}, {N: 12_665, M: 784}, {N: 1_000_000, M: 15}, {N: 200_000, M: 255},
	}
}

// Wide returns a shape with long rows that outgrows the cache.
func Wide() Shape {
	return beyondCache(1023)
}

func beyondCache(m int) Shape { return Shape{N: int(outOfCache()/8/float64(m+1)) / 1000 * 1000, M: m} }

// outOfCache returns four times the size of the last cache, within limits: at
// least 128 MiB, as some CPUs report less than they have, and at most a size
// whose copies for a race fit in 2 GB.
func outOfCache() float64 {
	return min(max(4*float64(cpu.CachesOrDefault().L3), 128<<20), 320<<20)
}

// stepsUpTo returns 1, 2, 5, 10, 20, … and ends with last.
func stepsUpTo(last int) []int {
	var steps []int
	for decade := 1; decade < last; decade *= 10 {
		steps = append(steps, decade, 2*decade, 5*decade)
	}
	return append(slices.DeleteFunc(steps, func(n int) bool { return n >= last }), last)
}
