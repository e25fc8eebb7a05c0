package main

import (
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/simdblas"
)

// A multiplier sets C = AB. All three are n×n and stored row by row, and n is a
// multiple of every tile's sides.
type multiplier func(c, a, b []float64, n int)

// product is chapter 10's experiment: the steps from three loops to a library.
func product() bench.Race {
	race := bench.Race{Name: "Product", Budget: 40 * time.Second, Sizes: bench.Sizes(48, 96, 192, 480, 1440)}
	race.Prepare = func(size bench.Size) (bench.Lineup, error) {
		n := size.N
		a, b := randomMatrix(n, 1), randomMatrix(n, 2)
		lineup := bench.Lineup{Outputs: n * n}
		add := func(name string, multiply multiplier, manyCores bool) {
			runner := bench.Timed(func(c []float64) { multiply(c, a, b, n) })
			runner.ManyCores = manyCores
			start := func() (bench.Runner, error) { return runner, nil }
			lineup.Contenders = append(lineup.Contenders, bench.Contender{Name: name, Start: start})
		}
		add("loops", threeLoops, false)
		add("reordered", reordered, false)
		add("tile", registerTile, false)
		if simdblas.Accelerated() {
			add("vector_tile", vectorTile, false)
			add("blocked", with(simdblas.Implementation{MaxCores: 1}), false)
			add("parallel", with(simdblas.Implementation{}), true)
		}
		add("gonum", with(gonum.Implementation{}), true)
		return lineup, nil
	}
	return race
}

func randomMatrix(n int, seed uint64) []float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	values := kernel.Allocate(n * n)
	for i := range values {
		values[i] = random.Float64()
	}
	return values
}

func threeLoops(c, a, b []float64, n int) {
	for i := range n {
		for j := range n {
			sum := 0.0
			for k, aik := range a[i*n:][:n] {
				sum += aik * b[k*n+j]
			}
			c[i*n+j] = sum
		}
	}
}

func reordered(c, a, b []float64, n int) {
	clear(c)
	for i := range n {
		row := c[i*n:][:n]
		for k, aik := range a[i*n:][:n] {
			for j, bkj := range b[k*n:][:n] {
				row[j] += aik * bkj
			}
		}
	}
}

func registerTile(c, a, b []float64, n int) {
	for j := 0; j < n; j += 3 {
		for i := 0; i < n; i += 2 {
			var c00, c01, c02, c10, c11, c12 float64
			a0, a1 := a[i*n:][:n], a[(i+1)*n:][:n]
			at := j
			for k, a0k := range a0 {
				a1k, bk := a1[k], b[at:at+3:at+3]
				c00, c10 = c00+a0k*bk[0], c10+a1k*bk[0]
				c01, c11 = c01+a0k*bk[1], c11+a1k*bk[1]
				c02, c12 = c02+a0k*bk[2], c12+a1k*bk[2]
				at += n
			}
			copy(c[i*n+j:], []float64{c00, c01, c02})
			copy(c[(i+1)*n+j:], []float64{c10, c11, c12})
		}
	}
}

func vectorTile(c, a, b []float64, n int) {
	tiles := kernel.Best().Tiles()
	widest := tiles.StepsFor(tiles.Width())
	clear(c)
	for j := 0; j < n; j += tiles.Width() {
		for i := 0; i < n; i += tiles.Rows {
			tiles.Outer(widest, n, 1, a[i*n:], n, 1, b[j:], n, c[i*n+j:], n)
		}
	}
}

func with(library blas.Float64) multiplier {
	return func(c, a, b []float64, n int) {
		library.Dgemm(blas.NoTrans, blas.NoTrans, n, n, n, 1, a, n, b, n, 0, c, n)
	}
}
