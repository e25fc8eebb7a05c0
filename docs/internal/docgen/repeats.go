package main

import (
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/ladder"
)

// overRepeats returns a figure of the headline heat of each repeated run, in order.
func (g *generator) overRepeats(figure func(bench.Heat) float64) (sorted []float64) {
	for _, run := range g.runs["repeats"] {
		sorted = append(sorted, figure(run.Jobs(ladder.Suite())[0].HeadlineHeat()))
	}
	slices.Sort(sorted)
	return sorted
}

func (g *generator) gains(impl string) []float64 {
	return g.overRepeats(func(h bench.Heat) float64 { return h.Find(impl).Over(*h.Find("loops")).Median })
}

func (g *generator) medianTime(impl string) string {
	times := g.overRepeats(func(h bench.Heat) float64 { return h.Find(impl).Time().Median })
	return format.Seconds(times[len(times)/2])
}

// medianGain returns the median of a rung's speed-ups over loops.
func (g *generator) medianGain(impl string) string {
	gains := g.gains(impl)
	return format.Times(gains[len(gains)/2])
}

func (g *generator) gainRange(impl string) string {
	gains := g.gains(impl)
	return format.Times(gains[0]) + " to " + format.Times(gains[len(gains)-1])
}
