package plots

import (
	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/chart"
)

// These kinds of chart show several runs.
const (
	everyRunChart     bench.ChartKind = "compare"
	changeChart       bench.ChartKind = "compare-change"
	everyTimeChart    bench.ChartKind = "compare-time-n"
	everySpeedupChart bench.ChartKind = "compare-speedup"
)

const (
	logAxes = " Both axes are logarithmic: equal steps are equal factors."
	logAxis = " The axis is logarithmic: equal steps are equal factors."
)

// lineCaptions and rowCaptions say how to read each kind of chart, as it is drawn
// with lines and with named rows.
var (
	lineCaptions = map[bench.ChartKind]string{
		bench.CoreChart: "On the left, lower is faster, and parallel lines differ by a constant factor. " +
			"The right shows that factor: above 1× is faster than the baseline." + logAxes,
		bench.TimeChart: "Lower is faster. Parallel lines differ by a constant factor." + logAxes,
		bench.SecondAxisChart: "Lower is faster. The gap between two lines is the gain, " +
			"and it changes with the shape of the data." + logAxes,
		bench.ThirdAxisChart: "Lower is faster. A line that is flat on the left has work that does not grow with k." +
			logAxes,
		bench.RooflineChart: "Higher is faster, and nothing can pass the roof. Under its slope a job waits for " +
			"memory, and under its flat part for arithmetic." + logAxes,
		bench.SpeedupChart: "Higher is faster. Below 1×, the baseline wins." + logAxes,
		bench.DuelChart: "At 1× the two are equal, and at 2× the first takes half the time. " +
			"A wide band means that the gain came and went.",
		bench.ThroughputChart: "Higher is faster. A dashed line is the ceiling, " +
			"and a dotted line is the size of a cache. " +
			"A curve drops where the data no longer fits in one." + logAxes,
		bench.ErrorChart: "Lower is more exact. Anything under the dashed line is only rounding." + logAxes,
		bench.PeersTimeChart: "Lower is faster. A line that is flat on the left shows the fixed cost of a call." +
			logAxes,
		changeChart:       "Above 1×, the later run is faster than the first.",
		everyTimeChart:    "Lower is faster. All the runs have the same axes." + logAxes,
		everySpeedupChart: "Higher is faster. Each run is measured from its own baseline." + logAxes,
	}
	rowCaptions = map[bench.ChartKind]string{
		bench.SpeedupChart:    "Further right is faster. Left of 1×, the baseline wins." + logAxis,
		bench.DuelChart:       "At 1× the two are equal, and at 2× the first takes half the time.",
		bench.ThroughputChart: "Further right is faster. A dash is the ceiling." + logAxis,
		bench.WinnerChart: "Each cell is one shape of the data, in the colour of the fastest. " +
			"The number is its lead over the second.",
		bench.PeersChart: "Further right is slower. Left of 1×, a peer wins." + logAxis,
		changeChart:      "Right of 1×, the later run is faster than the first.",
	}
)

func caption(kind bench.ChartKind, first chart.Panel) string {
	if first.Y.Names == nil {
		return lineCaptions[kind]
	}
	if text, ok := rowCaptions[kind]; ok {
		return text
	}
	return "For a time, further left is faster. For a speed-up, further right is faster." + logAxis
}
