package main

import (
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad/exercises/yours"
)

// BenchmarkPlate calls your Plate again and again, so that it can be profiled.
func BenchmarkPlate(b *testing.B) {
	const side = 128
	start, dst := stripes(side), mat.NewDense(side, side, nil)
	for b.Loop() {
		yours.Plate(dst, start, steps)
	}
	cellSteps := float64(b.N) * side * side * steps
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/cellSteps, "ns/cell")
}
