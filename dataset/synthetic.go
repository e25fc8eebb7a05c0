package dataset

import (
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

// Synthetic returns a random problem with n samples and m features, and weights
// at which to evaluate its gradient. The same arguments give the same data.
//
// The features are uniform on [−1, 1), and the targets follow the model, with
// noise. The weights are nine tenths of those behind the targets, as they might
// be partway through training.
func Synthetic(model vecgrad.Model, n, m int, seed uint64) (p *vecgrad.Problem, w []float64, err error) {
	if n < 1 || m < 1 || n > math.MaxInt/8/(m+1) {
		return nil, nil, fmt.Errorf("dataset: cannot make %d samples of %d features", n, m)
	}
	source := rand.NewPCG(seed, 0)
	random := rand.New(source)

	// Dividing by √m keeps z near ±2 for any m, where the sigmoid bends.
	w = make([]float64, m+1)
	for j := range w {
		w[j] = 3 * random.NormFloat64() / math.Sqrt(float64(m+1))
	}

	x := mat.NewDense(n, m, nil)
	y := make([]float64, n)
	for i := range y {
		row := x.RawRowView(i)
		for j := range row {
			row[j] = float64(int64(source.Uint64())>>10) / (1 << 53)
		}
		z := w[0] + floats.Dot(row, w[1:])
		switch model {
		case vecgrad.Linear:
			y[i] = model.Predict(z) + random.NormFloat64()
		case vecgrad.Logistic:
			if random.Float64() < model.Predict(z) {
				y[i] = 1
			}
		default:
			return nil, nil, fmt.Errorf("vecgrad: unknown model %d", int(model))
		}
	}

	floats.Scale(0.9, w)
	p, err = vecgrad.NewProblem(model, x, y)
	return p, w, err
}
