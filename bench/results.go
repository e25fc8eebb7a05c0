package bench

import (
	"cmp"
	"slices"
	"strings"

	"example.com/vecgrad/internal/format"
)

// Results is one run on one machine.
type Results struct {
	Name    string // Name tells the run from others that were read with it.
	Path    string // Path is the file that it was read from, if any.
	Version string // Version is the version of the program that measured it, if known.
	Config  Config
	Heats   []Heat
	Notes   []string // Notes says what a reader of the numbers should know.

	// Failures holds the lines in which go test reported that something failed.
	Failures []string

	// Reading says what a [Reader] took as the size and as the series. It is empty
	// where there was nothing to choose, as for the results of a [Race].
	Reading string
}

// A Heat is the contenders' times at one size.
type Heat struct {
	Benchmark string
	Size
	SizeKey SizeKey
	Series  []Series

	// Cores holds, for each pass, how many cores' worth of arithmetic the machine
	// gave. It is empty if that was not recorded.
	Cores []float64

	// Operations is how many floating-point operations a call does. Peak is the most
	// that all the cores did in a second, at any visit. Both are 0 if they were not recorded.
	Operations, Peak float64
}

// A SizeKey says how a benchmark's name gave its size. The zero value stands for n.
type SizeKey struct {
	Name    string
	InBytes bool
}

// A Series is one contender's times in one heat.
type Series struct {
	Impl    string
	Seconds []float64 // Seconds holds the time of a call in each sample.
	Calls   int       // Calls is how many calls were timed together.

	// In a race, the k-th sample of every series in a heat is from the same pass.
	// Unpaired says that this is not so, as for the lines of go test -count.
	Unpaired bool

	// IsCeiling marks the read ceiling, which does not do the job.
	IsCeiling bool

	Bytes        float64 // Bytes is how many bytes a call handles, or 0 if that is unknown.
	SetupSeconds float64 // SetupSeconds is 0 if it was not recorded.
	Deviation    float64 // Deviation is the distance from the exact output, or NaN if not recorded.
}

// Find returns the series of the contender impl, or nil if it took no part.
func (h Heat) Find(impl string) *Series {
	if i := slices.IndexFunc(h.Series, func(s Series) bool { return s.Impl == impl }); i >= 0 {
		return &h.Series[i]
	}
	return nil
}

// Ranking returns the series from the fastest to the slowest.
func (h Heat) Ranking() []Series {
	byTime := func(a, b Series) int { return cmp.Compare(a.Time().Median, b.Time().Median) }
	return slices.SortedStableFunc(slices.Values(h.Series), byTime)
}

// Bytes returns the size of the input, as the first series that knows it has it.
func (h Heat) Bytes() float64 {
	for _, series := range h.Series {
		if series.Bytes > 0 {
			return series.Bytes
		}
	}
	return 0
}

// untitled is the job of benchmarks that have nothing in common but their sizes.
const untitled = "Benchmarks"

// Title names the heat's job, such as "Gradient, model=linear".
func (h Heat) Title() string {
	title := cmp.Or(h.Benchmark, untitled)
	if h.Group != "" {
		title += ", " + strings.ReplaceAll(h.Group, "/", ", ")
	}
	return title
}

// HasSize reports whether the names of the heat's benchmarks gave a size.
func (h Heat) HasSize() bool { return h.N > 0 || h.SizeKey.Name != "" }

// sizeName returns what the heat's size is called, or "" if it has none. Sizes with
// different names do not go on one axis.
func (h Heat) sizeName() string {
	if !h.HasSize() {
		return ""
	}
	return cmp.Or(h.SizeKey.Name, "n")
}

// String names the heat's size, as in "1,000 × 15", "n = 1,000" or "size = 4 kB".
func (h Heat) String() string {
	switch {
	case !h.HasSize():
		return "no size"
	case h.M > 0 || h.SizeKey == SizeKey{}:
		return h.Size.String()
	case h.SizeKey.InBytes:
		return cmp.Or(h.SizeKey.Name, "n") + " = " + format.ExactBytes(float64(h.N))
	}
	return h.SizeKey.Name + " = " + format.Count(h.N)
}
