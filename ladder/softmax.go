package ladder

import (
	"slices"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/peers"
	"example.com/vecgrad/softmax"
	"example.com/vecgrad/verify"
)

// This file has the sizes and the data of the second ladder's race.

const softmaxGroup = "model=softmax"

// SoftmaxSize returns the name of a softmax shape in results.
func SoftmaxSize(shape Shape) bench.Size {
	return bench.Size{N: shape.N, M: shape.M, K: shape.K, Group: softmaxGroup}
}

// The standard softmax sweep varies one dimension of this shape at a time.
var usualSoftmax = Shape{N: 3000, M: 63, K: 10}

// SoftmaxGrid returns every combination of an n, an m and a k. An empty list takes
// its usual value, or for n a sweep if k does not vary. With all three empty, it is the standard sweep.
func SoftmaxGrid(ns, ms, ks []int) []Shape {
	alongN := []int{10, 30, 100, 300, 1000, usualSoftmax.N, 10_000, 30_000}
	if len(ns)+len(ms)+len(ks) == 0 {
		return slices.Concat(
			SoftmaxGrid(alongN, nil, nil),
			SoftmaxGrid([]int{usualSoftmax.N}, []int{7, 15, 255, 784}, nil),
			SoftmaxGrid(nil, nil, []int{2, 3, 5, 26, 100}),
			WithClasses([]Shape{RooflineShape()}, []int{3, 10, 26}),
		)
	}
	orElse := func(given []int, usual ...int) []int {
		if len(given) > 0 {
			return given
		}
		return usual
	}
	if len(ks) > 1 {
		alongN = []int{usualSoftmax.N}
	}
	return WithClasses(Grid(orElse(ns, alongN...), orElse(ms, usualSoftmax.M)), orElse(ks, usualSoftmax.K))
}

// WithClasses returns each shape that has no K with each of ks, and the others as they are.
func WithClasses(shapes []Shape, ks []int) (all []Shape) {
	if len(ks) == 0 {
		ks = []int{usualSoftmax.K}
	}
	for _, shape := range shapes {
		if shape.K > 0 {
			all = append(all, shape)
			continue
		}
		for _, shape.K = range ks {
			all = append(all, shape)
		}
	}
	return all
}

// RooflineShape returns the shape at which the standard softmax sweep outgrows the
// cache. Racing the first ladder there too puts both on one roofline.
func RooflineShape() Shape { return beyondCache(usualSoftmax.M) }

// SoftmaxComparison returns the shapes on which the peers race softmax unless others
// are asked for. The last has more classes than the goal for the others covers.
func SoftmaxComparison() []Shape {
	return []Shape{
		{N: 15_000, M: 8, K: 3}, {N: 1800, M: 63, K: 10}, {N: 160, M: 784, K: 10}, {N: 10_000, M: 31, K: 3},
		{N: 20_000, M: 15, K: 26}, {N: 2400, M: 784, K: 10}, {N: 6240, M: 617, K: 26}, {N: 1_000_000, M: 8, K: 10},
		{N: 15_000, M: 1000, K: 3}, {N: 581_000, M: 54, K: 7}, {N: 60_000, M: 784, K: 10}, {N: 4800, M: 255, K: 100},
	}
}

// SoftmaxProblem returns the data of one size, and the weights at which to time it.
func (p Plan) SoftmaxProblem(shape Shape) (*softmax.Problem, []float64, error) {
	if p.data == nil {
		return dataset.SyntheticSoftmax(shape.N, shape.M, shape.K, p.Seed)
	}
	x, labels := head(p.data, shape.N, p.data.softmax.Labels())
	problem, err := softmax.NewProblem(x, labels, shape.K)
	return problem, slices.Clone(p.data.w), err
}

func (p Plan) prepareSoftmax(shape Shape) (problem, error) {
	data, w, err := p.SoftmaxProblem(shape)
	return problem{
		w:         w,
		reference: func() verify.Answer { return verify.Softmax(data, w) },
		peers:     func(team *peers.Team) ([]bench.Contender, error) { return team.SoftmaxContenders(data, w) },
		entries: func(rungs []Rung) (entries []entry) {
			for _, rung := range SoftmaxTakers(rungs) {
				entries = append(entries, entry{rung, func() vecgrad.Gradient { return rung.Softmax(data) }})
			}
			return entries
		},
	}, err
}
