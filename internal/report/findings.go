package report

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/format"
)

// A Finding is what a sweep shows about one question.
type Finding struct {
	Topic    string
	Text     string
	Headline bool // worth a place on the terminal
}

// Findings returns what the sweep shows, and nothing that it does not. The ladder
// is the order in which its contenders are expected to get faster.
func Findings(sweep bench.Sweep, config bench.Config, ladder []string) []Finding {
	a := analysis{all: sweep, caches: config.Caches()}
	for _, name := range ladder {
		if slices.Contains(sweep.Impls(), name) {
			a.rungs = append(a.rungs, name)
		}
	}
	if len(a.rungs) == 0 {
		return nil
	}
	a.sweep, a.top = sweep.Only(a.rungs...), a.rungs[len(a.rungs)-1]

	return slices.DeleteFunc([]Finding{
		{"What each step gained", a.steps(), true},
		{"Where the order changes", a.reversals(), true},
		{"Where the data leaves each cache", a.cacheSteps(), false},
		{"How near the ceiling", a.ceiling(), true},
		{"Against the peers", a.rivals(), true},
		{"In an interpreter", a.interpreters(), true},
		{"What set-up costs", a.setup(), false},
	}, func(f Finding) bool { return f.Text == "" })
}

type analysis struct {
	all    bench.Sweep // with the ceiling and any other contenders
	sweep  bench.Sweep // the rungs alone, in order
	rungs  []string
	top    string
	caches []bench.Cache
}

// describeSpeedup completes a sentence about the faster or slower contender.
func describeSpeedup(speedup bench.Speedup, base string) string {
	hedge := ""
	if !speedup.Real {
		hedge = "roughly "
	}
	switch {
	case speedup.IsTie():
		return "cannot be told from " + base
	case speedup.Median < 1:
		return "takes " + hedge + format.Times(1/speedup.Median) + " as long as " + base
	}
	return "is " + hedge + format.Times(speedup.Median) + " as fast as " + base
}

func compare(s, base bench.Series) string { return describeSpeedup(s.Over(base), base.Impl) }

func (a analysis) steps() string {
	heat := a.sweep.Typical()
	first, last := heat.Series[0], heat.Series[len(heat.Series)-1]
	if len(heat.Series) == 1 {
		return fmt.Sprintf("At %v, %s takes %s.", heat.Size, first.Impl, format.Seconds(first.Time().Median))
	}
	var steps []string
	for i, s := range heat.Series[1:] {
		steps = append(steps, s.Impl+" "+compare(s, heat.Series[i]))
	}
	text := fmt.Sprintf("At %v, %s.", heat.Size, strings.Join(steps, "; "))
	if len(steps) > 1 {
		text += fmt.Sprintf(" In all, %s %s: %s against %s.", last.Impl, compare(last, first),
			format.Seconds(last.Time().Median), format.Seconds(first.Time().Median))
	}
	return text
}

// clearLoss is the least that counts as losing. Over dozens of sizes, a smaller
// difference would now and then pass for real by chance.
const clearLoss = 1.05

func (a analysis) reversals() string {
	var sentences []string
	judged := false
	for i, rung := range a.rungs[1:] {
		var sizes, losses int
		var worst bench.Heat
		lowest := 1 / clearLoss
		for _, heat := range a.sweep.Only(a.rungs[i], rung) {
			if len(heat.Series) < 2 {
				continue
			}
			speedup := heat.Series[1].Over(heat.Series[0])
			sizes, judged = sizes+1, judged || speedup.Real || speedup.IsTie()
			if speedup.Real && speedup.Median < 1/clearLoss {
				if losses++; speedup.Median < lowest {
					worst, lowest = heat, speedup.Median
				}
			}
		}
		if losses > 0 {
			sentences = append(sentences, fmt.Sprintf("At %d of %s, %s loses to %s; at worst, at %v, it takes %s as long.",
				losses, format.Plural(sizes, "size"), rung, a.rungs[i], worst.Size, format.Times(1/lowest)))
		}
	}
	if len(sentences) == 0 && judged {
		return "Nowhere in this run: no rung was clearly slower than the one below it."
	}
	return strings.Join(sentences, " ")
}

// cacheSteps follows the ceiling, on which a cache shows most plainly, and the rung
// below the top, which has one core's caches to itself.
func (a analysis) cacheSteps() string {
	followed := []string{"ceiling", a.rungs[max(len(a.rungs)-2, 0)]}
	along := a.all.Only(followed...).AlongN()[0]

	var sentences []string
	for _, cache := range a.caches {
		i := slices.IndexFunc(along, func(h bench.Heat) bool { return h.Bytes > cache.Bytes })
		if i < 1 {
			continue
		}
		in, out := along[i-1], along[i]
		clauses := []string{fmt.Sprintf("It outgrows %v between %v and %v", cache, in.Size, out.Size)}
		for _, impl := range followed {
			if before, after := in.Find(impl), out.Find(impl); before != nil && after != nil {
				clauses = append(clauses, fmt.Sprintf("%s goes from %s to %s", impl,
					format.Rate(in.Bytes/before.Time().Median), format.Rate(out.Bytes/after.Time().Median)))
			}
		}
		sentences = append(sentences, strings.Join(clauses, "; ")+".")
	}
	return strings.Join(sentences, " ")
}

func (a analysis) ceiling() string {
	pairs := slices.DeleteFunc(a.all.Only(a.top, "ceiling"), func(h bench.Heat) bool { return len(h.Series) < 2 })
	if len(pairs) == 0 {
		return ""
	}
	heat := slices.MaxFunc(pairs, func(a, b bench.Heat) int { return cmp.Compare(a.Bytes, b.Bytes) })
	top, read := heat.Series[0], heat.Series[1]
	text := fmt.Sprintf("At the largest size, %v (%s), only reading the data runs at %s", heat.Size,
		format.Bytes(heat.Bytes), format.Rate(heat.Bytes/read.Time().Median))
	share := top.Over(read)
	if share.IsTie() {
		return fmt.Sprintf("%s, and %s cannot be told from that.", text, a.top)
	}
	return fmt.Sprintf("%s, and %s reaches %s of that.", text, a.top, format.Percent(share.Median))
}

// setup weighs the top rung's New against the best rung whose New is quicker than
// one of its calls, which is to say that it copies nothing.
func (a analysis) setup() string {
	heat := a.sweep.Typical()
	top := heat.Find(a.top)
	if top == nil || top.SetupSeconds == 0 {
		return ""
	}
	text := fmt.Sprintf("At %v, New takes %s for %s.", heat.Size, format.Seconds(top.SetupSeconds), a.top)
	if rival, calls := Payback(heat, *top); calls > 0 {
		text += fmt.Sprintf(" Against %s, that has paid for itself after %s.", rival, format.Plural(calls, "call"))
	}
	return text
}

// Payback returns the fastest contender that needs no set-up to speak of, and
// after how many calls s has caught up with it. The count is 0 if it never does.
func Payback(heat bench.Heat, s bench.Series) (rival string, calls int) {
	ready := slices.DeleteFunc(slices.Clone(heat.Series), func(r bench.Series) bool {
		return r.Impl == s.Impl || r.SetupSeconds == 0 || r.SetupSeconds > r.Time().Median
	})
	if len(ready) == 0 {
		return "", 0
	}
	best := bench.Heat{Series: ready}.Ranking()[0]
	saving := best.Time().Median - s.Time().Median
	if !s.Over(best).Real || saving <= 0 {
		return best.Impl, 0
	}
	return best.Impl, max(int(math.Ceil((s.SetupSeconds-best.SetupSeconds)/saving)), 1)
}

// Cautions returns what a reader must know of a run before trusting its numbers.
func Cautions(run *bench.Results) []string {
	cautions := slices.Clone(run.Notes)
	if unsteady, noisy := run.Noise(); noisy {
		cautions = append(cautions, fmt.Sprintf("This run was noisy: %s of its times are uncertain by more than %s. Close other programs, or allow it more time.",
			format.Percent(unsteady), format.Percent(bench.NoisyMargin)))
	}
	if slices.ContainsFunc(run.Heats, func(h bench.Heat) bool { return len(h.Series[0].Seconds) < bench.MinPasses }) {
		cautions = append(cautions, fmt.Sprintf("Some sizes had fewer than %d samples, too few to tell a difference from noise. Their ratios carry a question mark.", bench.MinPasses))
	}
	if run.Config["isa"] == "" {
		return cautions
	}
	if run.Config["isa"] == "go" {
		cautions = append(cautions, "Rungs 5 and 6 ran as plain Go, with no vector instructions: this CPU or build has no kernel, or --isa chose none.")
	}
	if run.Config["gonum"] == "go" {
		cautions = append(cautions, "On this CPU or build gonum has no assembly, so its vector operations are Go loops like rung 1's, and partial may tie with loops. Naming a vector operation gains only when faster code stands behind the name.")
	}
	if known := run.Config.Caches(); len(known) < 3 {
		cautions = append(cautions, fmt.Sprintf("This CPU reported the sizes of %d of the 3 usual caches. The charts mark only those, and the rungs assumed a default for the others.", len(known)))
	}
	return cautions
}
