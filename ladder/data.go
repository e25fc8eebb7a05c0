package ladder

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/softmax"
)

// userData is a user's problem, made ready to race on. Its rows are taken in a
// random order, so that the first few are like the whole.
type userData struct {
	name  string
	x     *mat.Dense
	order []int
	w     []float64

	// One of these two is set.
	problem *vecgrad.Problem
	softmax *softmax.Problem
}

// UseData makes the plan race on n of the problem's rows, for each of ns or else
// for growing numbers up to all.
func (p *Plan) UseData(name string, problem *vecgrad.Problem, ns []int) (err error) {
	p.data = &userData{name: name, x: problem.X(), problem: problem}
	p.Models = []vecgrad.Model{problem.Model()}
	p.Shapes, err = p.data.shuffle(ns, 0, p.Seed)
	return err
}

// UseSoftmaxData is [Plan.UseData] for the second ladder.
func (p *Plan) UseSoftmaxData(name string, problem *softmax.Problem, ns []int) (err error) {
	p.data = &userData{name: name, x: problem.X(), softmax: problem}
	p.SoftmaxShapes, err = p.data.shuffle(ns, problem.Classes(), p.Seed)
	return err
}

// shuffle draws the order of the rows and the weights, and returns the shapes to race.
func (d *userData) shuffle(ns []int, classes int, seed uint64) (shapes []Shape, err error) {
	rows, columns := d.x.Dims()
	if len(ns) == 0 {
		ns = stepsUpTo(rows)
	}
	if slices.Max(ns) > rows {
		asked := format.Plural(slices.Max(ns), "row")
		return nil, fmt.Errorf("cannot race on %s: the file has %s", asked, format.Count(rows))
	}
	random := rand.New(rand.NewPCG(seed, 0))
	d.order = random.Perm(rows)
	d.w = randomWeights(d.x, max(classes, 1), random)
	return WithClasses(Grid(ns, []int{columns - 1}), []int{classes}), nil
}

// randomWeights returns weights that keep the scores near 0, where the sigmoid
// bends, whatever the units of the features.
func randomWeights(samples *mat.Dense, scores int, random *rand.Rand) []float64 {
	const smallest = 1e-300 // A smaller divisor could make a weight infinite.
	rows, columns := samples.Dims()
	largest := slices.Repeat([]float64{smallest}, columns)
	for i := range rows {
		for j, x := range samples.RawRowView(i) {
			largest[j] = max(largest[j], math.Abs(x))
		}
	}
	w := make([]float64, scores*columns)
	for j := range w {
		w[j] = 3 * random.NormFloat64() / math.Sqrt(float64(columns)) / largest[j%columns]
	}
	return w
}

// bytes returns the memory that the data takes.
func (d *userData) bytes() float64 {
	rows, columns := d.x.Dims()
	return 8 * float64(rows) * float64(columns+2)
}

// head returns the features and the targets of the first n rows in the random order.
func head[T any](d *userData, n int, targets []T) (x *mat.Dense, y []T) {
	x, y = mat.NewDense(n, d.x.RawMatrix().Cols-1, nil), make([]T, n)
	for i, row := range d.order[:n] {
		x.SetRow(i, d.x.RawRowView(row)[1:])
		y[i] = targets[row]
	}
	return x, y
}
