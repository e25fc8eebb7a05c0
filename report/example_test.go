package report_test

import (
	"context"
	"log"
	"slices"

	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/report"
)

// Two ways to add up n numbers are checked against each other and raced. This
// prints a summary, and writes results.txt, the charts and report.html.
func ExampleRun() {
	race := bench.Race{Name: "Sum", Sizes: bench.Sizes(100, 10_000, 1_000_000, 10_000_000)}
	race.Prepare = func(size bench.Size) (bench.Lineup, error) {
		x := slices.Repeat([]float64{0.25}, size.N)
		loop := func() (sum float64) {
			for _, value := range x {
				sum += value
			}
			return sum
		}
		return bench.Lineup{Bytes: 8 * size.N, Contenders: []bench.Contender{
			bench.Value("loop", loop),
			bench.Value("gonum", func() float64 { return floats.Sum(x) }),
		}}, nil
	}
	if err := report.Run(context.Background(), race, report.Options{}); err != nil {
		log.Fatal(err)
	}
}
