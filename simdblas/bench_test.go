package simdblas_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/peers"
	"example.com/vecgrad/internal/timing"
	"example.com/vecgrad/simdblas"
)

// Each benchmark is one race against gonum's own routines. It reports speed-ups as
// geometric means over its sizes, and with -v it prints every size. If
// VECGRAD_PYTHON names a Python with NumPy, the products also race its OpenBLAS.

var (
	budget = flag.Duration("budget", 30*time.Second, "how long each race takes")
	save   = flag.String("save", "", "save each race's results in this `folder`")
)

var libraries = []struct {
	name string
	blas.Float64
}{{"gonum", gonum.Implementation{}}, {"simd", simdblas.Implementation{}}}

// randomMatrix returns a matrix that is rows×columns after it is transposed. It lies
// in huge pages, as NumPy's do.
func randomMatrix(t blas.Transpose, rows, columns int) blas64.General {
	if t != blas.NoTrans {
		rows, columns = columns, rows
	}
	m := blas64.General{Rows: rows, Cols: columns, Stride: columns, Data: make([]float64, rows*columns)}
	kernel.AdviseHugePages(m.Data)
	random := rand.NewPCG(1, 2)
	for i := range m.Data {
		m.Data[i] = float64(random.Uint64()>>11) / (1 << 53)
	}
	return m
}

// A shape is one call of a routine. Its form says what is transposed, as in "NT".
type shape struct {
	form    string
	m, n, k int
}

func (s shape) transposes() (tA, tB blas.Transpose) {
	return blas.Transpose(s.form[0]), blas.Transpose(s.form[len(s.form)-1])
}

// race races the shapes, and reports the speed-up of simd over each of the others.
func race(b *testing.B, shapes []shape, prepare func(shape) (bench.Lineup, error), config timing.Config) {
	if testing.Short() {
		shapes = shapes[:1]
		defer func(usual time.Duration) { *budget = usual }(*budget)
		*budget = time.Millisecond
	}
	r := bench.Race{Name: strings.TrimPrefix(path.Base(b.Name()), "Benchmark"), Budget: *budget}
	if config != nil {
		r.Batch = time.Millisecond // A peer's commands take some time to arrive.
	}
	shapeOf := map[bench.Size]shape{}
	for _, s := range shapes {
		// The race takes N·M as the work, so M stands for two of the sides.
		size := bench.Size{N: s.m, M: s.n * s.k, Group: fmt.Sprintf("form=%s/k=%d", s.form, s.k)}
		r.Sizes = append(r.Sizes, size)
		shapeOf[size] = s
	}
	r.Prepare = func(size bench.Size) (bench.Lineup, error) { return prepare(shapeOf[size]) }

	for b.Loop() {
		results, err := r.Run(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		for i, result := range results.BySize {
			s := shapeOf[result.Size]
			results.BySize[i].M = s.n
			line := fmt.Sprintf("%s %d×%d×%d, %d passes:", s.form, s.m, s.n, s.k, len(result.Cores))
			for _, other := range result.Series {
				operations := 2 * float64(s.m) * float64(s.n*s.k)
				line += fmt.Sprintf(" %s %.1f GFLOP/s", other.Impl, operations/other.Time().Median/1e9)
				if other.Impl != "simd" && result.Find("simd") != nil {
					line += " (" + result.Find("simd").Over(other).Brief() + ")"
				}
			}
			if testing.Verbose() {
				fmt.Println(line)
			}
		}
		publish(b, results, config)
	}
}

func publish(b *testing.B, results *bench.Results, config timing.Config) {
	all := timing.Sweep(results.BySize)
	b.ReportMetric(0, "ns/op")
	for _, other := range all.Impls() {
		if other != "simd" {
			leads := all.Leads("simd", other)
			b.ReportMetric(timing.MeanLead(leads), "×"+other)
			b.ReportMetric(timing.LeastLead(leads).Median, "least×"+other)
		}
	}
	for _, note := range results.Notes {
		b.Log(note)
	}
	if *save == "" {
		return
	}
	maps.Copy(results.Config, config)
	name := strings.ToLower(results.BySize[0].Benchmark) + ".txt"
	if err := os.WriteFile(filepath.Join(*save, name), results.Text(), 0o666); err != nil {
		b.Fatal(err)
	}
}

// startNumPy returns nil unless VECGRAD_PYTHON is set.
func startNumPy(b *testing.B) (team *peers.Team, versions timing.Config) {
	python := os.Getenv("VECGRAD_PYTHON")
	if python == "" {
		return nil, nil
	}
	team, err := peers.StartNumPy(b.Context(), python)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(team.Stop)
	for _, missing := range team.Missing {
		b.Log(missing)
	}
	return team, team.Versions
}

func raceProducts(b *testing.B, shapes []shape, withNumPy bool) {
	var team *peers.Team
	var versions timing.Config
	if withNumPy {
		team, versions = startNumPy(b)
	}
	race(b, shapes, func(s shape) (bench.Lineup, error) {
		tA, tB := s.transposes()
		x, y, c := randomMatrix(tA, s.m, s.k), randomMatrix(tB, s.k, s.n), randomMatrix(blas.NoTrans, s.m, s.n)
		lineup := bench.Lineup{Outputs: min(s.m, s.n, 4)}
		for _, library := range libraries {
			runner := bench.Timed(func([]float64) {
				library.Dgemm(tA, tB, s.m, s.n, s.k, 1, x.Data, x.Stride, y.Data, y.Stride, 0, c.Data, c.Stride)
			})
			runner.ManyCores = s.m*s.n*s.k > 100_000
			runner.EndTurn = func(dst []float64) error {
				for i := range dst {
					dst[i], c.Data[i*c.Stride+i] = c.Data[i*c.Stride+i], 0
				}
				return nil
			}
			start := func() (bench.Runner, error) { return runner, nil }
			lineup.Contenders = append(lineup.Contenders, bench.Contender{Name: library.name, Start: start})
		}
		if team == nil {
			return lineup, nil
		}
		others, err := team.Products(tA, tB, x, y, lineup.Outputs)
		lineup.Contenders = append(lineup.Contenders, bench.Remotes(others)...)
		return lineup, err
	}, versions)
}

func BenchmarkSquare(b *testing.B) {
	var shapes []shape
	for _, side := range []int{32, 47, 64, 101, 128, 255, 512, 777, 1024, 2048} {
		for _, form := range []string{"NN", "NT", "TN"} {
			shapes = append(shapes, shape{form, side, side, side})
		}
	}
	raceProducts(b, shapes, true)
}

// These are the products of softmax regression and of small networks.
func BenchmarkSkinny(b *testing.B) {
	raceProducts(b, []shape{
		{"NN", 100, 10, 784}, {"NN", 1000, 10, 784}, {"NN", 20_000, 10, 784},
		{"NT", 1000, 10, 784}, {"NT", 20_000, 10, 784}, {"NT", 10_000, 3, 32}, {"NT", 5000, 26, 256},
		{"TN", 10, 784, 1000}, {"TN", 10, 784, 20_000}, {"TN", 784, 10, 5000}, {"TN", 3, 32, 10_000},
		{"NN", 1000, 1000, 8},
	}, true)
}

// BenchmarkOdd has the products that are so small or thin that gonum is hard to beat.
func BenchmarkOdd(b *testing.B) {
	var shapes []shape
	for _, sides := range [][3]int{
		{2, 2, 2}, {3, 3, 3}, {5, 5, 5}, {6, 6, 6}, {9, 9, 9}, {13, 13, 13},
		{1, 1, 5000}, {2, 2, 5000}, {5, 5, 5000}, {1, 300, 300}, {300, 1, 300}, {300, 300, 1},
		{2, 300, 300}, {300, 2, 300}, {5, 300, 300}, {300, 5, 300}, {1, 5000, 2}, {5000, 1, 2}, {2, 40, 2},
	} {
		for _, form := range []string{"NN", "NT", "TN", "TT"} {
			shapes = append(shapes, shape{form, sides[0], sides[1], sides[2]})
		}
	}
	raceProducts(b, shapes, false)
}

func BenchmarkSyrk(b *testing.B) {
	var shapes []shape
	for _, sides := range [][2]int{{2, 2}, {5, 5}, {8, 1000}, {16, 16}, {17, 1000}, {64, 64}, {300, 300}, {500, 2}} {
		shapes = append(shapes, shape{"N", sides[0], sides[0], sides[1]}, shape{"T", sides[0], sides[0], sides[1]})
	}
	race(b, shapes, func(s shape) (lineup bench.Lineup, err error) {
		tA, _ := s.transposes()
		a := randomMatrix(tA, s.n, s.k)
		for _, library := range libraries {
			c := make([]float64, s.n*s.n)
			lineup.Contenders = append(lineup.Contenders, bench.Slice(library.name, func() []float64 {
				library.Dsyrk(blas.Upper, tA, s.n, s.k, 1, a.Data, a.Stride, 0, c, s.n)
				return c
			}))
		}
		return lineup, nil
	}, nil)
}

// raceVectors races Dgemv on matrices of the given rows and columns. It can add
// the read ceiling, which only reads as many bytes.
func raceVectors(b *testing.B, withCeiling bool, sides ...[2]int) {
	var shapes []shape
	for _, side := range sides {
		shapes = append(shapes, shape{"N", side[0], side[1], 1}, shape{"T", side[0], side[1], 1})
	}
	race(b, shapes, func(s shape) (lineup bench.Lineup, err error) {
		tA, _ := s.transposes()
		a, x := randomMatrix(blas.NoTrans, s.m, s.n), randomMatrix(blas.NoTrans, 1, max(s.m, s.n))
		for _, library := range libraries {
			y := make([]float64, s.m)
			if tA == blas.Trans {
				y = make([]float64, s.n)
			}
			lineup.Contenders = append(lineup.Contenders, onEveryCore(bench.Slice(library.name, func() []float64 {
				library.Dgemv(tA, s.m, s.n, 1, a.Data, a.Stride, x.Data, 1, 0, y, 1)
				return y[:min(len(y), 100)]
			})))
		}
		if withCeiling {
			lineup.Bytes = 8 * len(a.Data)
		}
		return lineup, nil
	}, nil)
}

// onEveryCore gives a contender's other cores time to wake.
func onEveryCore(c bench.Contender) bench.Contender {
	start := c.Start
	c.Start = func() (bench.Runner, error) {
		runner, err := start()
		runner.ManyCores = true
		return runner, err
	}
	return c
}

func BenchmarkGemvCached(b *testing.B) {
	raceVectors(b, false, [2]int{32, 32}, [2]int{101, 101}, [2]int{256, 200}, [2]int{1000, 32}, [2]int{10_000, 4},
		[2]int{10_000, 32}, [2]int{2000, 15}, [2]int{500, 784}, [2]int{12, 4000})
}

func BenchmarkGemvSmall(b *testing.B) {
	raceVectors(b, false, [2]int{2, 2}, [2]int{4, 4}, [2]int{3, 30}, [2]int{9, 9}, [2]int{10, 10}, [2]int{5, 21},
		[2]int{7, 100}, [2]int{100, 1}, [2]int{50, 2}, [2]int{33, 3}, [2]int{15, 15})
}

func BenchmarkGemvLarge(b *testing.B) {
	var sides [][2]int
	for _, columns := range []int{4, 15, 32, 128, 255, 1024, 20_000, 500_000} {
		sides = append(sides, [2]int{16_000_000 / columns, columns})
	}
	raceVectors(b, true, sides...)
}
