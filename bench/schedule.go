package bench

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"
	"time"

	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/format"
)

const (
	// Most races have usualPasses. A long one has more, so that an interrupt finds
	// several of them finished.
	usualPasses = 12
	maxPasses   = 100
	longPass    = 40 * time.Second

	// A pass makes up to this many laps over the sizes. A slow spell of the machine
	// can cover a whole visit, but seldom the visits of several laps.
	lapsPerPass = 3

	// Every size gets this many passes before any size gets more. The one beyond
	// MinPasses is a spare, for when the last visits take longer than planned.
	assuredPasses = MinPasses + 1
)

// A schedule shares out a race's budget. Its first pass finds what a visit to
// each size costs. After that, cheap sizes are visited in every lap, and costly
// ones in as many passes as there is time for. Its times are readings of cpu.Now.
type schedule struct {
	budget, end  time.Duration
	pass, passes int              // The pass counts from 0.
	heats        []*scheduledHeat // The smallest size is first.

	retirements
	notes []string
}

func newSchedule(budget time.Duration, heats []Heat) *schedule {
	s := &schedule{budget: budget, end: cpu.Now() + budget, retirements: newRetirements()}
	s.passes = int(min(max(budget/longPass, usualPasses), maxPasses))
	for i, heat := range heats {
		// Different credits to start from put the costly sizes in different passes.
		s.heats = append(s.heats, &scheduledHeat{Heat: heat, credit: float64(i%4) / 4})
	}
	return s
}

// visits yields each heat that is to be visited next.
func (s *schedule) visits() iter.Seq[*scheduledHeat] {
	return func(yield func(*scheduledHeat) bool) {
		for i, heat := range s.heats {
			if i > 0 && !s.hasTimeForFirstVisit(i) {
				s.note("The budget left no time for %s, from %s at %v on.",
					format.Plural(len(s.heats)-i, "size"), heat.Title(), heat.Size)
				s.heats = s.heats[:i]
				break
			}
			if !yield(heat) {
				return
			}
		}
		for s.pass = 1; s.pass < s.passes; s.pass++ {
			s.plan()
			for range lapsPerPass {
				for _, heat := range s.heats {
					if heat.credit < 1 || cpu.Now()+heat.cost/2 > s.end {
						continue
					}
					heat.credit--
					if !yield(heat) {
						return
					}
				}
			}
		}
	}
}

// hasTimeForFirstVisit reports whether the i-th size can be visited and still
// leave the smaller sizes time for their passes.
func (s *schedule) hasTimeForFirstVisit(i int) bool {
	var reserved time.Duration
	for _, heat := range s.heats[:i] {
		reserved += (assuredPasses - 1) * heat.cost
	}
	// A first visit often costs more than later ones, so that sum may be too high.
	reserved = min(reserved, s.budget*2/3)

	// Part of a visit's cost does not grow with the size, such as that of starting
	// a program. The cheapest visit shows how large that part can be.
	last := s.heats[i-1]
	fixed := slices.MinFunc(s.heats[:i], byCost).cost
	forecast := fixed + timing{last.cost - fixed, last.Size}.scaledTo(s.heats[i].Size, 1)
	return cpu.Now()+forecast+reserved <= s.end
}

func byCost(a, b *scheduledHeat) int { return cmp.Compare(a.cost, b.cost) }

// plan shares out the time that is left, and gives each heat the credit for its
// visits in this pass. From the cheapest heat up, each gets its assured passes,
// then two visits in every pass, and then one in every lap. The rest of the time
// is shared equally, and makes the visits longer.
func (s *schedule) plan() {
	passesLeft := s.passes - s.pass
	spare := max(s.end-cpu.Now(), 0)
	cheapestFirst := slices.SortedFunc(slices.Values(s.heats), byCost)
	visits := map[*scheduledHeat]int{}
	grant := func(wanted func(*scheduledHeat) int) {
		for _, heat := range cheapestFirst {
			more := min(time.Duration(wanted(heat)-visits[heat]), spare/heat.cost)
			visits[heat] += int(more)
			spare -= more * heat.cost
		}
	}
	grant(func(h *scheduledHeat) int { return min(max(assuredPasses-len(h.Cores), 0), passesLeft) })
	grant(func(*scheduledHeat) int { return 2 * passesLeft })
	grant(func(*scheduledHeat) int { return lapsPerPass * passesLeft })

	for _, heat := range s.heats {
		heat.credit += float64(visits[heat]) / float64(passesLeft)
		heat.visitTime = heat.cost + spare/time.Duration(len(s.heats)*max(visits[heat], 1))
	}
}

func (s *schedule) note(text string, args ...any) {
	s.notes = append(s.notes, fmt.Sprintf(text, args...))
}

// results returns a copy of what has been measured.
func (s *schedule) results(config Config) *Results {
	results := &Results{Config: maps.Clone(config), Notes: slices.Clone(s.notes)}
	for _, heat := range s.heats {
		if len(Sweep{heat.Heat}.Workers()) > 0 {
			copied := heat.Heat
			copied.Cores = slices.Clone(heat.Cores)
			copied.Series = slices.Clone(heat.Series)
			for i, series := range copied.Series {
				copied.Series[i].Seconds = slices.Clone(series.Seconds)
			}
			results.Heats = append(results.Heats, copied)
		}
	}
	return results
}
