package bench

import (
	"cmp"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/format"
)

// Results is one run on one machine.
type Results struct {
	Name    string // Name says where it was read from, to tell it from other runs.
	Version string // Version is that of the program that measured it, if known.
	Config  Config
	Heats   []Heat
	Notes   []string // Notes says what a reader of the numbers should know.

	// Failures holds the lines in which go test reported that something failed.
	Failures []string
}

// A Heat is the contenders' times at one size.
type Heat struct {
	Benchmark string
	Size
	Bytes  float64 // of input, or 0 if unknown
	Series []Series

	// Cores holds, for each pass, how many cores' worth of arithmetic the machine
	// gave. It is empty if that was not recorded.
	Cores []float64
}

// A Series is one contender's times in one heat.
type Series struct {
	Impl    string
	Seconds []float64 // Seconds holds the time of a call in each sample.
	Calls   int       // Calls is how many were timed together.

	// In a race, the k-th sample of every series in a heat is from the same pass.
	// Unpaired says that this is not so, as for the lines of go test -count.
	Unpaired bool

	// IsCeiling marks the read ceiling, which does not do the job.
	IsCeiling bool

	SetupSeconds float64 // 0 if not recorded
	Deviation    float64 // from the exact output; NaN if not recorded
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
	return slices.SortedFunc(slices.Values(h.Series), func(a, b Series) int { return cmp.Compare(a.Time().Median, b.Time().Median) })
}

// Title names the heat's job, such as "Gradient, model=linear".
func (h Heat) Title() string {
	title := cmp.Or(h.Benchmark, "Benchmarks")
	if h.Group != "" {
		title += ", " + strings.ReplaceAll(h.Group, "/", ", ")
	}
	return title
}

// Config describes a run by keys and values, such as "cpu" and its name.
type Config map[string]string

// Machine returns the facts about this machine. A cache of unknown size is left out.
func Machine() Config {
	config := Config{
		"goos": runtime.GOOS, "goarch": runtime.GOARCH, "go": runtime.Version(),
		"cpu": cpu.Name(), "cores": strconv.Itoa(cpu.Cores()),
	}
	caches := cpu.KnownCaches()
	for i, size := range []int{caches.L1, caches.L2, caches.L3} {
		if size > 0 {
			config[cacheKeys[i]] = strconv.Itoa(size)
		}
	}
	return config
}

var cacheKeys = []string{"l1", "l2", "l3"}

// Cores returns the number of cores that the run could use, or 0 if that is unknown.
func (c Config) Cores() int {
	cores, _ := strconv.Atoi(c["cores"])
	return max(cores, 0)
}

// A Cache is one level of a machine's caches.
type Cache struct {
	Level int
	Bytes float64
}

// String returns a name such as "L2 (512 KiB)".
func (c Cache) String() string {
	return "L" + strconv.Itoa(c.Level) + " (" + format.CacheSize(c.Bytes) + ")"
}

// Caches returns the caches whose sizes the run recorded, smallest first.
func (c Config) Caches() []Cache {
	var caches []Cache
	for i, key := range cacheKeys {
		if size, err := strconv.Atoi(c[key]); err == nil && size > 0 {
			caches = append(caches, Cache{Level: i + 1, Bytes: float64(size)})
		}
	}
	return caches
}

// Summary describes the machine in a line, such as "AMD EPYC, 2 cores, avx2, go1.26.0".
func (c Config) Summary() string {
	parts := []string{cmp.Or(c["cpu"], c["goarch"], "unknown machine")}
	if cores := c.Cores(); cores > 0 {
		parts = append(parts, format.Plural(cores, "core"))
	}
	parts = append(parts, c["isa"], c["go"])
	return format.Line(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ", "))
}
