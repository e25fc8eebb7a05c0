package bench

import (
	"cmp"
	"math"
	"slices"
)

// A Sweep is the heats of one job, in order of k, m and then n.
type Sweep []Heat

// Sweeps returns a sweep for each benchmark and group, in order of appearance.
// Benchmarks that have no size, or another kind of size, get sweeps of their own.
func (r *Results) Sweeps() []Sweep {
	type job struct{ title, sizeName string }
	sweeps := splitBy(r.Heats, func(h Heat) job { return job{h.Title(), h.sizeName()} })
	for _, sweep := range sweeps {
		slices.SortFunc(sweep, func(a, b Heat) int {
			return slices.Compare([]int{a.K, a.M, a.N}, []int{b.K, b.M, b.N})
		})
	}
	return sweeps
}

// AlongN returns the longest sweeps that vary n at one m and k. It returns none if
// no two heats have those in common.
func (s Sweep) AlongN() []Sweep {
	positive := s.Where(func(h Heat) bool { return h.N > 0 })
	return longest(splitBy(positive, func(h Heat) Size { return Size{M: h.M, K: h.K} }))
}

// AlongM is like [Sweep.AlongN], for sweeps that vary m.
func (s Sweep) AlongM() []Sweep {
	positive := s.Where(func(h Heat) bool { return h.M > 0 })
	return longest(splitBy(positive, func(h Heat) Size { return Size{N: h.N, K: h.K} }))
}

// AlongK is like [Sweep.AlongN], for sweeps that vary k.
func (s Sweep) AlongK() []Sweep {
	positive := s.Where(func(h Heat) bool { return h.K > 0 })
	return longest(splitBy(positive, func(h Heat) Size { return Size{N: h.N, M: h.M} }))
}

// Where returns the heats that pass a test.
func (s Sweep) Where(test func(Heat) bool) Sweep {
	return slices.DeleteFunc(slices.Clone(s), func(h Heat) bool { return !test(h) })
}

// Nearest returns one heat to quote. Of the sizes with the most contenders, it is
// the nearest to the given one, or the largest if that is zero. The sweep must not
// be empty.
func (s Sweep) Nearest(size Size) Heat {
	contenders := map[Size]int{}
	for _, heat := range s {
		contenders[heat.Size] += len(heat.Series)
	}
	distance := func(h Heat) float64 {
		if size.N == 0 {
			return -h.work()
		}
		apart := func(a, b int) float64 { return math.Abs(math.Log(float64(a) / float64(b))) }
		return apart(h.N, size.N) + apart(h.M+1, size.M+1) + apart(h.K+1, size.K+1)
	}
	return slices.MinFunc(s, func(a, b Heat) int {
		return cmp.Or(cmp.Compare(contenders[b.Size], contenders[a.Size]), cmp.Compare(distance(a), distance(b)))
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
		if len(kept) > 0 {
			heat.Series = kept
			only = append(only, heat)
		}
	}
	return only
}

// With is like [Sweep.Only], but keeps just the heats that all of them took part in.
func (s Sweep) With(impls ...string) Sweep {
	return s.Only(impls...).Where(func(h Heat) bool { return len(h.Series) == len(impls) })
}

func splitBy[K comparable](heats []Heat, key func(Heat) K) []Sweep {
	var parts []Sweep
	places := map[K]int{}
	for _, heat := range heats {
		i, seen := places[key(heat)]
		if !seen {
			i = len(parts)
			places[key(heat)] = i
			parts = append(parts, nil)
		}
		parts[i] = append(parts[i], heat)
	}
	return parts
}

func longest(sweeps []Sweep) []Sweep {
	most := 2
	for _, sweep := range sweeps {
		most = max(most, len(sweep))
	}
	return slices.DeleteFunc(sweeps, func(sweep Sweep) bool { return len(sweep) < most })
}
