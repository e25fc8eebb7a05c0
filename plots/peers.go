package plots

import (
	"cmp"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/peers"
)

// rivals returns the charts of the top rung against other languages' libraries.
func (j job) rivals() []figure {
	if !j.isGradient || len(j.sweep.Only(peers.Rivals()...)) == 0 {
		return nil
	}
	top := j.impls[len(j.impls)-1]
	impls := slices.Concat([]string{top}, peers.Rivals(), []string{"ceiling"})

	var rows []row
	for _, heat := range slices.SortedStableFunc(slices.Values(j.sweep), func(a, b bench.Heat) int { return cmp.Compare(a.Bytes, b.Bytes) }) {
		if heat.Find(top) != nil {
			rows = append(rows, row{heat.String(), heat})
		}
	}
	slowdown := measure{axis{label: "time, as a multiple of " + top + "'s", tick: format.Times}, func(h bench.Heat, s bench.Series) point {
		ratio := h.Find(top).Over(s)
		return point{y: ratio.Estimate, hollow: s.Impl != top && ratio.IsTie()}
	}}
	p := j.dots(rows, impls[:len(impls)-1], slowdown)
	p.y.label = "n × m, from least data to most"
	f := j.figure("8 peers", top+" against its peers", []string{intervalFact(j.sweep), hollowFact}, p)
	f.extraHeight = heightFor(len(rows))

	figures := []figure{f}
	if along := j.sweep.AlongN()[0]; len(along) > 2 {
		figures = append(figures, j.figure("8 peers time n", "the peers' run time against n",
			[]string{fixedM(along), intervalFact(along)}, j.lines(along, impls, j.alongN(), timePerCall)))
	}
	return figures
}

// interpreters returns the chart of UFLDL's three in each language.
func (j job) interpreters() []figure {
	if len(j.three) == 0 {
		return nil
	}
	heat := j.sweep.Typical()
	var rows []row
	for _, language := range peers.Languages() {
		r := row{name: language}
		for _, rung := range j.three {
			if series := heat.Find(peers.Interpreted(language, rung)); series != nil {
				r.heat.Series = append(r.heat.Series, bench.Series{Impl: rung, Seconds: series.Seconds})
			}
		}
		if r.heat.Series != nil {
			rows = append(rows, r)
		}
	}
	if rows == nil {
		return nil
	}
	rows = append(rows, row{"Go", heat})
	return []figure{j.figure("9 interpreters", "UFLDL's three in each language", []string{"At " + heat.String() + ".", intervalFact(j.sweep), hollowFact},
		j.dots(rows, j.three, timePerCall), j.dots(rows, j.three, speedupOver(j.three[0])))}
}
