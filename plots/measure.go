package plots

import (
	"cmp"
	"math"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/chart"
	"example.com/vecgrad/internal/format"
)

// A measure is a property of a series that goes on an axis.
type measure struct {
	chart.Axis
	of func(bench.Heat, bench.Series) (value bench.Estimate, hollow bool)
}

var unknown = bench.Exactly(math.NaN())

var timePerCall = measure{
	chart.Axis{Label: "time per call", Tick: format.Seconds},
	func(_ bench.Heat, s bench.Series) (bench.Estimate, bool) { return s.Time(), false },
}

var throughput = measure{
	chart.Axis{Label: "throughput", Tick: format.Rate, Headroom: true},
	func(_ bench.Heat, s bench.Series) (bench.Estimate, bool) { return s.Throughput(), false },
}

var deviation = measure{
	chart.Axis{Label: "relative error", Tick: chart.PlainNumber},
	func(_ bench.Heat, s bench.Series) (bench.Estimate, bool) { return bench.Exactly(s.Deviation), false },
}

func speedupOver(base string) measure {
	axis := chart.Axis{Label: "speed-up over " + base, Tick: format.Times}
	return measure{axis, func(h bench.Heat, s bench.Series) (bench.Estimate, bool) {
		if h.Find(base) == nil {
			return unknown, false
		}
		if s.Impl == base {
			return bench.Exactly(1), false
		}
		return plotted(s.Over(*h.Find(base)))
	}}
}

// plotted makes a speed-up hollow if it has been put to the test and has not passed.
func plotted(speedup bench.Speedup) (value bench.Estimate, hollow bool) {
	return speedup.Estimate, !speedup.Real && speedup.HasInterval()
}

// A dimension is what the lines of a chart run along.
type dimension struct {
	chart.Axis
	of func(bench.Heat, bench.Series) float64
}

func (j job) alongN() dimension {
	key := j.Sweep[0].SizeKey
	axis := chart.Axis{Label: axisLabel(j.N, cmp.Or(key.Name, "n")), Tick: format.Short}
	if slices.ContainsFunc(j.Sweep, func(h bench.Heat) bool { return h.SizeKey.InBytes }) {
		axis.Tick = format.Bytes
	}
	return dimension{axis, func(h bench.Heat, _ bench.Series) float64 { return float64(h.N) }}
}

func (j job) alongM() dimension {
	axis := chart.Axis{Label: axisLabel(j.M, "m"), Tick: format.Short}
	return dimension{axis, func(h bench.Heat, _ bench.Series) float64 { return float64(h.M) }}
}

func (j job) alongK() dimension {
	axis := chart.Axis{Label: axisLabel(j.K, "k"), Tick: format.Short}
	return dimension{axis, func(h bench.Heat, _ bench.Series) float64 { return float64(h.K) }}
}

var alongBytes = dimension{
	chart.Axis{Label: "size of the data", Tick: format.Bytes},
	func(_ bench.Heat, s bench.Series) float64 { return s.Bytes },
}

func axisLabel(meaning, letter string) string {
	if meaning == "" {
		return letter
	}
	return meaning + ", " + letter
}
