package plots

import (
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/verify"
)

// maxSweeps limits the charts of one kind when several m, or several n, have
// equally many sizes.
const maxSweeps = 4

// runFigures returns the charts of one run. The numbers in their names put them
// in the order of the lesson.
func runFigures(rungs []string, run *bench.Results) []figure {
	var figures []figure
	for _, sweep := range run.Sweeps() {
		j := newJob(rungs, run, sweep)

		alongN := sweep.Only(j.impls...).AlongN()
		if len(alongN[0]) == 1 {
			alongN = alongN[:1]
		}
		for _, along := range alongN[:min(len(alongN), maxSweeps)] {
			j := j.keyed(len(alongN) > 1, "m", along[0].M)
			figures = append(figures, j.figuresAlongN(sweep.AtM(along[0].M))...)
		}

		alongM := sweep.Only(j.impls...).AlongM()
		for _, along := range alongM[:min(len(alongM), maxSweeps)] {
			if len(along) > 1 {
				figures = append(figures, j.keyed(len(alongM) > 1, "n", along[0].N).timeAgainstM(along))
			}
		}
		figures = slices.Concat(figures, j.winners(), j.rivals(), j.interpreters())
	}
	slices.SortStableFunc(figures, func(a, b figure) int { return strings.Compare(a.name[:1], b.name[:1]) })
	return figures
}

// keyed adds a size to the job's file names, if that is needed to tell them apart.
func (j job) keyed(needed bool, letter string, value int) job {
	if needed {
		j.key += fmt.Sprintf(" %s%d", letter, value)
	}
	return j
}

func (j job) figuresAlongN(sweep bench.Sweep) []figure {
	n, m, intervals := j.alongN(), fixedM(sweep), intervalFact(sweep)
	var figures []figure
	if len(j.three) > 1 {
		figures = append(figures, j.figure("1 three", "UFLDL's three implementations", []string{m, intervals, hollowFact},
			j.lines(sweep, j.three, n, timePerCall), j.lines(sweep, j.three, n, speedupOver(j.three[0]))))
	}
	figures = append(figures, j.figure("2 time n", "run time against n", []string{m, intervals}, j.lines(sweep, j.impls, n, timePerCall)))
	if base := j.impls[0]; len(j.impls) > 1 {
		figures = append(figures, j.figure("4 speedup", "speed-up over "+base, []string{m, intervals, hollowFact},
			j.lines(sweep, j.impls, n, speedupOver(base))))
	}
	if slices.ContainsFunc(sweep, func(h bench.Heat) bool { return h.Bytes > 0 }) {
		figures = append(figures, j.throughput(sweep))
	}
	if slices.ContainsFunc(sweep, func(h bench.Heat) bool { return h.Series[0].Deviation > 0 }) {
		figures = append(figures, j.roundingError(sweep))
	}
	return figures
}

func (j job) timeAgainstM(sweep bench.Sweep) figure {
	facts := []string{"n = " + format.Count(sweep[0].N) + ".", intervalFact(sweep)}
	return j.figure("3 time m", "run time against m", facts, j.lines(sweep, j.impls, j.alongM(), timePerCall))
}

func (j job) throughput(sweep bench.Sweep) figure {
	size := dimension{axis{label: "size of the data", tick: format.Bytes}, func(h bench.Heat) float64 { return h.Bytes }}
	rate := measure{axis{label: "throughput", tick: format.Rate, headroom: true}, func(h bench.Heat, s bench.Series) point {
		time := s.Time()
		if !time.HasInterval() {
			return point{y: exactly(h.Bytes / time.Median)}
		}
		return point{y: bench.Estimate{Median: h.Bytes / time.Median, Low: h.Bytes / time.High, High: h.Bytes / time.Low}}
	}}
	p := j.lines(sweep, append(slices.Clone(j.impls), "ceiling"), size, rate)
	p.behind = cacheMarks(j.config.Caches())
	return j.figure("5 throughput", "throughput against data size", []string{fixedM(sweep), intervalFact(sweep)}, p)
}

// cacheMarks draws a line at each cache's size, and names it in the headroom.
type cacheMarks []bench.Cache

// Plot draws those marks that are in view.
func (marks cacheMarks) Plot(c draw.Canvas, axes *plot.Plot) {
	toX, _ := axes.Transforms(&c)
	letters := lettering(14, grey)
	letters.XAlign = draw.XCenter
	free := c.Min.X
	for _, cache := range marks {
		x, half := toX(cache.Bytes), letters.Width(cache.String())/2
		if x < c.Min.X || x > c.Max.X {
			continue
		}
		c.StrokeLine2(draw.LineStyle{Color: grey, Width: 1, Dashes: []vg.Length{2, 3}}, x, c.Min.Y, x, c.Max.Y-20)
		x = max(min(x, c.Max.X-half), free+half+4)
		c.FillPolygon(white, []vg.Point{{X: x - half, Y: c.Max.Y}, {X: x + half, Y: c.Max.Y}, {X: x + half, Y: c.Max.Y - 19}, {X: x - half, Y: c.Max.Y - 19}})
		c.FillText(letters, vg.Point{X: x, Y: c.Max.Y}, cache.String())
		free = x + half
	}
}

func (j job) roundingError(sweep bench.Sweep) figure {
	deviation := measure{
		axis{label: "error ÷ size of the terms", tick: plainNumber},
		func(_ bench.Heat, s bench.Series) point { return point{y: exactly(s.Deviation)} },
	}
	p := j.lines(sweep, j.impls, j.alongN(), deviation)
	if j.isGradient {
		tolerance := curve{style: style{label: "tolerance", colour: grey, dashed: true}}
		for _, heat := range sweep {
			tolerance.points = append(tolerance.points, point{x: exactly(float64(heat.N)), y: exactly(verify.Tolerance)})
		}
		p.curves = append(p.curves, tolerance)
	}
	return j.figure("7 error", "rounding error against n", []string{fixedM(sweep), "The worst entry. An exact result has no marker."}, p)
}
