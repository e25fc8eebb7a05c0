// Capstone races your versions of Plate, and writes your report. This program is
// yours to edit: docs/course/capstone.md takes you through it.
package main

import (
	"context"
	"flag"
	"log"
	"math"
	"time"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/exercises/internal/starters"
	"example.com/vecgrad/exercises/yours"
	"example.com/vecgrad/report"
)

// Add a line for each version that you keep. The first is the baseline.
var versions = []struct {
	name  string
	plate func(dst, start *mat.Dense, steps int)
}{
	{"starter", starters.Plate},
	{"yours", yours.Plate},
}

// Write your answers here. They go into the report, each beside its chart.
var answers = []bench.Section{{
	Question: "Where did the time go?",
	Answer:   "Not written yet.",
	Chart:    bench.TimeChart,
}, {
	Question: "What did each change gain?",
	Answer:   "Not written yet.",
	Chart:    bench.SpeedupChart,
}, {
	Question: "What is the bound, how near are you, and what would you try next?",
	Answer:   "Not written yet.",
}}

const steps = 50

// stripes returns a square plate with warm and cold stripes.
func stripes(side int) *mat.Dense {
	plate := mat.NewDense(side, side, nil)
	plate.Apply(func(i, j int, _ float64) float64 { return math.Sin(float64(i+2*j) / 10) }, plate)
	return plate
}

func main() {
	race := bench.Race{Name: "Plate", Sizes: bench.Sizes(4, 8, 16, 32, 64, 128)}
	var options report.Options
	flag.DurationVar(&race.Budget, "budget", 20*time.Second, "how long the race takes")
	flag.StringVar(&options.Dir, "out", "", "the folder to write to (default: a new one under results/)")
	flag.Parse()

	race.Prepare = func(size bench.Size) (bench.Lineup, error) {
		side := size.N
		start := stripes(side)
		lineup := bench.Lineup{Outputs: side * side}
		for _, version := range versions {
			lineup.Contenders = append(lineup.Contenders, bench.Func(version.name, func(dst []float64) {
				version.plate(mat.NewDense(side, side, dst), start, steps)
			}))
		}
		return lineup, nil
	}
	options.Suites = []bench.Suite{{N: "cells on a side", Sections: func(bench.Job) []bench.Section { return answers }}}
	if err := report.Run(context.Background(), race, options); err != nil {
		log.Fatal(err)
	}
}
