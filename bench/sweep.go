package bench

import (
	"cmp"
	"math"
	"slices"
)

// A Sweep is the heats of one job, in order of m and then n.
type Sweep []Heat

// Sweeps returns a sweep for each benchmark and group, in order of appearance.
func (r *Results) Sweeps() []Sweep {
	sweeps := Sweep(r.Heats).split(func(h Heat) any { return h.Title() })
	for _, sweep := range sweeps {
		slices.SortFunc(sweep, func(a, b Heat) int { return cmp.Or(cmp.Compare(a.M, b.M), cmp.Compare(a.N, b.N)) })
	}
	return sweeps
}

// AlongN returns the longest sweeps that vary n at one m.
func (s Sweep) AlongN() []Sweep { return longest(s.split(func(h Heat) any { return h.M })) }

// AlongM returns the longest sweeps that vary m at one n.
func (s Sweep) AlongM() []Sweep { return longest(s.split(func(h Heat) any { return h.N })) }

// AtM returns the heats with the given m.
func (s Sweep) AtM(m int) Sweep {
	return slices.DeleteFunc(slices.Clone(s), func(h Heat) bool { return h.M != m })
}

// Typical returns one heat to quote. Of the sizes with the most times, it is the
// nearest to 10,000 × 31: large enough for overheads not to count, and small
// enough for most caches. The sweep must not be empty.
func (s Sweep) Typical() Heat {
	times := map[Size]int{}
	for _, heat := range s {
		times[heat.Size] += len(heat.Series)
	}
	distance := func(h Heat) float64 {
		return math.Abs(math.Log(float64(h.N)/10_000)) + math.Abs(math.Log(float64(h.M+1)/32))
	}
	return slices.MinFunc(s, func(a, b Heat) int {
		return cmp.Or(cmp.Compare(times[b.Size], times[a.Size]), cmp.Compare(distance(a), distance(b)))
	})
}

// Impls returns the names of the contenders, in order of appearance.
func (s Sweep) Impls() []string {
	var names []string
	seen := map[string]bool{}
	for _, heat := range s {
		for _, series := range heat.Series {
			if !seen[series.Impl] {
				seen[series.Impl] = true
				names = append(names, series.Impl)
			}
		}
	}
	return names
}

// Workers is [Sweep.Impls] without the read ceiling, which does not do the job.
func (s Sweep) Workers() []string {
	ceiling, hasCeiling := s.Ceiling()
	return slices.DeleteFunc(s.Impls(), func(impl string) bool { return hasCeiling && impl == ceiling })
}

// Ceiling returns the name of the read ceiling, and whether the sweep has one.
func (s Sweep) Ceiling() (name string, ok bool) {
	for _, heat := range s {
		for _, series := range heat.Series {
			if series.IsCeiling {
				return series.Impl, true
			}
		}
	}
	return "", false
}

// Only returns the sweep with just the named contenders, in that order, and
// without the heats that none of them took part in.
func (s Sweep) Only(impls ...string) Sweep {
	var only Sweep
	for _, heat := range s {
		var kept []Series
		for _, impl := range impls {
			if series := heat.Find(impl); series != nil {
				kept = append(kept, *series)
			}
		}
		if heat.Series = kept; len(kept) > 0 {
			only = append(only, heat)
		}
	}
	return only
}

func (s Sweep) split(key func(Heat) any) []Sweep {
	var parts []Sweep
	places := map[any]int{}
	for _, heat := range s {
		i, seen := places[key(heat)]
		if !seen {
			i, parts = len(parts), append(parts, nil)
			places[key(heat)] = i
		}
		parts[i] = append(parts[i], heat)
	}
	return parts
}

func longest(sweeps []Sweep) []Sweep {
	most := 0
	for _, sweep := range sweeps {
		most = max(most, len(sweep))
	}
	return slices.DeleteFunc(sweeps, func(sweep Sweep) bool { return len(sweep) < most })
}
