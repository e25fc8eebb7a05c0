package ladder

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/format"
)

// userData is a user's problem, made ready to race on. Its rows are taken in a
// random order, so that the first few are like the whole.
type userData struct {
	name    string
	problem *vecgrad.Problem
	order   []int
	w       []float64
}

// UseData makes the plan race on n of the problem's rows, for each of ns or else
// for growing numbers up to all.
func (p *Plan) UseData(name string, problem *vecgrad.Problem, ns []int) error {
	rows, columns := problem.X().Dims()
	if len(ns) == 0 {
		ns = stepsUpTo(rows)
	}
	if slices.Max(ns) > rows {
		asked := format.Plural(slices.Max(ns), "row")
		return fmt.Errorf("cannot race on %s: the file has %s", asked, format.Count(rows))
	}
	p.Models = []vecgrad.Model{problem.Model()}
	p.Shapes = Grid(ns, []int{columns - 1})
	random := rand.New(rand.NewPCG(p.Seed, 0))
	p.data = &userData{name: name, problem: problem, order: random.Perm(rows), w: randomWeights(problem, random)}
	return nil
}

// randomWeights returns weights that keep the scores near 0, where the sigmoid
// bends, whatever the units of the features.
func randomWeights(problem *vecgrad.Problem, random *rand.Rand) []float64 {
	const smallest = 1e-300 // A smaller divisor could make a weight infinite.
	rows, columns := problem.X().Dims()
	largest := slices.Repeat([]float64{smallest}, columns)
	for i := range rows {
		for j, x := range problem.X().RawRowView(i) {
			largest[j] = max(largest[j], math.Abs(x))
		}
	}
	w := make([]float64, columns)
	for j := range w {
		w[j] = 3 * random.NormFloat64() / math.Sqrt(float64(columns)) / largest[j]
	}
	return w
}

// bytes returns the memory that the data takes.
func (d *userData) bytes() float64 {
	rows, columns := d.problem.X().Dims()
	return 8 * float64(rows) * float64(columns+2)
}

// head returns the problem of the first n rows in the random order.
func (d *userData) head(n int) (*vecgrad.Problem, error) {
	_, columns := d.problem.X().Dims()
	x, y := mat.NewDense(n, columns-1, nil), make([]float64, n)
	for i, row := range d.order[:n] {
		x.SetRow(i, d.problem.X().RawRowView(row)[1:])
		y[i] = d.problem.Y()[row]
	}
	return vecgrad.NewProblem(d.problem.Model(), x, y)
}
