package main

import (
	"fmt"
	"math"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/peers"
)

// These are the jobs in which rung 7 races the peers. The last is the one of 4 bytes.
var compactJobs = []struct{ job, data string }{
	{"fashion logistic", "Fashion-MNIST"}, {"peers logistic/bytes=1", "pixels"},
	{"peers logistic/bytes=2", "prices"}, {"peers logistic/bytes=4", "measurements"},
}

// compactLeads returns rung 7's leads in the jobs from first up to end.
func (g *generator) compactLeads(first, end int, others ...string) (leads []bench.Lead) {
	for _, job := range compactJobs[first:end] {
		leads = slices.Concat(leads, g.sweeps[job.job].Leads("compact", others...))
	}
	return leads
}

// compactLead returns the mean lead over the best library, on data of 1 or 2 bytes.
func (g *generator) compactLead() string {
	return format.Times(bench.MeanLead(g.compactLeads(0, 3, peers.Libraries()...)))
}

func (g *generator) compactTargets() string {
	least := func(other string) float64 { return bench.LeastLead(g.compactLeads(0, 4, other)).Median }
	mean := func(first, end int) float64 { return bench.MeanLead(g.compactLeads(first, end, peers.Libraries()...)) }
	return markdown(bench.Table{
		{"Data, and against whom", "Target", "Measured"},
		goalRow("1 or 2 bytes, the best library in float64", 5, mean(0, 3)),
		goalRow("4 bytes, the best library in float64", 3, mean(3, 4)),
		goalRow("The worst of all, NumPy in float32", 1, least(peers.Float32)),
		goalRow("The worst of all, Numba on the same bytes", 1, least(peers.NumbaBytes)),
		goalRow("The worst of all, rung 6", 1, least("parallel")),
	})
}

func (g *generator) compactTable() string {
	table := bench.Table{{
		"Data", "n × m", "compact", "over rung 6", "over the best library", "over NumPy in float32",
		"over Numba on bytes", "New is paid for after",
	}}
	for _, job := range compactJobs {
		for _, heat := range g.sweeps[job.job] {
			compact, parallel := *heat.Find("compact"), *heat.Find("parallel")
			row := []string{job.data, heat.String(), format.Seconds(compact.Time().Median)}
			for _, others := range [][]string{{"parallel"}, peers.Libraries(), {peers.Float32}, {peers.NumbaBytes}} {
				row = append(row, bench.Sweep{heat}.Leads("compact", others...)[0].Speedup.String())
			}
			calls := (compact.SetupSeconds - parallel.SetupSeconds) / (parallel.Time().Median - compact.Time().Median)
			table = append(table, append(row, fmt.Sprintf("%.0f calls", max(math.Ceil(calls), 1))))
		}
	}
	return markdown(table)
}
