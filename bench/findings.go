package bench

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.com/vecgrad/internal/format"
)

// These are the parts of findings that any suite can use.

// Phrase completes a sentence about a contender, as in "is 3× as fast as loops".
func (s Speedup) Phrase(base string) string {
	ratio := format.Times(max(s.Median, 1/s.Median))
	switch {
	case s.IsTie():
		return "is as fast as " + base + ", within the noise"
	case s.Real && s.Median < 1:
		return "takes " + ratio + " as long as " + base
	case s.Real:
		return "is " + ratio + " as fast as " + base
	case s.Median < 1:
		return "seems to take " + ratio + " as long as " + base
	}
	return "seems " + ratio + " as fast as " + base
}

// Compare returns a clause such as "matrix is 3× as fast as loops".
func (s Series) Compare(base Series) string { return s.Impl + " " + s.Over(base).Phrase(base.Impl) }

// CeilingSection asks how near a contender comes to the read ceiling. Its answer
// is empty if the job has no ceiling.
func (j Job) CeilingSection(impl string) Section {
	section := Section{Question: "How near is the limit?", Chart: ThroughputChart}
	ceiling, hasCeiling := j.Sweep.Ceiling()
	pairs := j.Sweep.With(impl, ceiling)
	if !hasCeiling || len(pairs) == 0 {
		return section
	}
	heat := slices.MaxFunc(pairs, func(a, b Heat) int { return cmp.Compare(a.Bytes(), b.Bytes()) })
	worker, reader := heat.Series[0], heat.Series[1]

	share := worker.Over(reader)
	var verdict string
	switch {
	case share.IsTie():
		verdict = "is as fast, within the noise"
	case share.Median > 1:
		verdict = "is no slower, so here that loop does not show the limit"
	case share.Real:
		verdict = "reaches " + format.Percent(share.Median) + " of that speed"
	default:
		verdict = "reaches roughly " + format.Percent(share.Median) + " of that speed"
	}
	section.Finding = fmt.Sprintf("A loop that only reads %s of data runs at %s, and %s %s.",
		format.Bytes(reader.Bytes), format.Rate(reader.Throughput().Median), impl, verdict)
	section.Answer = "No code can finish before it has read its data. " +
		"The speed of reading alone is called the ceiling. " + section.Finding
	return section
}

// A Lead is how one contender does against the best of several at one size.
type Lead struct {
	Size
	Best string
	Speedup
}

// Leads returns impl's lead over the best of others, at each size that has both.
func (s Sweep) Leads(impl string, others ...string) []Lead {
	var leads []Lead
	for _, heat := range s {
		ours := heat.Find(impl)
		theirs := Sweep{heat}.Only(others...)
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

// LeastLead returns the smallest of one or more leads.
func LeastLead(leads []Lead) Lead {
	return slices.MinFunc(leads, func(a, b Lead) int { return cmp.Compare(a.Median, b.Median) })
}

// Payback returns the fastest contender that needs no set-up to speak of, and
// after how many calls s has caught up with it. The count is 0 if it never does.
func (h Heat) Payback(s Series) (rival string, calls int) {
	ready := slices.DeleteFunc(slices.Clone(h.Series), func(r Series) bool {
		return r.Impl == s.Impl || r.SetupSeconds == 0 || r.SetupSeconds > r.Time().Median
	})
	if len(ready) == 0 {
		return "", 0
	}
	best := Heat{Series: ready}.Ranking()[0]
	saving := best.Time().Median - s.Time().Median
	if !s.Over(best).Real || saving <= 0 {
		return best.Impl, 0
	}
	return best.Impl, max(int(math.Ceil((s.SetupSeconds-best.SetupSeconds)/saving)), 1)
}
