package bench

import (
	"cmp"
	"slices"
	"time"
)

// A timing is how long something took at some size.
type timing struct {
	took time.Duration
	size Size
}

// scaledTo forecasts the time at another size. It returns 0 for a short timing,
// which may be mostly overhead that does not grow with the size.
func (t timing) scaledTo(size Size) time.Duration {
	const shortest, longest = 2 * time.Millisecond, 1000 * time.Hour
	if t.took < shortest {
		return 0
	}
	return time.Duration(min(float64(t.took)*size.work()/t.size.work(), float64(longest)))
}

// retirements holds the contenders that have left a race.
type retirements struct {
	failed      map[string]bool
	retiredFrom map[string]float64 // This is the work of the smallest size that was too slow.
}

func newRetirements() retirements {
	return retirements{failed: map[string]bool{}, retiredFrom: map[string]float64{}}
}

// withdraw takes a contender that has failed out of all later visits.
func (s *schedule) withdraw(name string, heat *scheduledHeat, cause error) {
	s.failed[name] = true
	s.note("Left out %s, which failed at %v: %v.", name, heat.Size, cause)
}

// admit returns the contenders that take part in a visit. A contender retires
// when its passes at this one size would take over a quarter of the budget. The
// two fastest always stay, so that there is something to compare.
func (s *schedule) admit(heat *scheduledHeat, contenders []Contender) []Contender {
	const callsPerVisit, alwaysStay = 2, 2
	isOut := func(c Contender) bool {
		from, hasRetired := s.retiredFrom[c.Name]
		return s.failed[c.Name] || hasRetired && heat.work() >= from
	}
	active := slices.DeleteFunc(slices.Clone(contenders), isOut)
	if heat.visits > 1 {
		return active
	}

	fastestFirst := slices.SortedStableFunc(slices.Values(active), func(a, b Contender) int {
		return cmp.Compare(s.forecast(a.Name, heat), s.forecast(b.Name, heat))
	})
	for _, c := range fastestFirst[min(alwaysStay, len(active)):] {
		if s.forecast(c.Name, heat) > s.budget/4/(callsPerVisit*MinPasses) {
			s.retiredFrom[c.Name] = heat.work()
			s.note("To keep the budget, %s retired from %v up.", c.Name, heat.Size)
		}
	}
	return slices.DeleteFunc(active, isOut)
}

// forecast returns how long a contender's call will take in a heat, judging by
// the largest size up to that one at which it has been timed.
func (s *schedule) forecast(name string, heat *scheduledHeat) time.Duration {
	for _, earlier := range slices.Backward(s.heats[:slices.Index(s.heats, heat)+1]) {
		if series := earlier.Find(name); series != nil {
			took := time.Duration(series.Seconds[0] * float64(time.Second))
			return timing{took, earlier.Size}.scaledTo(heat.Size)
		}
	}
	return 0
}
