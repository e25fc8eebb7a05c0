package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/docs/course/patterns"
	"example.com/vecgrad/internal/benchfile"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/timing"
	"example.com/vecgrad/internal/words"
	"example.com/vecgrad/ladder"
)

// ceiling is the name of the read ceiling in the reference results.
const ceiling = "ceiling"

// A generator knows the source tree and the reference results.
//
// Its functions name a result by a job and a size: "logistic 10000x31" is in the
// main run, "peers linear 200x20000" in the run with the peers, and "Sigmoid 1024"
// in the benchmarks of single pieces. "second softmax 3000x63x10" is in the run of the
// second ladder, and "logistic/bytes=1 65000x256" is the main run's sweep on pixels.
type generator struct {
	root   string
	runs   map[string][]*bench.Results // The key is the part of the reference that they are in.
	sweeps map[string]timing.Sweep     // The key is the name of the job.
}

func newGenerator(root string) (*generator, error) {
	g := &generator{root: root, sweeps: map[string]timing.Sweep{}, runs: map[string][]*bench.Results{}}
	for name, path := range map[string]string{
		"main": "results.txt", "peers": "peers", "pieces": "pieces.txt",
		"mnist": "mnist", "simdmath": "simdmath.txt",
		"experiments": "experiments", "blas": "blas", "second": "softmax",
		"peers softmax": "peers-softmax", "peers bytes": "peers-bytes", "fashion": "peers-fashion",
		"wide": "peers-wide", "zen5": "zen5",
	} {
		var err error
		if g.runs[name], err = benchfile.ReadFiles(filepath.Join(root, "plots", "reference", path)); err != nil {
			return nil, err
		}
	}
	for name, runs := range g.runs {
		if name == "blas" {
			continue
		}
		for _, run := range runs {
			for _, sweep := range run.Sweeps() {
				g.sweeps[jobName(name, sweep[0])] = sweep
			}
		}
	}
	return g, nil
}

// jobName returns a name such as "logistic", "peers linear" or "Reading one_pass".
func jobName(run string, result timing.Result) string {
	_, variation, _ := strings.Cut(result.Group, "=")
	switch run {
	case "main":
		return variation
	case "pieces", "experiments":
		return strings.TrimSpace(result.Benchmark + " " + variation)
	}
	return strings.Fields(run)[0] + " " + variation
}

// result returns the named result with just the given contenders, in that order. It
// panics if any is missing, which text/template turns into an error.
func (g *generator) result(name string, impls ...string) timing.Result {
	job, size, _ := strings.CutLast(name, " ")
	for _, result := range g.sweeps[job].Only(impls...) {
		sides := strings.ReplaceAll(fmt.Sprintf("%dx%dx%d", result.N, result.M, result.K), "x0", "")
		if sides == size && len(result.Series) == len(impls) {
			return result
		}
	}
	panic(fmt.Sprintf("the reference results lack %v at %s", impls, name))
}

func (g *generator) machine(run string) string {
	return g.runs[run][0].Jobs(ladder.Suites()...)[0].Machine()
}
func (g *generator) setting(run, key string) string { return g.runs[run][0].Config[key] }
func (g *generator) bytes(result string) string {
	return format.Bytes(g.result(result, ceiling).Bytes())
}

func (g *generator) time(result, impl string) string {
	return format.Seconds(g.result(result, impl).Series[0].Time().Median)
}

// each returns the time for each of a size's N items.
func (g *generator) each(name, impl string) string {
	result := g.result(name, impl)
	return format.Seconds(result.Series[0].Time().Median / float64(result.N))
}

func (g *generator) rate(name, impl string) string {
	return format.Rate(g.result(name, impl).Series[0].Throughput().Median)
}

func (g *generator) deviation(result, impl string) string {
	return fmt.Sprintf("%.0e", g.result(result, impl).Series[0].Deviation)
}

func (g *generator) speedup(name, impl, base string) timing.Speedup {
	result := g.result(name, impl, base)
	return result.Series[0].Over(result.Series[1])
}

// ratio returns how many times as fast impl is as base.
func (g *generator) ratio(result, impl, base string) string {
	return format.Times(g.speedup(result, impl, base).Median)
}

// faster is ratio for a sentence which says that impl is faster. It fails if the
// run does not show that, so a new run cannot leave a false claim standing.
func (g *generator) faster(result, impl, base string) (string, error) {
	if speedup := g.speedup(result, impl, base); !speedup.Real || speedup.Median < 1 {
		return "", fmt.Errorf("%s is not faster than %s at %s: rewrite the sentence", impl, base, result)
	}
	return g.ratio(result, impl, base), nil
}

func (g *generator) share(result, impl, base string) string {
	return format.Percent(g.speedup(result, impl, base).Median)
}

// payoff returns the last two cells of a row of the table of patterns.
func (g *generator) payoff(pattern string) string {
	gain, from := patterns.Payoff(g.sweeps["Patterns "+pattern])
	return gain + " | " + from
}

// times returns a table of a job. The contenders and sizes are separated by spaces.
func (g *generator) times(job, impls, sizes string) string {
	var sweep timing.Sweep
	for size := range strings.FieldsSeq(sizes) {
		sweep = append(sweep, g.result(job+" "+size, strings.Fields(impls)...))
	}
	return markdown(words.Times(sweep))
}

func markdown(table format.Table) string {
	rule := append([]string{"---"}, slices.Repeat([]string{"--:"}, len(table[0])-1)...)
	var text strings.Builder
	for _, row := range slices.Insert(slices.Clone(table), 1, rule) {
		text.WriteString("| " + strings.Join(row, " | ") + " |\n")
	}
	return "\n\n" + text.String() + "\n"
}
