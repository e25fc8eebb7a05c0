package plots

import (
	"slices"
	"strings"

	"gonum.org/v1/plot/vg"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/peers"
)

// A job is one sweep of a run, with what its charts have in common.
type job struct {
	sweep   bench.Sweep
	config  bench.Config
	palette palette

	impls      []string // those of the main charts; the first is the base of speed-ups
	three      []string // UFLDL's, if the sweep has them
	key        string   // for file names
	title      string
	isGradient bool
}

func newJob(rungs []string, run *bench.Results, sweep bench.Sweep) job {
	all := sweep.Workers()
	j := job{sweep: sweep, config: run.Config, impls: all, palette: all, key: sweep[0].Title(), title: sweep[0].Title()}

	model, hasModel := strings.CutPrefix(sweep[0].Group, "model=")
	raced := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !slices.Contains(all, name) })
	}
	if hasModel && len(raced(rungs)) > 0 {
		j.isGradient, j.key, j.title = true, model, "The "+model+" gradient"
		j.impls, j.three, j.palette = raced(rungs), raced(rungs[:min(3, len(rungs))]), slices.Concat(rungs, peers.Rivals())
	}
	if len(j.impls) == 0 {
		j.impls = sweep.Impls()
	}
	return j
}

// figure returns a figure whose file is named after kind and whose subtitles are
// the machine and the given facts.
func (j job) figure(kind, title string, facts []string, panels ...panel) figure {
	machine := j.config.Summary()
	if data := j.config["data"]; data != "" {
		machine += ". Data: " + data
	}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	subtitles := []string{machine + ".", strings.Join(facts, " ")}
	return figure{name: kind + " " + j.key, title: j.title + ": " + title, subtitles: subtitles, panels: panels}
}

// A dimension is a property of a heat that goes on the x axis.
type dimension struct {
	axis
	of func(bench.Heat) float64
}

func (j job) alongN() dimension {
	return dimension{axis{label: j.describe("n", "samples"), tick: format.Short}, func(h bench.Heat) float64 { return float64(h.N) }}
}

func (j job) alongM() dimension {
	return dimension{axis{label: j.describe("m", "features"), tick: format.Short}, func(h bench.Heat) float64 { return float64(h.M) }}
}

func (j job) describe(letter, meaning string) string {
	if j.isGradient {
		return meaning + ", " + letter
	}
	return letter
}

// fixedM says what m is in a sweep along n.
func fixedM(sweep bench.Sweep) string {
	if sweep[0].M == 0 {
		return ""
	}
	return "m = " + format.Count(sweep[0].M) + "."
}

// A measure is a property of a series that goes on the other axis.
type measure struct {
	axis
	of func(bench.Heat, bench.Series) point // with only y and hollow set
}

var timePerCall = measure{
	axis{label: "time per call", tick: format.Seconds},
	func(_ bench.Heat, s bench.Series) point { return point{y: s.Time()} },
}

func speedupOver(base string) measure {
	return measure{
		axis{label: "speed-up over " + format.Clip(base, 24), tick: format.Times},
		func(h bench.Heat, s bench.Series) point {
			if h.Find(base) == nil {
				return gap
			}
			speedup := s.Over(*h.Find(base))
			return point{y: speedup.Estimate, hollow: s.Impl != base && speedup.IsTie()}
		},
	}
}

// The facts that tell how to read a chart.
const hollowFact = "A hollow marker is a difference that cannot be told from noise."

func intervalFact(sweep bench.Sweep) string {
	for _, heat := range sweep {
		if slices.ContainsFunc(heat.Series, func(s bench.Series) bool { return s.Time().HasInterval() }) {
			return "Medians, with 95% intervals shaded."
		}
	}
	return "Too few samples for intervals."
}

// lines returns a panel with a curve for each of impls.
func (j job) lines(sweep bench.Sweep, impls []string, x dimension, y measure) panel {
	p := panel{x: x.axis, y: y.axis}
	for _, impl := range impls {
		c := curve{style: j.palette.style(impl)}
		for _, heat := range sweep {
			at := gap
			if series := heat.Find(impl); series != nil {
				at = y.of(heat, *series)
				at.x = exactly(x.of(heat))
			}
			c.points = append(c.points, at)
		}
		if len(sweep.Only(impl)) > 0 {
			p.curves = append(p.curves, c)
		}
	}
	return p
}

// A row is one line of a panel of dots.
type row struct {
	name string
	heat bench.Heat
}

// dots returns a panel with the rows from the top down, and on each a marker for
// each of impls.
func (j job) dots(rows []row, impls []string, x measure) panel {
	p := panel{x: x.axis}
	for _, r := range slices.Backward(rows) {
		p.y.names = append(p.y.names, format.Clip(r.name, 24))
	}
	for k, impl := range impls {
		c := curve{style: j.palette.style(impl), separate: true}
		c.marker.size *= 1.35
		apart := 0.5 * (0.5 - (float64(k)+0.5)/float64(len(impls))) // so that equal values both show
		for i, r := range rows {
			if series := r.heat.Find(impl); series != nil {
				at := x.of(r.heat, *series)
				c.points = append(c.points, point{x: at.y, y: exactly(float64(len(rows)-1-i) + apart), hollow: at.hollow})
			}
		}
		if len(c.points) > 0 {
			p.curves = append(p.curves, c)
		}
	}
	return p
}

// heightFor returns what a figure must add to a slide to hold rows of dots.
func heightFor(rows int) vg.Length { return vg.Length(max(rows-12, 0)) * 28 }
