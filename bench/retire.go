package bench

import (
	"cmp"
	"math"
	"slices"
	"time"
)

// A timing is how long something took at some size.
type timing struct {
	took time.Duration
	size Size
}

// scaledTo forecasts the time at another size, if it grows as the work to the given
// exponent. It returns 0 for a short timing, which may be mostly fixed overhead.
func (t timing) scaledTo(size Size, exponent float64) time.Duration {
	const shortest, longest = 2 * time.Millisecond, 1000 * time.Hour
	if t.took < shortest {
		return 0
	}
	return time.Duration(min(float64(t.took)*math.Pow(size.work()/t.size.work(), exponent), float64(longest)))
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

// forecast returns how long a contender's call will take in a heat. It judges by the
// largest size up to that one at which the contender has been timed, and by how
// fast its time grew on the way there.
func (s *schedule) forecast(name string, heat *scheduledHeat) time.Duration {
	var last, before timing
	for _, earlier := range s.heats[:slices.Index(s.heats, heat)+1] {
		series := earlier.Find(name)
		if series == nil {
			continue
		}
		if earlier.work() >= 2*last.size.work() {
			before = last
		}
		last = timing{time.Duration(series.Seconds[0] * float64(time.Second)), earlier.Size}
	}
	const steepest = 3 // The product of two matrices grows with the cube of their side.
	exponent := 1.0
	if before.took > 0 {
		growth := math.Log(float64(last.took)/float64(before.took)) / math.Log(last.size.work()/before.size.work())
		exponent = min(max(growth, 1), steepest)
	}
	return last.scaledTo(heat.Size, exponent)
}
