package plots

import (
	"fmt"
	"slices"
	"strings"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/chart"
	"example.com/vecgrad/internal/format"
)

// A comparison draws the same job from several runs. Its own job has the heats of
// all of them, so each contender has the same style in every panel.
type comparison struct {
	job
	runs  bench.Comparison
	drawn []map[measurement]bool // Each run has its own record of what was drawn.
}

func comparisonFigures(runs bench.Comparison) []figure {
	c := comparison{job: newJob(runs.Merged(), false), runs: runs}
	for range runs {
		c.drawn = append(c.drawn, map[measurement]bool{})
	}
	figures := slices.Concat(c.changes(), c.atOneSize(), c.sideBySide())
	for i := range figures {
		figures[i].Subtitles[0] = c.machines()
	}
	for i, run := range runs {
		rest := newJob(run, true)
		rest.order = c.order
		rest.drawn = c.drawn[i]
		figures = append(figures, rest.otherSizes()...)
	}
	return figures
}

// machines names the CPUs that the runs were made on.
func (c comparison) machines() string {
	var cpus, summaries []string
	for _, run := range c.runs {
		cpus = append(cpus, run.Run.Config.CPU())
		summaries = append(summaries, run.Run.Config.Summary())
	}
	cpus = slices.Compact(slices.Sorted(slices.Values(cpus)))
	switch {
	case len(slices.Compact(summaries)) == 1:
		return summaries[0] + "."
	case len(cpus) == 1:
		return cpus[0] + "."
	}
	return fmt.Sprintf("%d CPUs: %s.", len(cpus), strings.Join(cpus, "; "))
}

// ofRun returns the job of one run, with the styles that all share.
func (c comparison) ofRun(i int) job {
	j := c.job
	j.Sweep = c.runs[i].Sweep
	j.drawn = c.drawn[i]
	return j
}

// byRun returns a job whose contenders are the runs. It suits runs that all have
// the same single contender, as when a benchmark is run on 1, 2 and 4 cores.
func (c comparison) byRun() job {
	var heats bench.Sweep
	for i, run := range c.runs {
		for _, heat := range run.Sweep.Only(c.Base) {
			c.drawn[i][measurement{heat.Size, c.Base}] = true
			series := heat.Series[0]
			series.Impl = run.Run.Name
			series.Unpaired = true
			at := slices.IndexFunc(heats, func(h bench.Heat) bool { return h.Size == heat.Size })
			if at < 0 {
				at = len(heats)
				heat.Series = nil
				heats = append(heats, heat)
			}
			heats[at].Series = append(heats[at].Series, series)
		}
	}
	results := &bench.Results{Heats: heats}
	j := newJob(bench.Suite{N: c.N, M: c.M, K: c.K}.Describe(results, results.Sweeps()[0]), false)
	j.Title = c.Title
	j.Key = c.Key
	if c.Title != c.Base {
		j.Title += ", " + c.Base
	}
	return j
}

// changes returns charts of each later run's speed over the first's.
func (c comparison) changes() (figures []figure) {
	title := "speed-up over " + c.runs[0].Run.Name
	if len(c.Main) == 1 {
		j := c.byRun()
		for _, v := range j.mainViews() {
			figures = append(figures, v.figure(changeChart, title, v.facts(hollowFact), v.panel(speedupOver(j.Base))))
		}
		return figures
	}
	if len(c.runs) > 2 {
		return nil
	}
	axis := chart.Axis{Label: title, Tick: format.Times}
	change := measure{axis, func(h bench.Heat, s bench.Series) (bench.Estimate, bool) {
		if speedup, ok := c.runs.Change(h, s); ok {
			return plotted(speedup)
		}
		return unknown, false
	}}
	later := c.ofRun(1)
	later.Sweep = c.runs.Shared(c.runs[1])
	if len(later.Sweep) == 0 {
		return nil
	}
	for _, v := range later.mainViews() {
		heading := c.runs[1].Run.Name + " over " + c.runs[0].Run.Name
		figures = append(figures, v.figure(changeChart, heading, v.facts(hollowFact), v.panel(change)))
	}
	return figures
}

// atOneSize returns charts with a row for each run, however many there are.
func (c comparison) atOneSize() (figures []figure) {
	headline := c.HeadlineHeat()
	title := "every run"
	if headline.HasSize() {
		title += " at " + headline.String()
	}
	var rows []row
	for i, run := range c.runs {
		r := row{name: run.Run.Name}
		if at := run.Sweep.Where(func(h bench.Heat) bool { return h.Size == headline.Size }); len(at) > 0 {
			r.heat = at[0]
		}
		for _, impl := range c.Main {
			c.drawn[i][measurement{headline.Size, impl}] = true
		}
		rows = append(rows, r)
	}
	for impls := range slices.Chunk(c.Main, chart.Styles) {
		panels := []chart.Panel{c.dots(rows, impls, timePerCall)}
		if len(c.Main) > 1 {
			panels = append(panels, c.dots(rows, impls, speedupOver(c.Base)))
		}
		facts := []string{intervalFact(c.Sweep), hollowFact}
		figures = append(figures, c.figure(everyRunChart, title, facts, panels...))
	}
	return figures
}

// sideBySide returns charts of the runs against n, with a panel for each.
func (c comparison) sideBySide() (figures []figure) {
	if len(c.Main) == 1 {
		j := c.byRun()
		for _, v := range j.mainViews() {
			title := "run time" + v.against(v.alongN().Label)
			figures = append(figures, v.figure(everyTimeChart, title, v.facts(), v.times()))
		}
		return append(figures, j.otherSizes()...)
	}
	for impls := range slices.Chunk(c.Main, chart.Styles) {
		var times, speedups []chart.Panel
		for i, run := range c.runs {
			if sweeps := run.Sweep.AlongN(); len(sweeps) > 0 {
				v := c.ofRun(i).lineViews(sweeps[0], impls, c.alongN(), "")[0]
				time := v.times()
				speedup := v.panel(speedupOver(c.Base))
				time.Heading = []string{run.Run.Name, run.Run.Config.Summary(), describe(besides("n", sweeps[0]))}
				speedup.Heading = time.Heading
				times = append(times, time)
				speedups = append(speedups, speedup)
			}
		}
		if len(times) == 0 {
			return nil
		}
		chart.ShareAxes(times)
		chart.ShareAxes(speedups)
		figures = append(figures,
			c.figure(everyTimeChart, "run time against n", []string{intervalFact(c.Sweep)}, times...),
			c.figure(everySpeedupChart, "speed-up over "+c.Base,
				[]string{intervalFact(c.Sweep), hollowFact}, speedups...))
	}
	return figures
}
