package main

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
)

// blasHeats returns the heats of one of the benchmarks of simdblas, such as "Square".
func (g *generator) blasHeats(benchmark string) bench.Sweep {
	for _, run := range g.runs["blas"] {
		if run.Heats[0].Benchmark == benchmark {
			return run.Heats
		}
	}
	panic("the reference results lack the benchmark " + benchmark)
}

// blasMean returns the geometric mean of the speed-ups of simdblas over another.
func (g *generator) blasMean(benchmark, other string) string {
	return format.Times(bench.MeanLead(g.blasHeats(benchmark).Leads("simd", other)))
}

func (g *generator) blasLeast(benchmark, other string) string {
	return format.Times(bench.LeastLead(g.blasHeats(benchmark).Leads("simd", other)).Median)
}

// blasTable returns each library's GFLOP/s on the products of one form, or of all.
func (g *generator) blasTable(benchmark, onlyForm string) string {
	table := bench.Table{{"m × k by k × n", "Form", "gonum", "simdblas", "OpenBLAS"}}
	formulas := map[string]string{"NN": "AB", "NT": "ABᵀ", "TN": "AᵀB"}
	for _, heat := range g.blasHeats(benchmark) {
		form, depth, _ := strings.Cut(strings.TrimPrefix(heat.Group, "form="), "/k=")
		if onlyForm != "" && form != onlyForm {
			continue
		}
		k, _ := strconv.Atoi(depth)
		sides := fmt.Sprintf("%s × %s by %[2]s × %s", format.Count(heat.N), format.Count(k), format.Count(heat.M))
		row := append([]string{sides, formulas[form]}, slices.Repeat([]string{"-"}, 3)...)
		for i, impl := range []string{"gonum", "simd", "numpy"} {
			if series := heat.Find(impl); series != nil {
				row[2+i] = gigaflops(float64(heat.N)*float64(heat.M)*float64(k), *series)
			}
		}
		table = append(table, row)
	}
	return markdown(table)
}

// gflops returns a contender's GFLOP/s on the product of two square matrices.
func (g *generator) gflops(name, impl string) string {
	heat := g.heat(name, impl)
	return gigaflops(math.Pow(float64(heat.N), 3), heat.Series[0])
}

func gigaflops(multiplyAdds float64, s bench.Series) string {
	return fmt.Sprintf("%.1f", 2*multiplyAdds/s.Time().Median/1e9)
}
