// Package patterns has the rows of the course's table of loop patterns, each as a
// plain loop and a rewritten form that can be raced.
package patterns

import (
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad/bench"
)

// A pattern is two ways to do one job.
type pattern struct {
	name            string
	outputs         func(n int) int // outputs returns the length of dst.
	loop, rewritten func(dst []float64, in *input)
}

func one(int) int        { return 1 }
func eachRow(n int) int  { return n }
func eachColumn(int) int { return columns }

const (
	columns = 64
	classes = 10
)

// An input has random numbers for any pattern.
type input struct {
	n      int
	a, b   []float64  // a and b have n entries.
	x      *mat.Dense // x has n rows. It is nil for the patterns on vectors.
	w      *mat.Dense // w has a row for each class.
	labels []int      // labels has a class for each row.
	states []float64  // states is room for n numbers.
}

func newInput(size bench.Size) *input {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func(count int) []float64 {
		values := make([]float64, count)
		for i := range values {
			values[i] = random.NormFloat64()
		}
		return values
	}
	n := size.N
	in := &input{n: n, a: draw(n), b: draw(n), w: asMatrix(draw(classes*columns), classes), states: make([]float64, n)}
	if size.M > 0 {
		in.x = asMatrix(draw(n*columns), n)
		for range n {
			in.labels = append(in.labels, random.IntN(classes))
		}
	}
	return in
}

func asVector(values []float64) *mat.VecDense { return mat.NewVecDense(len(values), values) }

func asMatrix(values []float64, rows int) *mat.Dense {
	return mat.NewDense(rows, len(values)/rows, values)
}

func entries(m *mat.Dense) []float64 { return m.RawMatrix().Data }

// row returns row i of a matrix that has as many columns as x.
func row(values []float64, i int) []float64 { return values[i*columns:][:columns] }

const groupPrefix = "pattern="

// Race returns the race of every pair against n, and its description. The race
// checks that the two sides of a pair agree.
func Race() (bench.Race, bench.Suite) {
	race := bench.Race{Name: "Patterns", Budget: 30 * time.Second}
	var suite bench.Suite
	byGroup := map[string]pattern{}
	enter := func(patterns []pattern, m int, ns ...int) {
		for _, p := range patterns {
			group := groupPrefix + p.name
			byGroup[group] = p
			suite.Groups = append(suite.Groups, bench.Group{Name: group, Key: p.name, Title: "The pattern " + p.name})
			for _, n := range ns {
				race.Sizes = append(race.Sizes, bench.Size{N: n, M: m, Group: group})
			}
		}
	}
	enter(slices.Concat(onVectors, beyondProducts), 0, 2, 16, 128, 1024, 8192, 65536)
	enter(onMatrices, columns, 1, 4, 16, 64, 256)

	race.Prepare = func(size bench.Size) (bench.Lineup, error) {
		p, in := byGroup[size.Group], newInput(size)
		return bench.Lineup{Outputs: p.outputs(size.N), Contenders: []bench.Contender{
			bench.Func("loop", func(dst []float64) { p.loop(dst, in) }),
			bench.Func("rewritten", func(dst []float64) { p.rewritten(dst, in) }),
		}}, nil
	}
	return race, suite
}
