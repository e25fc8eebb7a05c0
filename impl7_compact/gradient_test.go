package impl7_compact

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"example.com/vecgrad"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/gradtest"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/seeded"
	"example.com/vecgrad/verify"
)

// vectorSets returns the instruction sets that can widen, and skips the test if there is none.
func vectorSets(t *testing.T) []kernel.InstructionSet {
	sets := slices.DeleteFunc(kernel.Available(), func(s kernel.InstructionSet) bool { return !kernel.CanWiden(s) })
	if len(sets) == 0 {
		t.Skip("this CPU or build has no vector code")
	}
	return sets
}

// forced returns this rung's own gradient, even where New would decline.
func forced(p *vecgrad.Problem, set kernel.InstructionSet, cores int) *gradient {
	return newCompact(p, set, findCodings(p.X(), math.MaxInt), cores)
}

// problemOf returns a problem with the given columns, and weights that keep its scores small.
func problemOf(t rapid.TB, model vecgrad.Model, columns [][]float64) (*vecgrad.Problem, []float64) {
	t.Helper()
	random := rand.New(rand.NewPCG(1, 0))
	x, y, w := mat.NewDense(len(columns[0]), len(columns), nil), make([]float64, len(columns[0])), []float64{0.3}
	for j, values := range columns {
		x.SetCol(j, values)
		size := max(slices.Max(values), -slices.Min(values), 1e-100)
		w = append(w, random.NormFloat64()/size/math.Sqrt(float64(len(columns))))
	}
	for i := range y {
		y[i] = float64(random.IntN(2))
	}
	p, err := vecgrad.NewProblem(model, x, y)
	if err != nil {
		t.Fatal(err)
	}
	return p, w
}

func checkGradient(t rapid.TB, sets []kernel.InstructionSet, columns [][]float64) {
	t.Helper()
	for _, model := range vecgrad.Models() {
		p, w := problemOf(t, model, columns)
		answer := verify.Reference(p, w)
		for _, set := range sets {
			if _, err := answer.Run(gradtest.Guarded(t, forced(p, set, 2)), w); err != nil {
				t.Fatalf("%s, %v, n=%d, m=%d: %v", set, model, len(p.Y()), len(columns), err)
			}
		}
	}
}

var edges = []struct {
	name   string
	values []float64
	bytes  int
}{
	{"a constant", []float64{14.62, 14.62}, 1},
	{"zeros of both signs", []float64{0, math.Copysign(0, -1)}, 1},
	{"all of one byte", []float64{0, 255}, 1},
	{"just past one byte", []float64{0, 256}, 2},
	{"all of two bytes", []float64{0, 65535}, 2},
	{"just past two bytes", []float64{-1, 65535}, 4},
	{"all of four bytes", []float64{0, 1<<32 - 1}, 4},
	{"just past four bytes", []float64{0, 1 << 32}, 8},
	{"signed bytes", []float64{-128, 127}, 1},
	{"negative values", []float64{-1255, -1000}, 1},
	{"the top bit of four bytes", []float64{-5, 1 << 31, 1<<31 + 1}, 4},
	{"decimals", []float64{0.07, 2.62, 1.1}, 1},
	{"more decimals later", []float64{1, 1.5, 1.25, 1.125}, 2},
	{"fifteen decimals", []float64{1e-15, 2.55e-13}, 1},
	{"sixteen decimals", []float64{1e-16, 2e-16}, 8},
	{"years", []float64{1850, 2027}, 1},
	{"milliseconds since 1970", []float64{1.8e12, 1.8e12 + 65535}, 2},
	{"a large offset with decimals", []float64{123456789012.34, 123456789012.35}, 1},
	{"an offset too large to scale", []float64{1e15, 1e15 + 0.5}, 8},
	{"an offset beyond 2⁵³", []float64{1e17, 1e17 + 16}, 8},
	{"an ulp above whole", []float64{1, 3, math.Nextafter(2, 3)}, 8},
	{"an ulp below whole", []float64{1, 3, math.Nextafter(2, 0)}, 8},
	{"an ulp from whole, alone", []float64{math.Nextafter(1, 2), math.Nextafter(1, 2)}, 8},
	{"a sum that is not the decimal", []float64{0.1, 0.30000000000000004}, 8},
	{"tiny values", []float64{0, 1e-90}, 8},
	{"huge values", []float64{1e100, 1e100}, 8},
}

func TestEachColumnGetsTheFewestBytesThatAreExact(t *testing.T) {
	for _, edge := range edges {
		p, _ := problemOf(t, vecgrad.Linear, [][]float64{edge.values})
		coding := findCodings(p.X(), math.MaxInt)[1]
		if coding.Bytes != edge.bytes {
			t.Errorf("%s: got %d bytes, want %d", edge.name, coding.Bytes, edge.bytes)
		}
	}
}

// With 100 more columns the rows are in the wide layout.
func TestTheEdgesOfEveryWidth(t *testing.T) {
	sets := vectorSets(t)
	for _, edge := range edges {
		t.Run(edge.name, func(t *testing.T) {
			column := slices.Repeat(edge.values, 35)
			checkGradient(t, sets, [][]float64{column})
			checkGradient(t, sets, slices.Repeat([][]float64{column}, 201))
		})
	}
}

// randomColumn returns values that need the given bytes, if there are enough of them.
func randomColumn(random *rand.Rand, n, bytes int) []float64 {
	scale, offset := math.Pow10(random.IntN(7)), float64(random.IntN(3)-1)*math.Pow10(random.IntN(12))
	column := make([]float64, n)
	for i := range column {
		column[i] = random.NormFloat64()
		if bytes < 8 {
			column[i] = (offset + float64(random.Uint64N(1<<(8*bytes)))) / scale
		}
	}
	return column
}

func TestEveryMixOfKinds(t *testing.T) {
	sets, random := vectorSets(t), rand.New(rand.NewPCG(1, 0))
	for mix := 1; mix < 16; mix++ {
		for _, each := range []int{1, 3, 8, 201} {
			for _, n := range []int{1, 31, 32, 133} {
				var columns [][]float64
				for range each {
					for kind := range 4 {
						if mix>>kind&1 == 1 {
							columns = append(columns, randomColumn(random, n, 8>>kind))
						}
					}
				}
				checkGradient(t, sets, columns)
			}
		}
	}
}

func TestRandomShapes(t *testing.T) {
	sets := vectorSets(t)
	seeded.Check(t, func(t *rapid.T) {
		n := rapid.OneOf(rapid.IntRange(1, 70), rapid.IntRange(1, 1500)).Draw(t, "n")
		kinds := rapid.SliceOfN(rapid.SampledFrom([]int{1, 2, 4, 8}), 1, 130).Draw(t, "kinds")
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		var columns [][]float64
		for _, bytes := range kinds {
			columns = append(columns, randomColumn(random, n, bytes))
		}
		checkGradient(t, sets, columns)
	})
}

func TestAStrayValueCostsOnlyItsOwnColumn(t *testing.T) {
	const n = 3001
	for stray, bytes := range map[float64]int{256: 2, -1: 2, 0.5: 2, 1e6: 4, math.Pi: 8} {
		for _, row := range []int{0, n / 2, n - 1} {
			pixels := make([]float64, n)
			for i := range pixels {
				pixels[i] = float64(i % 256)
			}
			columns := [][]float64{pixels, slices.Clone(pixels), pixels}
			columns[1][row] = stray
			p, _ := problemOf(t, vecgrad.Linear, columns)
			if c := findCodings(p.X(), math.MaxInt); c[1].Bytes != 1 || c[2].Bytes != bytes || c[3].Bytes != 1 {
				t.Errorf("with %v in row %d, got %v", stray, row, c)
			}
			checkGradient(t, vectorSets(t), columns)
		}
	}
}

func synthetic(t *testing.T, n, m, bytes int) (*vecgrad.Problem, []float64) {
	t.Helper()
	p, w, err := dataset.SyntheticDigits(vecgrad.Logistic, n, m, bytes, 1)
	if err != nil {
		t.Fatal(err)
	}
	return p, w
}

func TestTheRulesOfEveryRung(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	set := vectorSets(t)[0]
	for _, shape := range [][3]int{{20_001, 9, 1}, {20_001, 9, 4}, {1301, 300, 2}} {
		p, w := synthetic(t, shape[0], shape[1], shape[2])
		if got := findCodings(p.X(), math.MaxInt)[1].Bytes; got != shape[2] {
			t.Errorf("%v: the synthetic data takes %d bytes", shape, got)
		}
		want, got := make([]float64, len(w)), make([]float64, len(w))
		forced(p, set, 1).Grad(want, w)
		for _, cores := range []int{2, 3, 16} {
			g := forced(p, set, cores)
			g.Grad(got, slices.Repeat([]float64{math.NaN()}, len(w)))
			if g.Grad(got, w); !slices.Equal(got, want) {
				t.Errorf("%v: %d cores, after a call with NaN, give other bits than 1", shape, cores)
			}
		}
		g := forced(p, set, cpu.Cores())
		gradtest.AllocatesNothing(t, fmt.Sprint(shape), func() { g.Grad(got, w) })
		if message := gradtest.PanicOf(func() { g.Grad(got, w[1:]) }); !strings.HasPrefix(message, "vecgrad: w has") {
			t.Errorf("a short w gave the panic %q", message)
		}
	}
}

func TestNewDeclinesWhereItWouldGainNothing(t *testing.T) {
	if vectorSets(t); testing.Short() {
		t.Skip("it needs data that outgrows the cache")
	}
	const m = 40
	n := cpu.LastCache()/8/m + 1
	for _, test := range []struct {
		n, bytes int
		declines bool
	}{{n, 1, false}, {n, 4, false}, {n, 8, true}, {n / 4, 1, true}} {
		p, w := synthetic(t, test.n, m, test.bytes)
		g := New(p)
		if _, isCompact := g.(*gradient); isCompact == test.declines || Declines(p) != test.declines {
			t.Errorf("%+v: New returned %T", test, g)
		}
		if !DeclinesWith(p, kernel.PlainGo) {
			t.Errorf("%+v: plain Go does not decline", test)
		}
		if err := verify.Check(p, g, w); err != nil {
			t.Errorf("%+v: %v", test, err)
		}
	}
}
