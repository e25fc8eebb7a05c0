// Package plots draws benchmark results as charts fit for a slide.
package plots

import (
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/output"
)

// Options says how to draw. The zero value draws PNGs of any benchmarks.
type Options struct {
	SVG bool // in place of PNG

	// Rungs names the gradient's rungs from the lowest up. Each then has the same
	// colour and marker in every chart, and the first three get charts of their own.
	Rungs []string
}

// A Chart is a finished picture.
type Chart struct {
	File  string // its name, with .png or .svg
	Title string
	Data  []byte
}

// Draw returns every chart that the runs have the data for. Several runs are
// drawn side by side.
func Draw(options Options, runs ...*bench.Results) ([]Chart, error) {
	var figures []figure
	if len(runs) == 1 {
		figures = runFigures(options.Rungs, runs[0])
	} else {
		figures = comparisonFigures(options.Rungs, runs)
	}
	if len(figures) == 0 {
		return nil, errors.New("there are no results to draw")
	}
	return options.render(figures)
}

var chartName = regexp.MustCompile(`^([1-9]-(three|time|speedup|throughput|winner|error|peers|interpreters)|compare)([-_].*)?\.(png|svg)$`)

// IsChart reports whether a file has a name that [Draw] gives.
func IsChart(file string) bool { return chartName.MatchString(file) }

// Save writes charts into the folder dir, which it makes if need be.
func Save(dir string, charts []Chart) error {
	dir, err := output.Folder(filepath.Clean(dir))
	for i := 0; err == nil && i < len(charts); i++ {
		err = output.Write(filepath.Join(dir, charts[i].File), charts[i].Data)
	}
	return err
}

func (o Options) render(figures []figure) ([]Chart, error) {
	extension := ".png"
	if o.SVG {
		extension = ".svg"
	}
	charts, errs := make([]Chart, len(figures)), make([]error, len(figures))
	uses := map[string]int{}
	cores := make(chan struct{}, cpu.Cores())
	var drawing sync.WaitGroup
	for i, f := range figures {
		name := fileName(f.name)
		if uses[name]++; uses[name] > 1 {
			name += fmt.Sprintf("_%d", uses[name])
		}
		charts[i] = Chart{File: name + extension, Title: f.title}
		cores <- struct{}{}
		drawing.Go(func() {
			charts[i].Data, errs[i] = f.render(o.SVG)
			<-cores
		})
	}
	drawing.Wait()
	return charts, errors.Join(errs...)
}

// fileName keeps of a name only what every system allows.
func fileName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	name = strings.Join(words, "-")
	return name[:min(len(name), 80)]
}
