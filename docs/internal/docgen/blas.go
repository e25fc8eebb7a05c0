package main

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/timing"
)

// blasResults returns the results of one of the benchmarks of simdblas, such as "Square".
func (g *generator) blasResults(benchmark string) timing.Sweep {
	for _, run := range g.runs["blas"] {
		if run.BySize[0].Benchmark == benchmark {
			return run.BySize
		}
	}
	panic("the reference results lack the benchmark " + benchmark)
}

// blasMean returns the geometric mean of the speed-ups of simdblas over another.
func (g *generator) blasMean(benchmark, other string) string {
	return format.Times(timing.MeanLead(g.blasResults(benchmark).Leads("simd", other)))
}

func (g *generator) blasLeast(benchmark, other string) string {
	return format.Times(timing.LeastLead(g.blasResults(benchmark).Leads("simd", other)).Median)
}

// squareTable returns each library's GFLOP/s on the product AB of two squares.
func (g *generator) squareTable() string {
	table := format.Table{{"Side", "gonum", "simdblas", "OpenBLAS"}}
	for _, result := range g.blasResults("Square") {
		if !strings.HasPrefix(result.Group, "form=NN") {
			continue
		}
		row := []string{format.Count(result.N)}
		for _, impl := range []string{"gonum", "simd", "numpy"} {
			row = append(row, gigaflops(result.N, *result.Find(impl)))
		}
		table = append(table, row)
	}
	return markdown(table)
}

// builtOnProducts are the benchmarks of gonum's calls that spend most of their time in BLAS.
var builtOnProducts = []string{
	"MulSymmetric", "MulTriangular", "Solve", "Inverse", "Cholesky", "LeastSquares", "Covariance",
}

// callsMean returns the geometric mean of the speed-ups over gonum, in all those calls, up to a side.
func (g *generator) callsMean(maxSide int) string {
	var leads []timing.Lead
	for _, call := range builtOnProducts {
		leads = append(leads, g.blasResults(call).Leads("simd", "gonum")...)
	}
	const sides = 4
	if len(leads) != sides*len(builtOnProducts) {
		panic("the run of gonum's calls lacks some sides")
	}
	leads = slices.DeleteFunc(leads, func(lead timing.Lead) bool { return lead.N > maxSide })
	return format.Times(timing.MeanLead(leads))
}

// callsTable returns each call's speed-up over gonum at each side, and its mean speed beside NumPy.
func (g *generator) callsTable() string {
	header := []string{"Call"}
	for _, result := range g.blasResults(builtOnProducts[0]) {
		header = append(header, "n = "+format.Count(result.N))
	}
	table := format.Table{append(header, "Beside NumPy")}
	for _, call := range slices.Concat(builtOnProducts, []string{"EigenSym", "SVD"}) {
		row := slices.Repeat([]string{"-"}, len(header))
		row[0] = call
		for i, lead := range g.blasResults(call).Leads("simd", "gonum") {
			row[1+i] = lead.Brief()
		}
		table = append(table, append(row, g.blasMean(call, "numpy")))
	}
	return markdown(table)
}

// gflops returns a contender's GFLOP/s on the product of two square matrices.
func (g *generator) gflops(name, impl string) string {
	result := g.result(name, impl)
	return gigaflops(result.N, result.Series[0])
}

func gigaflops(side int, s timing.Series) string {
	return fmt.Sprintf("%.1f", 2*math.Pow(float64(side), 3)/s.Time().Median/1e9)
}
