package ladder

import (
	"cmp"
	"io/fs"
	"slices"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/simdmath"
	"example.com/vecgrad/softmax"
	"example.com/vecgrad/verify"
)

// This file is the second ladder, that of softmax regression.

// A rung has the name and the number of the one with the same idea on the first ladder.
func softmaxRungs() []Rung {
	source := func(file string) string {
		text, _ := fs.ReadFile(softmax.Source, file) // A file that is embedded can always be read.
		return string(text)
	}
	return []Rung{{
		Number: 1, Name: "loops", Idea: "three nested loops, one number at a time",
		Source: source("loops.go"), New: plain(softmax.Loops), inUFLDL: true,
	}, {
		Number: 2, Name: "partial", Idea: "a matrix-vector product and a rank-one update for each sample",
		Source: source("partial.go"), New: plain(softmax.Partial), inUFLDL: true,
	}, {
		Number: 3, Name: "matrix", Idea: "two products of matrices",
		Source: source("matrix.go"), New: plain(softmax.Matrix), inUFLDL: true,
		ManyCores: true, // Even gonum's own BLAS shares such a product among the cores.
	}, {
		Name: tuned, Idea: tunedIdea,
		Source:  useSIMDBLAS + "g := softmax.MatrixWith(p, simdmath.Exp)",
		New:     plain(func(p *softmax.Problem) vecgrad.Gradient { return softmax.MatrixWith(p, simdmath.Exp) }),
		isTuned: true, ManyCores: true,
	}, {
		Number: 5, Name: "simd",
		Idea:   "both products and the exponentials on one block of rows at a time, in vector instructions",
		Source: source("simd.go"), New: withSet(softmax.SIMDWith), HasKernel: true, CopiesOfX: 1,
	}, {
		Number: 6, Name: "parallel", Idea: "the same on every core",
		Source: source("parallel.go"), New: withSet(softmax.ParallelWith), HasKernel: true, CopiesOfX: 1,
		ManyCores: true,
	}}
}

// The standard sweep varies one dimension of this shape at a time.
var usualSoftmax = Shape{Model: "softmax", N: 3000, M: 63, K: 10}

var softmaxChapter = chapter(12, "softmax")

func softmaxLadder() *Ladder {
	return &Ladder{
		Rungs: softmaxRungs(),
		Reference: func(p vecgrad.Regression, w []float64) verify.Answer {
			return verify.Softmax(p.(*softmax.Problem), w)
		},
		models: []string{usualSoftmax.Model},
		synthetic: func(s Shape, seed uint64) (vecgrad.Regression, []float64, error) {
			return dataset.SyntheticSoftmax(s.N, s.M, s.K, seed)
		},
		shapes:       softmaxShapes,
		takesClasses: true,
		hasRoofline:  true,
		budget:       90 * time.Second,
		sections:     softmaxSections,
		suite: bench.Suite{
			Only:      usualSoftmax.Size().Group,
			Groups:    groupsOf(usualSoftmax.Model),
			K:         "classes",
			Headline:  usualSoftmax.Size(),
			CoreTitle: "the three plain forms",
			Next:      softmaxChapter,
		},
	}
}

func softmaxShapes(o Options) []Shape {
	var shapes, others []Shape
	switch {
	case len(o.Shapes) > 0:
		shapes = withClasses(o.Shapes, o.K)
	case o.hasGrid():
		shapes = softmaxGrid(o.N, o.M, o.K)
	case o.Peers:
		shapes = []Shape{
			{N: 15_000, M: 8, K: 3}, {N: 1800, M: 63, K: 10}, {N: 160, M: 784, K: 10}, {N: 10_000, M: 31, K: 3},
			{N: 20_000, M: 15, K: 26}, {N: 2400, M: 784, K: 10}, {N: 6240, M: 617, K: 26}, {N: 1_000_000, M: 8, K: 10},
			{N: 15_000, M: 1000, K: 3}, {N: 581_000, M: 54, K: 7}, {N: 60_000, M: 784, K: 10},
			{N: 4800, M: 255, K: 100},
		}
	default:
		large := BeyondCache(usualSoftmax.M)
		shapes = slices.Concat(
			softmaxGrid(nil, nil, nil),
			softmaxGrid([]int{usualSoftmax.N}, []int{7, 15, 255, 784}, nil),
			softmaxGrid(nil, nil, []int{2, 3, 5, 26, 100}),
			withClasses([]Shape{large}, []int{3, 10, 26}),
		)
		if o.isOnlyLadder { // One logistic size puts the first ladder on the roofline too.
			others = []Shape{{Model: logistic, N: large.N, M: large.M}}
		}
	}
	return append(others, withEach(shapes, o.Model, func(s *Shape, model string) { s.Model = model })...)
}

// softmaxGrid returns every combination of an n, an m and a k. An empty list takes
// its usual value, or for n a sweep if k does not vary.
func softmaxGrid(ns, ms, ks []int) []Shape {
	alongN := []int{10, 30, 100, 300, 1000, usualSoftmax.N, 10_000, 30_000}
	if len(ks) > 1 {
		alongN = []int{usualSoftmax.N}
	}
	return withClasses(grid(orElse(ns, alongN...), orElse(ms, usualSoftmax.M)), ks)
}

// withClasses returns each shape that has no K with each of ks, and the others as they are.
func withClasses(shapes []Shape, ks []int) []Shape {
	return slices.Compact(withEach(shapes, orElse(ks, usualSoftmax.K), func(s *Shape, k int) { s.K = cmp.Or(s.K, k) }))
}
