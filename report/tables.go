package report

import (
	"fmt"
	"io"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
)

type table struct {
	Title string
	Rows  bench.Table
}

// tableKey says how to read the cells of a table.
const tableKey = "± is the further end of a 95% interval. ~ is a tie: as fast, within the noise. " +
	"? marks a ratio with too little evidence to call it a difference or a tie."

// tables returns a job's times and speed-ups, in tables narrow enough to read: the
// main contenders, the top one with its peers, and each port.
func tables(job bench.Job, prefix string) (all []table) {
	ceiling, _ := job.Sweep.Ceiling()
	groups := [][]string{append(slices.Clone(job.Main), ceiling)}
	if peers := job.Ran(job.Peers...); len(peers) > 0 && !slices.Contains(peers, job.Top()) {
		groups = append(groups, append(peers, job.Top()))
	}
	for _, port := range job.Ports {
		var names []string
		for _, core := range job.Core {
			names = append(names, port.Prefix+core)
		}
		if port.Prefix != "" {
			groups = append(groups, names)
		}
	}

	for i, group := range groups {
		sweep := job.Sweep.Only(slices.Compact(group)...)
		if len(sweep) == 0 {
			continue
		}
		all = append(all, table{prefix + "time per call", sweep.Times()})
		if workers := sweep.Workers(); len(workers) > 1 {
			base := job.Base
			if i > 0 {
				base = workers[0]
			}
			all = append(all, table{prefix + "speed-up over " + base, sweep.Speedups(base)})
		}
	}
	if setups := setups(job); len(setups) > 1 {
		all = append(all, table{prefix + "set-up at " + job.HeadlineHeat().String(), setups})
	}
	return all
}

// setups returns what it costs to get each contender ready, where that is more than a call.
func setups(job bench.Job) bench.Table {
	heat := job.HeadlineHeat()
	rows := bench.Table{{"contender", "set-up", "paid for after"}}
	for _, series := range heat.Series {
		if rival, calls := heat.Payback(series); calls > 0 && series.SetupSeconds > series.Time().Median {
			payback := format.Plural(calls, "call") + ", against " + rival
			rows = append(rows, []string{series.Impl, format.Seconds(series.SetupSeconds), payback})
		}
	}
	return rows
}

func (s story) writeTables(w io.Writer) {
	for _, p := range s.Parts {
		for _, t := range p.Tables {
			fmt.Fprintf(w, "%s: %s\n%v\n", p.Title, t.Title, t.Rows)
		}
	}
	fmt.Fprintf(w, "%s\n\n", format.Wrap("", tableKey))
}
