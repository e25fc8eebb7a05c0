package bench

import (
	"slices"
	"time"
)

// A scheduledHeat is a heat while its race is running.
type scheduledHeat struct {
	Heat
	visits, lastPass int
	setups           map[string][]float64 // These are each contender's seconds of set-up, one for each visit.

	cost      time.Duration // This is how long a visit with a single round takes.
	visitTime time.Duration // This is how long the next visit may take.
	credit    float64       // The heat is due for a visit when this reaches 1.
}

// record enters the times of one visit. A pass keeps the best of its visits.
func (h *scheduledHeat) record(pass int, entrants []*entrant, bytes, cores float64) {
	if h.visits == 0 {
		h.setups = map[string][]float64{}
		for _, e := range entrants {
			series := Series{Impl: e.Name, IsCeiling: e.isCeiling, Bytes: bytes, Deviation: e.deviation}
			h.Series = append(h.Series, series)
		}
	}
	if h.visits == 0 || pass != h.lastPass {
		h.Cores = append(h.Cores, cores)
	}
	h.visits++
	h.lastPass = pass

	sample := len(h.Cores) - 1
	h.Cores[sample] = max(h.Cores[sample], cores)
	for _, e := range entrants {
		series := h.Find(e.Name)
		if series == nil || len(series.Seconds) < sample {
			continue // The contender was missing from an earlier pass, and would be paired wrongly.
		}
		if len(series.Seconds) == sample {
			series.Seconds = append(series.Seconds, e.best)
		}
		series.Seconds[sample] = min(series.Seconds[sample], e.best)
		series.Calls = e.calls
		h.setups[e.Name] = append(h.setups[e.Name], e.runner.Setup.Seconds())
		series.SetupSeconds = estimate(h.setups[e.Name]).Median
	}
}

// updateCost takes note of how long the last visit needed for a single round.
func (h *scheduledHeat) updateCost(minDuration time.Duration) {
	minDuration = max(minDuration, time.Microsecond)
	if h.visits <= 2 { // The first visit may have had costs that will not come again.
		h.cost = minDuration
	} else {
		h.cost = (2*h.cost + minDuration) / 3
	}
}

// remove drops a contender's samples.
func (h *scheduledHeat) remove(impl string) {
	h.Series = slices.DeleteFunc(h.Series, func(s Series) bool { return s.Impl == impl })
}
