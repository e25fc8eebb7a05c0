package bench_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/plots"
)

// Two ways to add up n numbers are checked against each other, raced and charted.
func Example() {
	race := bench.Race{Name: "Sum", Sizes: bench.Sizes(1000, 10_000, 100_000), Budget: time.Second}
	race.Prepare = func(size bench.Size) (bench.Lineup, error) {
		x := slices.Repeat([]float64{0.1}, size.N)
		return bench.Lineup{Outputs: 1, Contenders: []bench.Contender{
			bench.Func("Sum", func(dst []float64) { dst[0] = floats.Sum(x) }),
			bench.Func("SumCompensated", func(dst []float64) { dst[0] = floats.SumCompensated(x) }),
		}}, nil
	}
	results, err := race.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	charts, err := plots.Draw(plots.Options{}, results)
	if err != nil {
		log.Fatal(err)
	}
	for _, chart := range charts { // plots.Save would write the charts to a folder.
		fmt.Println(chart.File)
	}
	// Output:
	// 2-time-n-sum.png
	// 4-speedup-sum.png
}
