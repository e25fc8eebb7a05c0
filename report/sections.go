package report

import (
	"fmt"
	"slices"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
)

// usualSections returns the questions for a job whose suite has none of its own.
func usualSections(job bench.Job) []bench.Section {
	heat := job.HeadlineHeat()
	ranking := heat.Ranking()
	fastest := ranking[0]
	at := ""
	if heat.HasSize() {
		at = "At " + heat.String() + ", "
	}

	times := bench.Section{Question: "How long does it take?", Chart: bench.TimeChart, Code: job.Main}
	times.Answer = fmt.Sprintf("%s%s takes %s.", at, fastest.Impl, format.Seconds(fastest.Time().Median))
	if len(ranking) > 1 {
		times.Question = "Which is fastest?"
		times.Answer = at + fastest.Compare(ranking[1]) + "."
		if len(ranking) > 2 {
			times.Answer = at + fastest.Compare(ranking[1]) + ", which comes second."
		}
	}
	return []bench.Section{times, orderSection(job, fastest.Impl), job.CeilingSection(fastest.Impl)}
}

// orderSection asks whether the contender that is fastest at one size is so at all.
func orderSection(job bench.Job, fastest string) bench.Section {
	section := bench.Section{Question: "Does that hold at every size?", Chart: bench.SpeedupChart}
	others := slices.DeleteFunc(slices.Clone(job.Main), func(impl string) bool { return impl == fastest })
	var worst *bench.Heat
	var least bench.Lead
	sizes := 0
	for _, heat := range job.Sweep {
		for _, lead := range (bench.Sweep{heat}).Leads(fastest, others...) {
			sizes++
			if worst == nil || lead.Median < least.Median {
				worst = &heat
				least = lead
			}
		}
	}
	if sizes < 2 {
		return section
	}
	verdict := "is fastest at each of the %d sizes. Its lead is smallest"
	if least.Median < 1 {
		verdict = "is not fastest at each of the %d sizes. It does worst"
	}
	section.Answer = fmt.Sprintf("%s "+verdict+" at %v, where it %s.", fastest, sizes, worst, least.Phrase(least.Best))
	section.Finding = section.Answer
	return section
}
