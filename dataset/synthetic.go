package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/softmax"
)

// Synthetic returns a random problem with n samples and m features, and weights
// at which to evaluate its gradient. The same arguments give the same data.
//
// The features are uniform on [−1, 1), and the targets follow the model, with
// noise. The weights are nine tenths of those behind the targets, as they might
// be partway through training.
func Synthetic(model vecgrad.Model, n, m int, seed uint64) (p *vecgrad.Problem, w []float64, err error) {
	return SyntheticDigits(model, n, m, 8, seed)
}

// A grid is the values 0, 1/scale, 2/scale, … up to steps/scale.
type grid struct{ steps, scale float64 }

var grids = map[int]grid{1: {255, 1}, 2: {60_000, 100}, 4: {1e9, 1e6}}

// SyntheticDigits is [Synthetic] with features that have so few digits that they fit in the
// given number of bytes:
//
//	1   whole numbers up to 255, like pixels
//	2   two decimals, up to 600, like prices
//	4   six decimals, up to 1,000, like measurements
//	8   all the digits of a float64, as in Synthetic
func SyntheticDigits(model vecgrad.Model, n, m, bytes int, seed uint64) (p *vecgrad.Problem, w []float64, err error) {
	grid, hasFewDigits := grids[bytes]
	if !hasFewDigits && bytes != 8 {
		return nil, nil, fmt.Errorf("dataset: a value has 1, 2, 4 or 8 bytes, not %d", bytes)
	}
	r, err := newRandomData(n, m, 1, seed)
	if err != nil {
		return nil, nil, err
	}
	y := make([]float64, n)
	for i := range y {
		r.fillRow(i)
		switch z := r.score(i, 0); model {
		case vecgrad.Linear:
			y[i] = model.Predict(z) + r.NormFloat64()
		case vecgrad.Logistic:
			if r.Float64() < model.Predict(z) {
				y[i] = 1
			}
		default:
			return nil, nil, fmt.Errorf("vecgrad: unknown model %d", int(model))
		}
	}
	w = r.partway()
	if hasFewDigits {
		grid.snap(r.x.RawMatrix().Data, w)
	}
	p, err = vecgrad.NewProblem(model, r.x, y)
	return p, w, err
}

// snap moves x from [−1, 1) to the grid, and changes w so that the scores stay about the same.
func (g grid) snap(x, w []float64) {
	for i := range x {
		x[i] = math.RoundToEven((x[i]+1)/2*g.steps) / g.scale
	}
	w[0] -= floats.Sum(w[1:])
	floats.Scale(2*g.scale/g.steps, w[1:])
}

// SyntheticSoftmax is [Synthetic] for softmax regression. Each sample's class is the
// better scored of two that are drawn at random, which is quick for any number of classes.
func SyntheticSoftmax(n, m, classes int, seed uint64) (p *softmax.Problem, w []float64, err error) {
	r, err := newRandomData(n, m, classes, seed)
	if err != nil {
		return nil, nil, err
	}
	labels := make([]int, n)
	for i := range labels {
		r.fillRow(i)
		labels[i] = r.IntN(classes)
		if rival := r.IntN(classes); r.score(i, rival) > r.score(i, labels[i]) {
			labels[i] = rival
		}
	}
	p, err = softmax.NewProblem(r.x, labels, classes)
	return p, r.partway(), err
}

// randomData is samples that are being drawn, and the weights behind their targets.
type randomData struct {
	*rand.Rand
	source *rand.PCG
	x      *mat.Dense
	w      *mat.Dense // w has a row for each score.
}

func newRandomData(n, m, scores int, seed uint64) (randomData, error) {
	if n < 1 || m < 1 || scores < 1 || max(n, scores) > math.MaxInt/8/(m+1) {
		return randomData{}, fmt.Errorf("dataset: cannot make %d samples of %d features", n, m)
	}
	source := rand.NewPCG(seed, 0)
	r := randomData{rand.New(source), source, mat.NewDense(n, m, nil), mat.NewDense(scores, m+1, nil)}
	// Dividing by √m keeps z near ±2 for any m, where the sigmoid bends.
	r.w.Apply(func(int, int, float64) float64 { return 3 * r.NormFloat64() / math.Sqrt(float64(m+1)) }, r.w)
	return r, nil
}

func (r randomData) fillRow(i int) {
	row := r.x.RawRowView(i)
	for j := range row {
		row[j] = float64(int64(r.source.Uint64())>>10) / (1 << 53)
	}
}

func (r randomData) score(i, class int) float64 {
	w := r.w.RawRowView(class)
	return w[0] + floats.Dot(r.x.RawRowView(i), w[1:])
}

// partway returns weights as they might be partway through training.
func (r randomData) partway() []float64 {
	r.w.Scale(0.9, r.w)
	return r.w.RawMatrix().Data
}
