package verify_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/impl1_loops"
	"example.com/vecgrad/verify"
)

type gradFunc func(dst, w []float64)

func (f gradFunc) Grad(dst, w []float64) { f(dst, w) }

func synthetic(t *testing.T, model vecgrad.Model, n, m int) (*vecgrad.Problem, []float64) {
	t.Helper()
	p, w, err := dataset.Synthetic(model, n, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	return p, w
}

// withTargets returns p's first len(y) samples, with the targets y.
func withTargets(t *testing.T, p *vecgrad.Problem, y []float64) *vecgrad.Problem {
	t.Helper()
	q, err := vecgrad.NewProblem(p.Model(), p.X().Slice(0, len(y), 1, p.X().RawMatrix().Cols), y)
	if err != nil {
		t.Fatal(err)
	}
	return q
}

func TestWrongGradientsAreRejectedAndExplained(t *testing.T) {
	for _, model := range vecgrad.Models() {
		p, w := synthetic(t, model, 50, 4)
		right := impl1_loops.New(p).Grad
		then := func(spoil func(dst []float64)) gradFunc {
			return func(dst, w []float64) {
				right(dst, w)
				spoil(dst)
			}
		}
		times := func(factor float64) gradFunc { return then(func(dst []float64) { floats.Scale(factor, dst) }) }
		kept := make([]float64, len(w))

		for want, wrong := range map[string]gradFunc{
			"the sign is flipped (":         times(-1),
			"too large by a factor of 2":    times(2),
			"too small by a factor of 2":    times(0.5),
			"too large by a factor of n (":  times(50),
			"too small by a factor of n":    times(1.0 / 50),
			"flipped, and every entry":      times(-50),
			"entry 0 sums the residuals":    then(func(dst []float64) { dst[0] = 0 }),
			"one place too early":           then(func(dst []float64) { copy(dst, dst[1:]) }),
			"entry 3 is NaN, want":          then(func(dst []float64) { dst[3] = math.NaN() }),
			"every entry is 0":              times(0),
			"entry 2 is ":                   then(func(dst []float64) { dst[2] += 1e-11 }),
			"of the size of its terms":      then(func(dst []float64) { dst[1] = float64(float32(dst[1])) }),
			"the intercept is missing from": func(dst, w []float64) { right(dst, append([]float64{0}, w[1:]...)) },
			"a buffer is not cleared": then(func(dst []float64) {
				floats.Add(kept, dst)
				copy(dst, kept)
			}),
			"Grad changed w": func(dst, w []float64) {
				right(dst, w)
				w[0]++
			},
			"dst is not cleared": func(dst, w []float64) {
				before := slices.Clone(dst)
				right(dst, w)
				floats.Add(dst, before)
			},
		} {
			if err := verify.Check(p, wrong, w); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%v: got error %v, want %q", model, err, want)
			}
		}
	}
}

func TestOneDroppedRowIsCaught(t *testing.T) {
	const n = 1_000_000
	for _, model := range vecgrad.Models() {
		p, w := synthetic(t, model, n, 3)
		answer := verify.Reference(p, w)
		got := make([]float64, len(w))
		impl1_loops.New(p).Grad(got, w)
		if err := answer.Check(got); err != nil {
			t.Errorf("%v, every row: %v", model, err)
		}
		impl1_loops.New(withTargets(t, p, p.Y()[:n-1])).Grad(got, w)
		floats.Scale(float64(n-1)/n, got)
		if answer.Check(got) == nil {
			t.Errorf("%v: a gradient without the last row passed", model)
		}
	}
}

// Where the same term repeats, every addition rounds the same way, and the errors
// add up instead of cancelling.
func TestALongSumOfRepeatedRowsPasses(t *testing.T) {
	const n = 1_000_000
	x := mat.NewDense(n, 1, nil)
	y := make([]float64, n)
	for i := range y {
		x.Set(i, 0, float64(i%2))
	}
	for _, model := range vecgrad.Models() {
		p, err := vecgrad.NewProblem(model, x, y)
		if err != nil {
			t.Fatal(err)
		}
		w := []float64{0.1, 0.2}
		answer := verify.Reference(p, w)
		got, err := answer.Run(impl1_loops.New(p), w)
		if err != nil || answer.Deviation(got) <= verify.Tolerance {
			t.Errorf("%v: got the error %v at a deviation of %g, want a pass above 1e-13",
				model, err, answer.Deviation(got))
		}

		impl1_loops.New(withTargets(t, p, y[:n-1])).Grad(got, w)
		floats.Scale(float64(n-1)/n, got)
		if answer.Check(got) == nil {
			t.Errorf("%v: a gradient without the last row passed", model)
		}
	}
}

func TestPassesAtTheOptimum(t *testing.T) {
	for _, model := range vecgrad.Models() {
		p, w := synthetic(t, model, 200, 2)
		g := impl1_loops.New(p)
		grad := make([]float64, len(w))
		for range 5000 {
			g.Grad(grad, w)
			floats.AddScaled(w, -0.5/model.Scale(1), grad)
		}
		if norm := floats.Norm(grad, 2); norm > 1e-14 {
			t.Fatalf("%v: descent stopped short, at |∇J| = %v", model, norm)
		}
		if err := verify.Check(p, g, w); err != nil {
			t.Errorf("%v: %v", model, err)
		}
	}
}

func TestPassesOnAnExactFit(t *testing.T) {
	p, w := synthetic(t, vecgrad.Linear, 200, 9)
	var y mat.VecDense
	y.MulVec(p.X(), mat.NewVecDense(len(w), w))
	p = withTargets(t, p, y.RawVector().Data)
	if err := verify.Check(p, impl1_loops.New(p), w); err != nil {
		t.Error(err)
	}
}

func TestOverflowDoesNotPass(t *testing.T) {
	p, w := synthetic(t, vecgrad.Linear, 20, 2)
	w[0] = math.MaxFloat64
	w[1] = math.MaxFloat64
	if err := verify.Check(p, impl1_loops.New(p), w); !errors.Is(err, verify.ErrOverflow) {
		t.Errorf("got error %v", err)
	}
}
