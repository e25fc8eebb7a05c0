package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/peers"
)

// A Lead is how one contender does against the best of several at one size.
type Lead struct {
	bench.Size
	Best string
	bench.Speedup
}

// Leads returns impl's lead over the best of others, at each size that has both.
func Leads(sweep bench.Sweep, impl string, others ...string) []Lead {
	var leads []Lead
	for _, heat := range sweep {
		ours, theirs := heat.Find(impl), bench.Sweep{heat}.Only(others...)
		if ours != nil && len(theirs) > 0 {
			best := theirs[0].Ranking()[0]
			leads = append(leads, Lead{heat.Size, best.Impl, ours.Over(best)})
		}
	}
	return leads
}

// MeanLead returns the geometric mean of leads.
func MeanLead(leads []Lead) float64 {
	ratios := make([]float64, len(leads))
	for i, lead := range leads {
		ratios[i] = lead.Median
	}
	return stat.GeometricMean(ratios, nil)
}

func (a analysis) rivals() string {
	var sentences []string
	for _, others := range [][]string{peers.Libraries(), {peers.Numba}} {
		leads, names := Leads(a.all, a.top, others...), a.all.Only(others...).Impls()
		if len(leads) == 0 {
			continue
		}
		whom := format.List(names)
		if len(names) > 1 {
			whom = "the best of " + whom
		}
		worst := slices.MinFunc(leads, func(a, b Lead) int { return cmp.Compare(a.Median, b.Median) })
		text := fmt.Sprintf("At %v, %s %s.", worst.Size, a.top, describeSpeedup(worst.Speedup, worst.Best))
		if len(leads) > 1 {
			text = fmt.Sprintf("Over %d sizes, %s runs at %s the speed of %s (geometric mean). At worst, at %v, it %s.",
				len(leads), a.top, format.Times(MeanLead(leads)), whom, worst.Size, describeSpeedup(worst.Speedup, worst.Best))
		}
		sentences = append(sentences, text)
	}
	return strings.Join(sentences, " ")
}

func (a analysis) interpreters() string {
	heat := a.all.Typical()
	var gains []string
	gain := func(language, loops, matrix string) {
		if slow, fast := heat.Find(loops), heat.Find(matrix); slow != nil && fast != nil {
			gains = append(gains, "in "+language+" it "+describeSpeedup(fast.Over(*slow), "loops"))
		}
	}
	for _, language := range peers.Languages() {
		gain(language, peers.Interpreted(language, "loops"), peers.Interpreted(language, "matrix"))
	}
	if len(gains) == 0 {
		return ""
	}
	gain("Go", "loops", "matrix")
	return fmt.Sprintf("Take the matrix form at %v: %s.", heat.Size, strings.Join(gains, "; "))
}

// blocks cuts a sweep with peers into tables narrow enough to read: the rungs,
// the top rung with its rivals, and each interpreter.
func blocks(sweep bench.Sweep, rungs []string) []bench.Sweep {
	own, groups := sweep.Impls(), [][]string{peers.Rivals()}
	for _, language := range peers.Languages() {
		var forms []string
		for _, rung := range rungs {
			forms = append(forms, peers.Interpreted(language, rung))
		}
		groups = append(groups, forms)
	}
	own = slices.DeleteFunc(own, func(impl string) bool { return slices.Contains(slices.Concat(groups...), impl) })
	if len(sweep.Only(peers.Rivals()...)) > 0 {
		groups[0] = append(groups[0], rungs[len(rungs)-1])
	}

	var all []bench.Sweep
	for _, impls := range slices.Insert(groups, 0, own) {
		if block := sweep.Only(impls...); len(block) > 0 {
			all = append(all, block)
		}
	}
	return all
}
