package bench

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/perf/benchfmt"

	"example.com/vecgrad/internal/format"
)

// These units are our own.
const (
	setupUnit      = "setup-ns"
	deviationUnit  = "error"
	coresUnit      = "cores"
	operationsUnit = "flop/op"
	peakUnit       = "peak-GFLOP/s"
)

// Other readers of the format skip the lines that begin with these. The version
// is not a "key: value" line, since benchstat would then refuse to compare the
// results of two versions.
const (
	notePrefix    = "# "
	versionPrefix = "Version: "
)

// ceilingKey names the read ceiling, in a run where a contender has its usual name.
const ceilingKey = "ceiling"

// Text returns the results in Go's benchmark format. The k-th line of each name
// is its k-th sample.
func (r *Results) Text() []byte {
	var text bytes.Buffer
	if r.Version != "" {
		text.WriteString(versionPrefix + format.Line(r.Version) + "\n")
	}
	for _, note := range r.Notes {
		text.WriteString(notePrefix + format.Line(note) + "\n")
	}

	config := Config{}
	maps.Copy(config, r.Config)
	if slices.Contains(Sweep(r.Heats).Workers(), ceilingName) {
		name, _ := Sweep(r.Heats).Ceiling()
		config[ceilingKey] = cmp.Or(name, "none")
	}
	line := benchfmt.Result{Config: config.fileConfig()}

	suffix := "" // This is how go test gives the number of cores.
	if cores := config.Cores(); cores > 1 {
		suffix = "-" + strconv.Itoa(cores)
	}
	writer := benchfmt.NewWriter(&text)
	for _, heat := range r.Heats {
		for i, series := range heat.Series {
			line.Name = benchfmt.Name(Name(heat.Benchmark, series.Impl, heat.Size) + suffix)
			line.Iters = series.Calls
			for k := range series.Seconds {
				line.Values = heat.values(i, k)
				_ = writer.Write(&line) // Writing to a buffer cannot fail.
			}
		}
	}
	return text.Bytes()
}

// values returns what goes on the k-th line of the heat's i-th series.
func (h Heat) values(i, k int) []benchfmt.Value {
	series := h.Series[i]
	values := []benchfmt.Value{{Value: rounded(series.Seconds[k]*1e9, 6), Unit: "ns/op"}}
	add := func(value float64, digits int, unit string) {
		values = append(values, benchfmt.Value{Value: rounded(value, digits), Unit: unit})
	}
	if series.Bytes > 0 {
		add(series.Bytes/series.Seconds[k]/1e6, 6, "MB/s")
	}
	if k == 0 && series.SetupSeconds > 0 {
		add(series.SetupSeconds*1e9, 6, setupUnit)
	}
	if k == 0 && !math.IsNaN(series.Deviation) {
		add(series.Deviation, 3, deviationUnit)
	}
	// The first series that took part in a pass carries its number of cores.
	tookPart := func(s Series) bool { return k < len(s.Seconds) }
	if k < len(h.Cores) && i == slices.IndexFunc(h.Series, tookPart) {
		add(h.Cores[k], 3, coresUnit)
	}
	if k == 0 && i == 0 && h.Operations > 0 {
		add(h.Operations, 15, operationsUnit)
		add(h.Peak/1e9, 4, peakUnit)
	}
	return values
}

// rounded keeps the given number of significant digits.
func rounded(value float64, digits int) float64 {
	value, _ = strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64)
	return value
}

// fileConfig returns the settings in order, made safe: benchfmt escapes nothing.
func (c Config) fileConfig() []benchfmt.Config {
	var settings []benchfmt.Config
	for _, key := range slices.Sorted(maps.Keys(c)) {
		setting := benchfmt.Config{Key: strings.ToLower(word(key)), Value: []byte(format.Line(c[key])), File: true}
		settings = append(settings, setting)
	}
	return settings
}

// String returns the settings as the lines that head a results file.
func (c Config) String() string {
	var text strings.Builder
	for _, setting := range c.fileConfig() {
		text.WriteString(setting.Key + ": " + string(setting.Value) + "\n")
	}
	return text.String()
}

// Name returns a name such as "Gradient/model=logistic/impl=matrix/n=1000/m=15".
func Name(benchmark, impl string, size Size) string {
	parts := []string{word(benchmark)}
	if size.Group != "" {
		for part := range strings.SplitSeq(size.Group, "/") {
			parts = append(parts, word(part))
		}
	}
	parts = append(parts, "impl="+word(impl), "n="+strconv.Itoa(size.N))
	if size.M > 0 {
		parts = append(parts, "m="+strconv.Itoa(size.M))
	}
	if size.K > 0 {
		parts = append(parts, "k="+strconv.Itoa(size.K))
	}
	return strings.Join(parts, "/")
}

// word replaces what would end a part of a name.
func word(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '/' || unicode.IsSpace(r) {
			return '_'
		}
		return r
	}, format.Line(text))
}
