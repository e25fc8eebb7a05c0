package bench

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/perf/benchfmt"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"example.com/vecgrad/internal/format"
)

// MaxBytes is the most that [Read] takes. A default run writes less than a megabyte.
const MaxBytes = 256 << 20

// Read reads Go's benchmark format, from [Results.Text] or from go test. It
// takes every benchmark with n= in its name. The contender is the name's impl=,
// or else the rest of the name.
//
// It returns several runs if the machine, the package or the number of cores
// changes on the way. A line that it cannot use becomes a note.
func Read(r io.Reader, name string) ([]*Results, error) {
	// Windows PowerShell saves a command's output as UTF-16.
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), MaxBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(text) > MaxBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %s for results", name, format.CacheSize(MaxBytes))
	}

	c := collector{name: name, runs: map[runKey]*Results{}, heats: map[heatKey]int{}}
	lines := benchfmt.NewReader(bytes.NewReader(text), name)
	for lines.Scan() {
		switch record := lines.Result().(type) {
		case *benchfmt.Result:
			c.add(record)
		case *benchfmt.SyntaxError:
			c.skip(record.Line, record.Msg)
		}
	}
	if failed := failures(text); len(c.ordered) == 0 && len(failed) > 0 {
		return nil, fmt.Errorf("%s has no benchmarks to plot, since go test failed:\n%s", name, strings.Join(failed, "\n"))
	}
	if len(c.ordered) == 0 {
		return nil, fmt.Errorf("%s has no benchmarks to plot: they are lines such as %q, with n= in the name", name, "BenchmarkSum/n=1000 500 2100 ns/op")
	}
	if lines.Err() != nil {
		return nil, lines.Err()
	}
	c.finish(text)
	return c.ordered, nil
}

// A collector sorts lines into runs, heats and series.
type collector struct {
	name    string
	ordered []*Results
	runs    map[runKey]*Results
	heats   map[heatKey]int // places in their runs

	skipped   int
	firstSkip string
}

type runKey struct{ cpu, pkg, isa, cores string }

type heatKey struct {
	run       *Results
	benchmark string
	size      Size
}

func (c *collector) add(line *benchfmt.Result) {
	_, number := line.Pos()
	benchmark, impl, size, cores := parseName(line.Name)
	seconds, _ := line.Value("sec/op")
	if size.N == 0 {
		c.skip(number, "no n= with a whole number above 0 in the name")
		return
	}
	if !plausible(seconds) {
		c.skip(number, "no time in ns/op")
		return
	}

	heat := c.heat(c.run(line, cores), benchmark, size)
	series := heat.Find(impl)
	if series == nil {
		// A race records the Go version and no package, and go test does the opposite.
		isRace := line.GetConfig("go") != "" && line.GetConfig("pkg") == ""
		heat.Series = append(heat.Series, Series{
			Impl: impl, Calls: line.Iters, Deviation: math.NaN(), Unpaired: !isRace,
			IsCeiling: isRace && impl == cmp.Or(line.GetConfig(ceilingKey), ceilingName),
		})
		series = heat.Find(impl)
	}
	series.Seconds = append(series.Seconds, seconds)
	if rate, _ := line.Value("B/s"); heat.Bytes == 0 && plausible(rate) {
		heat.Bytes = math.Round(rate * seconds)
	}
	if cores, _ := line.Value(coresUnit); plausible(cores) {
		heat.Cores = append(heat.Cores, cores)
	}
	if setup, _ := line.Value("setup-sec"); plausible(setup) { // the reader has turned ns into sec
		series.SetupSeconds = setup
	}
	if deviation, ok := line.Value(deviationUnit); ok && (deviation == 0 || plausible(deviation)) {
		series.Deviation = deviation
	}
}

// plausible reports whether a measurement can go on a logarithmic axis.
func plausible(value float64) bool { return value > 1e-30 && value < 1e30 }

func (c *collector) run(line *benchfmt.Result, cores string) *Results {
	key := runKey{line.GetConfig("cpu"), line.GetConfig("pkg"), line.GetConfig("isa"), cores}
	if c.runs[key] == nil {
		run := &Results{Name: c.name, Config: Config{}}
		for _, setting := range line.Config {
			run.Config[setting.Key] = format.Line(string(setting.Value))
		}
		run.Config["cores"] = cores
		c.runs[key], c.ordered = run, append(c.ordered, run)
	}
	return c.runs[key]
}

func (c *collector) heat(run *Results, benchmark string, size Size) *Heat {
	key := heatKey{run, benchmark, size}
	if _, ok := c.heats[key]; !ok {
		c.heats[key] = len(run.Heats)
		run.Heats = append(run.Heats, Heat{Benchmark: benchmark, Size: size})
	}
	return &run.Heats[c.heats[key]]
}

func (c *collector) skip(line int, reason string) {
	c.skipped++
	c.firstSkip = cmp.Or(c.firstSkip, fmt.Sprintf("line %d: %s", line, reason))
}

// finish gives the first run the file's notes, and tells several runs apart.
func (c *collector) finish(text []byte) {
	first := c.ordered[0]
	for line := range bytes.Lines(text) {
		if note, ok := bytes.CutPrefix(line, []byte(notePrefix)); ok {
			first.Notes = append(first.Notes, strings.TrimSpace(format.Line(string(note))))
		}
		if version, ok := bytes.CutPrefix(line, []byte(versionPrefix)); ok {
			first.Version = strings.TrimSpace(format.Line(string(version)))
		}
	}
	first.Failures = failures(text)
	if c.skipped > 0 {
		first.Notes = append(first.Notes, fmt.Sprintf("Left out %s of %s. The first is %s.",
			format.Plural(c.skipped, "benchmark line"), format.Line(c.name), c.firstSkip))
	}
	if len(c.ordered) > 1 {
		for i, run := range c.ordered {
			run.Name += fmt.Sprintf(" #%d", i+1)
		}
	}
}

func parseName(name benchfmt.Name) (benchmark, impl string, size Size, cores string) {
	base, parts := name.Parts()
	benchmark, cores = format.Line(string(base)), "1"
	var rest []string
	for _, part := range parts {
		text := format.Line(string(part[1:]))
		key, value, _ := strings.Cut(text, "=")
		switch count := parseCount(value); {
		case part[0] == '-':
			cores = text
		case key == "impl" && value != "":
			impl = value
		case strings.EqualFold(key, "n") && count > 0:
			size.N = count
		case strings.EqualFold(key, "m") && count > 0:
			size.M = count
		default:
			rest = append(rest, text)
		}
	}
	switch rest = slices.DeleteFunc(rest, func(part string) bool { return part == "" }); {
	case impl != "":
		size.Group = strings.Join(rest, "/")
	case len(rest) > 0:
		impl = strings.Join(rest, "/")
	default: // BenchmarkA/n=1 and BenchmarkB/n=1 race each other
		benchmark, impl = "", benchmark
	}
	return benchmark, impl, size, cores
}

// parseCount returns the whole number in "1000", "1e3" or "1_000", or else 0.
func parseCount(text string) int {
	value, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if err != nil || value != math.Trunc(value) || value < 1 || value >= math.MaxInt {
		return 0
	}
	return int(value)
}
