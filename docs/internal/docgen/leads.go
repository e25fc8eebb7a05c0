package main

import (
	"cmp"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/peers"
	"example.com/vecgrad/internal/timing"
	"example.com/vecgrad/internal/words"
	"example.com/vecgrad/ladder"
)

// These are the groups of shapes over which means are taken.
var groups = map[string][]bench.Size{
	"cached":   {{N: 1000, M: 15}, {N: 100_000, M: 3}, {N: 10_000, M: 31}, {N: 10_000, M: 100}},
	"uncached": {{N: 200, M: 20_000}, {N: 12_665, M: 784}, {N: 1_000_000, M: 15}, {N: 200_000, M: 255}},
	"huge":     {{N: 1_000_000, M: 15}, {N: 200_000, M: 255}},
}

// peerShapes is how many shapes the peers race on each ladder.
const peerShapes = 12

// rungs returns those that the reference run has, so a new rung needs no new run.
func (g *generator) rungs() []string { return g.sweeps["logistic"].Only(ladder.Names()...).Impls() }

func (g *generator) top() string { return g.rungs()[len(g.rungs())-1] }

// leads returns impl's lead over the best of others at each of a group's shapes.
func (g *generator) leads(model, group, impl string, others ...string) []timing.Lead {
	leads := g.sweeps["peers "+model].Leads(impl, others...)
	if len(leads) != peerShapes {
		panic("the run with the peers lacks some shapes")
	}
	return slices.DeleteFunc(leads, func(lead timing.Lead) bool {
		return group != "all" && !slices.Contains(groups[group], bench.Size{N: lead.N, M: lead.M})
	})
}

// lead returns the geometric mean of impl's lead over the best library.
func (g *generator) lead(model, group, impl string) string {
	return format.Times(timing.MeanLead(g.leads(model, group, impl, peers.Libraries()...)))
}

// overNumba returns the geometric mean of the top rung's lead over Numba.
func (g *generator) overNumba(model, group string) string {
	return format.Times(timing.MeanLead(g.leads(model, group, g.top(), peers.Numba)))
}

// leadTable returns the top rung's leads over the peers, for each group of shapes.
func (g *generator) leadTable() string {
	least := func(leads []timing.Lead) float64 { return timing.LeastLead(leads).Median }
	table := format.Table{{"Shapes, and against whom", "Linear", "Logistic"}}
	for _, line := range []struct {
		text, group string
		others      []string
		summarize   func([]timing.Lead) float64
	}{
		{"In the cache, the best library", "cached", peers.Libraries(), timing.MeanLead},
		{"In the cache, the best of all", "cached", peers.Rivals(), timing.MeanLead},
		{"Out of cache, the best library", "uncached", peers.Libraries(), timing.MeanLead},
		{"Out of cache, the best of all", "uncached", peers.Rivals(), timing.MeanLead},
		{"Above 100 MB, the read ceiling", "huge", []string{ceiling}, timing.MeanLead},
		{"The worst of the twelve shapes below, the best of all", "all", peers.Rivals(), least},
	} {
		row := []string{line.text}
		for _, model := range []string{"linear", "logistic"} {
			row = append(row, format.Times(line.summarize(g.leads(model, line.group, g.top(), line.others...))))
		}
		table = append(table, row)
	}
	return markdown(table)
}

// peers returns the times of the top rung and its rivals, smallest data first.
func (g *generator) peers(model string) string {
	top := g.top()
	sweep := g.sweeps["peers "+model].Only(slices.Concat([]string{top, tuned}, peers.Rivals(), []string{ceiling})...)
	slices.SortFunc(sweep, func(a, b timing.Result) int { return cmp.Compare(a.Bytes(), b.Bytes()) })
	table := words.Times(sweep)
	table[0] = append(table[0], "over the best library")
	for i, lead := range sweep.Leads(top, peers.Libraries()...) {
		table[i+1] = append(table[i+1], lead.Speedup.String())
	}
	return markdown(table)
}

// wideTable returns the top rung's leads on a few long rows.
func (g *generator) wideTable() string {
	table := format.Table{{"n × m", "over the best library", "over Numba"}}
	sweep := g.sweeps["wide logistic"]
	overNumba := sweep.Leads(g.top(), peers.Numba)
	for i, lead := range sweep.Leads(g.top(), peers.Libraries()...) {
		table = append(table, []string{lead.Size.String(), lead.Speedup.String(), overNumba[i].Speedup.String()})
	}
	return markdown(table)
}

// setups returns what the top rung's New costs at some sizes of a job.
func (g *generator) setups(job string, sizes ...string) string {
	table := format.Table{{"n × m", "New", "One call", "Paid for after"}}
	for _, size := range sizes {
		result := g.result(job+" "+size, g.rungs()...)
		top := *result.Find(g.top())
		payback := "never"
		if rival, calls := result.Payback(top); calls > 0 {
			payback = format.Plural(calls, "call") + ", against " + rival
		}
		row := []string{result.String(), format.Seconds(top.SetupSeconds), format.Seconds(top.Time().Median), payback}
		table = append(table, row)
	}
	return markdown(table)
}
