package main

import (
	"fmt"
	"math"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/benchfile"
	"example.com/vecgrad/internal/timing"
	"example.com/vecgrad/ladder"
)

// These benchmarks measure how well a second run agrees with the first. Each of
// their iterations is a run of the command, in a process of its own.

// runs runs the command once for each iteration, and returns the results.
func runs(b *testing.B, args ...string) []*bench.Results {
	dir := b.TempDir()
	if output, err := exec.Command("go", "build", "-o", dir, ".").CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	var folders []string
	for b.Loop() {
		folder := filepath.Join(dir, fmt.Sprint(len(folders)))
		command := exec.Command(filepath.Join(dir, "vecgrad"), append(args, "--out", folder)...)
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		folders = append(folders, folder)
	}
	all, err := benchfile.ReadFiles(folders...)
	if err != nil {
		b.Fatal(err)
	}
	return all
}

func median(values []float64) float64 {
	return stat.Quantile(0.5, stat.Empirical, slices.Sorted(slices.Values(values)), nil)
}

func isMiddleSize(size bench.Size) bool {
	return size.M == ladder.UsualM && 100 <= size.N && size.N <= 10_000
}

// Run this with -benchtime=5x.
func BenchmarkDefaultRuns(b *testing.B) {
	type point struct {
		size bench.Size
		rung string
	}
	all := runs(b)
	speedups := map[point][]timing.Estimate{}
	unevenness := 0.0
	for _, run := range all {
		for _, sweep := range run.Sweeps() {
			if !slices.Contains(sweep.Impls(), "loops") { // The sweep on pixels has only the upper rungs.
				continue
			}
			var perRow []float64
			for _, result := range sweep.Only(ladder.Names()...) {
				loops := result.Find("loops")
				if isMiddleSize(result.Size) {
					perRow = append(perRow, loops.Time().Median/float64(result.N))
				}
				for _, series := range result.Series[1:] {
					p := point{result.Size, series.Impl}
					speedups[p] = append(speedups[p], series.Over(*loops).Estimate)
				}
			}
			unevenness = max(unevenness, floats.Max(perRow)/floats.Min(perRow)-1)
		}
	}

	var stray, pairs, apart float64
	for p, estimates := range speedups {
		isOnOneCore := func(r ladder.Rung) bool { return r.Name == p.rung && !r.ManyCores }
		if isMiddleSize(p.size) && slices.ContainsFunc(ladder.Rungs(), isOnOneCore) {
			stray = max(stray, furthestFromMedian(estimates))
		}
		for i, first := range estimates {
			for _, second := range estimates[:i] {
				// A missing interval counts against us, since it would overlap with anything.
				pairs++
				if first.High < second.Low || second.High < first.Low || !first.HasInterval() || !second.HasInterval() {
					apart++
				}
			}
		}
	}
	b.ReportMetric(100*stray, "%speed-up-from-median")
	b.ReportMetric(100*unevenness, "%time-per-row-uneven")
	b.ReportMetric(100*apart/max(pairs, 1), "%intervals-apart")
}

func furthestFromMedian(estimates []timing.Estimate) (distance float64) {
	var values []float64
	for _, e := range estimates {
		values = append(values, e.Median)
	}
	for _, value := range values {
		distance = max(distance, math.Abs(value/median(values)-1))
	}
	return distance
}

// Run this with -benchtime=200x. It reports the least gain of matrix, as a share of its usual gain.
func BenchmarkShortRuns(b *testing.B) {
	var gains []float64
	for _, run := range runs(b, "--model=logistic", "--impl=loops,matrix", "--n=1000", "--budget=400ms", "--svg") {
		result := run.BySize[0]
		gains = append(gains, result.Find("matrix").Over(*result.Find("loops")).Median)
	}
	b.ReportMetric(floats.Min(gains)/median(gains), "least/usual")
}
