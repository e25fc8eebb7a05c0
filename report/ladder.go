package report

import (
	"cmp"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
)

// A ladder is the contenders at one size, with a bar for the speed of each.
type ladder struct {
	At   string // This names the size, or is empty.
	Base string
	Bars []bar
}

type bar struct {
	Name, Idea    string
	Time, Speedup string
	Length        float64 // The longest bar has length 1.
}

func newLadder(job bench.Job) ladder {
	heat := job.HeadlineHeat()
	base := heat.Find(job.Base)
	if base == nil {
		base = &heat.Series[0]
	}
	l := ladder{Base: base.Impl}
	if heat.HasSize() {
		l.At = heat.String()
	}
	if heat.M > 0 && job.N != "" && job.M != "" {
		l.At += " (" + job.N + " × " + job.M
		if heat.K > 0 {
			l.At += " × " + cmp.Or(job.K, "k")
		}
		l.At += ")"
	}

	longest := 0.0
	for _, series := range heat.Series {
		speedup := series.Over(*base)
		b := bar{
			Name:    series.Impl,
			Time:    format.Seconds(series.Time().Median),
			Speedup: speedup.Brief(),
			Length:  speedup.Median,
		}
		if series.Impl == base.Impl {
			b.Speedup = format.Times(1)
		}
		if i := slices.IndexFunc(job.Entries, func(e bench.Entry) bool { return e.Name == series.Impl }); i >= 0 {
			b.Idea = job.Entries[i].Idea
		}
		l.Bars = append(l.Bars, b)
		longest = max(longest, b.Length)
	}
	for i := range l.Bars {
		l.Bars[i].Length /= longest
	}
	return l
}
