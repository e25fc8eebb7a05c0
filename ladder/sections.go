package ladder

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/peers"
)

// sections returns the lesson as this run shows it. A question that the run cannot
// answer gets an empty answer, and the report leaves it out.
func sections(j bench.Job) []bench.Section {
	ceiling := j.CeilingSection(topInFloat64(j))
	if ceiling.Answer != "" {
		ceiling.Answer += cacheDrop(j) + pastTheCeiling(j)
		ceiling.Finding += pastTheCeiling(j)
		ceiling.Reading = chapter(7, "cores")
	}
	return []bench.Section{
		matrixGain(j), matrixLoss(j), vectorGain(j), coresGain(j), ceiling, fewerBytes(j),
		peersLead(j), interpreters(j),
	}
}

// topInFloat64 returns the highest rung that ran and that reads all the bytes of X.
func topInFloat64(j bench.Job) string {
	if len(j.Main) > 1 {
		j.Main = slices.DeleteFunc(slices.Clone(j.Main), func(name string) bool { return name == compact })
	}
	return j.Top()
}

func chapter(number int, file string) string {
	return fmt.Sprintf("chapter %d of the course, docs/course/%02d-%s.md", number, number, file)
}

// pair returns the series of two contenders at the size to quote, if they met.
func pair(j bench.Job, impl, base string) (s, other bench.Series, heat bench.Heat, ok bool) {
	heats := j.Sweep.With(impl, base)
	if len(heats) == 0 {
		return s, other, heat, false
	}
	heat = heats.Nearest(j.HeadlineHeat().Size)
	return heat.Series[0], heat.Series[1], heat, true
}

func matrixGain(j bench.Job) bench.Section {
	section := bench.Section{
		Question: "What does the matrix form gain?",
		Chart:    bench.CoreChart, Code: j.Core, Reading: chapter(3, "three"),
	}
	matrix, loops, heat, ok := pair(j, "matrix", "loops")
	if !ok {
		return section
	}
	section.Answer = fmt.Sprintf("At %v, %s, with the same arithmetic.", heat, matrix.Compare(loops))
	if partial, loops, _, ok := pair(j, "partial", "loops"); ok {
		section.Answer += fmt.Sprintf(" Halfway there, %s.", partial.Compare(loops))
	}
	return section
}

// A loss is a size at which the matrix form is slower than a lower rung.
type loss struct {
	heat     bench.Heat
	winner   string
	slowdown float64
}

func (l loss) String() string {
	return fmt.Sprintf("at %v it takes %s as long as %s", l.heat, format.Times(l.slowdown), l.winner)
}

// matrixLosses returns the losses that are beyond doubt, and the number of sizes
// that had samples enough to show one.
func matrixLosses(j bench.Job) (losses []loss, judged int) {
	// Over dozens of sizes, a smaller difference would now and then pass for real.
	const clearLoss = 1.05
	for _, heat := range j.Sweep.Only(j.Core...) {
		matrix := heat.Find("matrix")
		rivals := slices.DeleteFunc(heat.Ranking(), func(s bench.Series) bool { return s.Impl == "matrix" })
		if matrix == nil || len(rivals) == 0 {
			continue
		}
		lead := rivals[0].Over(*matrix)
		if lead.HasInterval() {
			judged++
		}
		if lead.Real && lead.Median > clearLoss {
			losses = append(losses, loss{heat, rivals[0].Impl, lead.Median})
		}
	}
	return losses, judged
}

func matrixLoss(j bench.Job) bench.Section {
	section := bench.Section{
		Question: "When does it lose?",
		Chart:    bench.WinnerChart, Code: []string{"blocked"}, Reading: chapter(5, "caches"),
	}
	losses, judged := matrixLosses(j)
	if len(losses) == 0 {
		if judged > 0 {
			section.Answer = "The matrix form was not clearly slower than a lower rung at any size of this run."
		}
		return section
	}

	// The matrix form loses for different reasons on data that is tiny and on data that is large.
	const large = 1e6
	var cases []string
	for _, isLarge := range []bool{false, true} {
		some := slices.DeleteFunc(slices.Clone(losses), func(l loss) bool { return l.heat.Bytes() >= large != isLarge })
		if len(some) > 0 {
			worst := slices.MaxFunc(some, func(a, b loss) int { return cmp.Compare(a.slowdown, b.slowdown) })
			cases = append(cases, worst.String())
		}
	}
	section.Finding = "The matrix form can lose: " + strings.Join(cases, ", and ") + "."
	sizes := format.Plural(max(judged, len(losses)), "size")
	section.Answer = fmt.Sprintf("It loses at %d of %s: %s.", len(losses), sizes, strings.Join(cases, ", and "))
	if both := j.Sweep.With("blocked", "matrix"); len(both) > 0 {
		if heat := both.Nearest(bench.Size{}); heat.Bytes() >= large {
			section.Answer += fmt.Sprintf(" Working on cache-sized blocks is the remedy for large data: at %v, %s.",
				heat, heat.Series[0].Compare(heat.Series[1]))
		}
	}
	return section
}

func vectorGain(j bench.Job) bench.Section {
	section := bench.Section{
		Question: "What do vector instructions add?",
		Chart:    bench.SecondAxisChart, Code: []string{"simd"}, Reading: chapter(6, "simd"),
	}
	below := j.Main[max(slices.Index(j.Main, "simd")-1, 0)]
	simd, lower, heat, ok := pair(j, "simd", below)
	if !ok || below == "simd" {
		return section
	}
	section.Answer = fmt.Sprintf("At %v, %s, on the same one core.", heat, simd.Compare(lower))
	if leads := j.Sweep.Leads("simd", below); len(leads) > 1 {
		most := slices.MaxFunc(leads, func(a, b bench.Lead) int { return cmp.Compare(a.Median, b.Median) })
		least := bench.LeastLead(leads)
		section.Answer += fmt.Sprintf(" The gain runs from %s, at %v, to %s, at %v.",
			format.Times(least.Median), least.Size, format.Times(most.Median), most.Size)
	}
	if j.Run.Config["isa"] == "go" {
		section.Answer += " This run had no vector instructions, so that is the kernel's layout alone."
	}
	return section
}

func coresGain(j bench.Job) bench.Section {
	section := bench.Section{
		Question: "What do more cores add?",
		Chart:    bench.DuelChart, Code: []string{"parallel"}, Reading: chapter(7, "cores"),
	}
	parallel, simd, heat, ok := pair(j, "parallel", "simd")
	if !ok {
		return section
	}
	section.Answer = fmt.Sprintf("At %v, %s.", heat, parallel.Compare(simd))
	cores := j.Run.Config.Cores()
	effective := bench.Sweep{heat}.EffectiveCores()
	switch {
	case cores == 1:
		section.Answer += " This run had only one core."
	case effective < bench.FewCores:
		section.Answer += fmt.Sprintf(" The other cores gave little at the time: "+
			"even pure arithmetic ran only %s as fast "+
			"on %d cores as on one. So this says nothing about the size.", format.Times(effective), cores)
	case effective >= bench.FewCores:
		section.Answer += fmt.Sprintf(" Pure arithmetic ran %s as fast on %d cores as on one.",
			format.Times(effective), cores)
	}
	section.Finding = section.Answer
	return section
}

// cacheDrop returns a sentence on how the speed falls as the data outgrows the
// caches, or "". It follows one core, since the ceiling's own curve also rises
// where the other cores join in.
func cacheDrop(j bench.Job) string {
	const clearDrop = 1.25
	sweeps := j.Sweep.Only("simd").AlongN()
	if len(sweeps) == 0 {
		return ""
	}
	rate := func(h bench.Heat) float64 { return h.Series[0].Throughput().Median }
	best := slices.MaxFunc(sweeps[0], func(a, b bench.Heat) int { return cmp.Compare(rate(a), rate(b)) })
	largest := sweeps[0][len(sweeps[0])-1]
	if rate(best) < clearDrop*rate(largest) {
		return ""
	}
	return fmt.Sprintf(" Less data is quicker to reach: on one core, simd runs at %s on %s, and at %s on %s.",
		format.Rate(rate(best)), format.Bytes(best.Bytes()), format.Rate(rate(largest)), format.Bytes(largest.Bytes()))
}

func peersLead(j bench.Job) bench.Section {
	section := bench.Section{
		Question: "How does it compare with other tools?",
		Chart:    bench.PeersChart,
		Reading:  chapter(7, "cores"),
	}
	var sentences []string
	for _, others := range [][]string{peers.Libraries(), {peers.Numba}} {
		leads := j.Sweep.Leads(j.Top(), others...)
		if len(leads) == 0 {
			continue
		}
		whom := format.List(j.Ran(others...))
		if len(j.Ran(others...)) > 1 {
			whom = "the best of " + whom
		}
		worst := bench.LeastLead(leads)
		text := fmt.Sprintf("At %v, %s %s.", worst.Size, j.Top(), worst.Phrase(worst.Best))
		if len(leads) > 1 {
			text = fmt.Sprintf("Over %d sizes, %s runs at %s the speed of %s (geometric mean). At worst, at %v, it %s.",
				len(leads), j.Top(), format.Times(bench.MeanLead(leads)), whom, worst.Size, worst.Phrase(worst.Best))
		}
		sentences = append(sentences, text)
		section.Finding = sentences[0]
	}
	section.Answer = strings.Join(sentences, " ")
	return section
}

func interpreters(j bench.Job) bench.Section {
	section := bench.Section{
		Question: "What does the matrix form gain in an interpreter?",
		Chart:    bench.PortsChart, Reading: chapter(4, "interpreters"),
	}
	heat := j.Sweep.Nearest(j.Headline)
	var gains []string
	for _, port := range j.Ports {
		loops := heat.Find(port.Prefix + "loops")
		matrix := heat.Find(port.Prefix + "matrix")
		if loops != nil && matrix != nil {
			gains = append(gains, "in "+port.Language+" it "+matrix.Over(*loops).Phrase("loops"))
		}
	}
	if len(gains) > 1 {
		section.Answer = fmt.Sprintf("Take the matrix form at %v: %s.", heat, strings.Join(gains, "; "))
		section.Finding = section.Answer
	}
	return section
}
