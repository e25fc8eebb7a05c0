package softmax_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"example.com/vecgrad"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/gradtest"
	"example.com/vecgrad/internal/seeded"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/simdblas"
	"example.com/vecgrad/simdmath"
	"example.com/vecgrad/softmax"
	"example.com/vecgrad/verify"
)

// rungs returns every rung for p, once for each instruction set that it can use.
func rungs(p *softmax.Problem) map[string]vecgrad.Gradient {
	all := map[string]vecgrad.Gradient{
		"loops": softmax.Loops(p), "partial": softmax.Partial(p), "matrix": softmax.Matrix(p),
		"simd":  softmax.SIMD(p),
		"tuned": onSIMDBLAS{softmax.MatrixWith(p, simdmath.Exp)},
	}
	for _, set := range impl5_simd.InstructionSets() {
		all["simd_"+string(set)] = softmax.SIMDWith(p, set)
		all["parallel_"+string(set)] = softmax.ParallelWith(p, set)
	}
	return all
}

type onSIMDBLAS struct{ vecgrad.Gradient }

func (g onSIMDBLAS) Grad(dst, w []float64) {
	ladder.WithBLAS(simdblas.Implementation{}, func() { g.Gradient.Grad(dst, w) })
}

func synthetic(t rapid.TB, n, m, classes int) (*softmax.Problem, []float64) {
	t.Helper()
	p, w, err := dataset.SyntheticSoftmax(n, m, classes, 1)
	if err != nil {
		t.Fatal(err)
	}
	return p, w
}

func newProblem(t rapid.TB, x mat.Matrix, labels []int, classes int) *softmax.Problem {
	t.Helper()
	p, err := softmax.NewProblem(x, labels, classes)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func features(p *softmax.Problem) mat.Matrix {
	n, columns := p.X().Dims()
	return p.X().Slice(0, n, 1, columns)
}

func gradient(g vecgrad.Gradient, w []float64) []float64 {
	dst := make([]float64, len(w))
	g.Grad(dst, w)
	return dst
}

func checkEveryRung(t rapid.TB, p *softmax.Problem, w []float64) {
	t.Helper()
	answer := verify.Softmax(p, w)
	x, labels := mat.DenseCopyOf(p.X()), slices.Clone(p.Labels())
	for name, g := range rungs(p) {
		if _, err := answer.Run(gradtest.Guarded(t, g), w); err != nil {
			t.Fatalf("%s, n=%d, m=%d, K=%d: %v", name, len(labels), x.RawMatrix().Cols-1, p.Classes(), err)
		}
		if !mat.Equal(p.X(), x) || !slices.Equal(p.Labels(), labels) {
			t.Fatalf("%s changed the problem", name)
		}
	}
}

func TestEveryRemainder(t *testing.T) {
	check := func(n, m, classes int) {
		p, w := synthetic(t, n, m, classes)
		checkEveryRung(t, p, w)
	}
	for classes := 2; classes <= 110; classes++ { // With few samples, most of these classes have none.
		check(1+classes*7%29, 1+classes%5, classes)
	}
	for size := 1; size <= 75; size++ {
		check(size, 1+size%3, 2+size%6)
		check(1+size%4, size, 2+size%7)
		check(1+size%9, 90+size, 2+size%3) // Among these widths, each instruction set's data stops being narrow.
	}
	// These shapes have several blocks, pieces and parts, and end just before and after a block's end.
	for n := 383; n <= 394; n++ {
		check(n, 1, 2)
	}
	for _, shape := range [][3]int{
		{5003, 2, 3}, {1201, 30, 11}, {301, 130, 11}, {101, 601, 5}, {49, 1023, 2}, {150, 20, 130}, {50, 130, 50},
	} {
		check(shape[0], shape[1], shape[2])
	}
}

func TestMatrixOnSIMDBLAS(t *testing.T) {
	defer blas64.Use(blas64.Implementation())
	blas64.Use(simdblas.Implementation{})
	p, w := synthetic(t, 301, 70, 10)
	checkEveryRung(t, p, w)
	if g, dst := softmax.Matrix(p), slices.Clone(w); simdblas.Accelerated() && !testing.Short() {
		// A short run may have the race detector, under which a sync.Pool allocates.
		gradtest.AllocatesNothing(t, "matrix", func() { g.Grad(dst, w) })
	}
}

func TestExtremeScores(t *testing.T) {
	x := mat.NewDense(3, 1, []float64{1, 1, 1})
	p := newProblem(t, x, []int{0, 1, 1}, 3)
	for _, z := range []float64{40, 708, 708.5, 709, 710, 746, 1e12, 1e300, math.MaxFloat64 / 4} {
		for _, w := range [][]float64{
			{0, z, 0, 0, 0, 0}, {0, -z, 0, 0, 0, 1}, {0, z, 0, -z, 0, z}, {0, -z, 0, -z, 0, -z},
		} {
			checkEveryRung(t, p, w)
			// The checker allows for rounding in such large scores, but these have none.
			want := verify.Softmax(p, w).Want
			for name, g := range rungs(p) {
				if got := gradient(g, w); !floats.EqualApprox(got, want, 1e-15) {
					t.Errorf("%s at %v: got %v, want %v", name, w, got, want)
				}
			}
		}
	}
}

func TestLoss(t *testing.T) {
	p := newProblem(t, mat.NewDense(2, 1, []float64{0, 0}), []int{0, 0}, 3)
	const huge = math.MaxFloat64
	for _, test := range []struct{ z0, z1, z2, want float64 }{
		{0, 0, 0, math.Log(3)},
		{1e12, 1e12, 1e12, math.Log(3)},
		{50, 0, 0, 2 * math.Exp(-50)},
		{-1e12, 1e12, 0, 2e12},
		{huge, -huge, -huge, 0},
		{-huge / 2, huge / 2, 0, huge},
		{-huge, huge, 0, huge},
	} {
		if got := p.Loss([]float64{test.z0, 0, test.z1, 0, test.z2, 0}); !(math.Abs(got-test.want) <= 1e-15*test.want) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestRandomProblemsOfMixedScales(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		n, m := rapid.IntRange(1, 120).Draw(t, "n"), rapid.IntRange(1, 60).Draw(t, "m")
		classes := rapid.IntRange(2, 14).Draw(t, "classes")
		decades := rapid.Float64Range(0, 20).Draw(t, "decades between features")
		sizeOfZ := math.Pow(10, rapid.Float64Range(-3, 12).Draw(t, "log z"))
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))

		p, w := synthetic(t, n, m, classes)
		x := mat.NewDense(n, m, nil)
		for j := range m {
			scale := math.Pow(10, decades*(2*random.Float64()-1))
			for c := range classes {
				w[c*(m+1)+j+1] *= sizeOfZ / scale
			}
			for i := range n {
				x.Set(i, j, scale*random.NormFloat64())
			}
		}
		checkEveryRung(t, newProblem(t, x, p.Labels(), classes), w)
	})
}

// The reference and the rungs could share a wrong formula. Loss is the judge.
func TestGradientIsTheSlopeOfTheLoss(t *testing.T) {
	p, w := synthetic(t, 50, 6, 5)
	want := fd.Gradient(nil, p.Loss, w, &fd.Settings{Formula: fd.Central})
	for name, g := range rungs(p) {
		if got := gradient(g, w); !floats.EqualApprox(got, want, 1e-8) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

// If class 0 has weights of zero, the probability of class 1 is the sigmoid of its score.
func TestTwoClassesAreLogisticRegression(t *testing.T) {
	const n, m = 301, 9
	logistic, w, err := dataset.Synthetic(vecgrad.Logistic, n, m, 1)
	if err != nil {
		t.Fatal(err)
	}
	var labels []int
	for _, y := range logistic.Y() {
		labels = append(labels, int(y))
	}
	p := newProblem(t, logistic.X().Slice(0, n, 1, m+1), labels, 2)
	both := append(make([]float64, m+1), w...)
	for name, g := range rungs(p) {
		if err := verify.Reference(logistic, w).Check(gradient(g, both)[m+1:]); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
	if got, want := p.Loss(both), logistic.Loss(w); math.Abs(got-want) > 1e-14 {
		t.Errorf("the loss is %v, want %v", got, want)
	}
}

func TestTheCheckerCatchesOneWrongLabel(t *testing.T) {
	p, w := synthetic(t, 2000, 3, 4)
	labels := slices.Clone(p.Labels())
	labels[1999] = (labels[1999] + 1) % 4
	if _, err := verify.Softmax(p, w).Run(softmax.Loops(newProblem(t, features(p), labels, 4)), w); err == nil {
		t.Error("it passed")
	}
}

func TestANaNWeightShowsAndDoesNotSpoilLaterCalls(t *testing.T) {
	p, w := synthetic(t, 501, 20, 7)
	answer := verify.Softmax(p, w)
	for name, g := range rungs(p) {
		for _, place := range []int{0, len(w) - 1} {
			spoiled := slices.Clone(w)
			spoiled[place] = math.NaN()
			if !floats.HasNaN(gradient(g, spoiled)) {
				t.Errorf("%s hid a NaN weight", name)
			}
		}
		if err := answer.Check(gradient(g, w)); err != nil {
			t.Errorf("%s, after a call with NaN: %v", name, err)
		}
	}
}

func TestTheBitsAreTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	p, w := synthetic(t, 3001, 40, 9)
	want := gradient(softmax.Parallel(p), w)
	runtime.GOMAXPROCS(runtime.NumCPU())
	g := softmax.Parallel(p)
	for range 50 {
		if !slices.Equal(gradient(g, w), want) {
			t.Fatal("all the cores give other bits than one")
		}
	}
}

// gonum's Mul starts goroutines for a large product, so matrix has a test of its own.
func TestGradAllocatesNothing(t *testing.T) {
	for _, shape := range [][3]int{{3, 2, 2}, {700, 20, 10}} {
		p, w := synthetic(t, shape[0], shape[1], shape[2])
		dst := make([]float64, len(w))
		for name, g := range rungs(p) {
			if name != "matrix" && name != "tuned" || len(p.Labels()) < 10 {
				gradtest.AllocatesNothing(t, name, func() { g.Grad(dst, w) })
			}
		}
	}
}

func TestBadArgumentsPanic(t *testing.T) {
	p, _ := synthetic(t, 3000, 3, 5)
	shared := make([]float64, 39)
	for name, g := range rungs(p) {
		for want, args := range map[string][2][]float64{
			"vecgrad: dst has length 4, want 20": {shared[:4], shared[19:]},
			"vecgrad: w has length 0, want 20":   {shared[:20], nil},
			"vecgrad: dst overlaps w":            {shared[:20], shared[19:]},
		} {
			if got := gradtest.PanicOf(func() { g.Grad(args[0], args[1]) }); !strings.HasPrefix(got, want) {
				t.Errorf("%s: panic %q, want %q", name, got, want)
			}
		}
	}
}

func TestBadDataIsAnError(t *testing.T) {
	x := mat.NewDense(2, 1, []float64{1, 2})
	for _, test := range []struct {
		x       mat.Matrix
		labels  []int
		classes int
		want    string
	}{
		{x, []int{0, 0}, 1, "at least 2 classes"},
		{x, []int{0, 3}, 3, "labels[1] is 3: a label must be from 0 to 2"},
		{x, []int{-1, 0}, 3, "labels[0] is -1"},
		{x, []int{0}, 3, "x has 2 rows"},
		{nil, nil, 3, "x is nil"},
		{mat.NewDense(1, 1, []float64{math.NaN()}), []int{0}, 2, "x[0][0] is NaN"},
		{x, []int{0, 1}, math.MaxInt, "more than the limit"},
	} {
		_, err := softmax.NewProblem(test.x, test.labels, test.classes)
		if !strings.Contains(fmt.Sprint(err), test.want) {
			t.Errorf("got error %v, want %q", err, test.want)
		}
	}
}

func TestAProblemKeepsItsOwnLabels(t *testing.T) {
	labels := []int{0, 1}
	p := newProblem(t, mat.NewDense(2, 1, nil), labels, 2)
	if labels[1] = 99; p.Labels()[1] != 1 {
		t.Error("the problem shares the caller's labels")
	}
}
