package plots

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/chart"
	"example.com/vecgrad/internal/format"
)

// roofline returns the chart of all the jobs of a run under the machine's two limits.
// It goes with the first of them, so for the others it returns nothing.
func (j job) roofline(suites []bench.Suite) []figure {
	if j.Sweep[0].Operations == 0 {
		return nil
	}
	roof, ok := j.Run.Roofline()
	hasNoOperations := func(other bench.Job) bool { return other.Sweep[0].Operations == 0 }
	jobs := slices.DeleteFunc(j.Run.Jobs(suites...), hasNoOperations)
	if !ok || jobs[0].Sweep[0].Title() != j.Sweep[0].Title() {
		return nil
	}
	heats := slices.SortedFunc(slices.Values(roof.Heats), func(a, b bench.Heat) int {
		return cmp.Compare(a.Intensity(), b.Intensity())
	})

	p := chart.Panel{
		X: chart.Axis{Label: "operations for each byte of data", Tick: chart.PlainNumber},
		Y: chart.Axis{Label: "GFLOP/s", Tick: chart.PlainNumber, Headroom: true},
	}
	var impls []string
	for _, other := range jobs {
		impls = append(impls, other.Main...)
	}
	j.order = j.Order(bench.Sweep(heats).Workers())
	for _, impl := range j.order {
		if slices.Contains(impls, impl) {
			p.Curves = append(p.Curves, j.rates(heats, impl)...)
		}
	}
	ridge := roof.Peak / roof.ReadRate
	limit := chart.Curve{Style: chart.Limit("the roof")}
	left, right := min(heats[0].Intensity(), ridge)/1.5, max(heats[len(heats)-1].Intensity(), ridge)*1.5
	for _, x := range []float64{left, ridge, right} {
		limit.Points = append(limit.Points, chart.At(x, roof.At(x)/1e9))
	}
	p.Curves = append(p.Curves, limit)
	for _, heat := range heats {
		p.Marks = append(p.Marks, chart.Mark{X: heat.Intensity(), Label: markOf(heat, jobs)})
	}

	facts := fmt.Sprintf("On %s of data. All the cores read %s, and peak at %.0f GFLOP/s.",
		format.Bytes(heats[0].Bytes()), format.Rate(roof.ReadRate), roof.Peak/1e9)
	return []figure{j.figure(bench.RooflineChart, "the roofline", []string{facts}, p)}
}

// rates returns a contender's curve, unless it took part in none of the heats.
func (j job) rates(heats []bench.Heat, impl string) []chart.Curve {
	curve := chart.Curve{Style: j.style(impl).Larger()}
	for _, heat := range bench.Sweep(heats).Only(impl) {
		rate := heat.Rate(heat.Series[0])
		y := chart.Value{Median: rate.Median / 1e9, Low: rate.Low / 1e9, High: rate.High / 1e9}
		curve.Points = append(curve.Points, chart.Point{X: chart.Exactly(heat.Intensity()), Y: y})
	}
	if len(curve.Points) == 0 {
		return nil
	}
	return []chart.Curve{curve}
}

// markOf names a heat by its k or, if it has none, by its job.
func markOf(heat bench.Heat, jobs []bench.Job) string {
	if heat.K > 0 {
		return "k = " + format.Count(heat.K)
	}
	i := slices.IndexFunc(jobs, func(j bench.Job) bool { return j.Sweep[0].Title() == heat.Title() })
	if i < 0 || len(jobs) == 1 {
		return heat.String()
	}
	return format.Clip(jobs[i].Key, 20)
}
