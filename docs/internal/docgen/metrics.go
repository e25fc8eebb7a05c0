package main

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"

	"golang.org/x/perf/benchfmt"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/vecgrad/internal/format"
)

// This file has the figures that benchmarks report by themselves, with no race.

// metrics returns the values in one unit, of the benchmarks whose names match a pattern, least first.
func (g *generator) metrics(pattern, unit string) (values []float64) {
	folder, names := filepath.Join(g.root, "plots", "reference"), regexp.MustCompile(pattern)
	files := benchfmt.Files{Paths: []string{filepath.Join(folder, "checks.txt"), filepath.Join(folder, "pieces.txt")}}
	for files.Scan() {
		if result, ok := files.Result().(*benchfmt.Result); ok && names.Match(result.Name) {
			if value, ok := result.Value(unit); ok {
				values = append(values, value)
			}
		}
	}
	if files.Err() != nil || len(values) == 0 {
		panic(fmt.Sprintf("the reference results lack %s in %s (error: %v)", unit, pattern, files.Err()))
	}
	slices.Sort(values)
	return values
}

func (g *generator) median(pattern, unit string) float64 {
	return stat.Quantile(0.5, stat.Empirical, g.metrics(pattern, unit), nil)
}

func (g *generator) least(pattern, unit string) float64 { return g.metrics(pattern, unit)[0] }
func (g *generator) total(pattern, unit string) float64 { return floats.Sum(g.metrics(pattern, unit)) }

// training returns the last three cells of a row of the table of training.
func (g *generator) training(data string) string {
	ours, theirs := g.median("ScikitLearn/"+data, "sec/op"), g.median("ScikitLearn/"+data, "sklearn-sec")
	return format.Seconds(ours) + " | " + format.Seconds(theirs) + " | " + format.Times(theirs/ours)
}
