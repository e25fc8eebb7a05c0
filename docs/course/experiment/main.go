// Experiment runs one of the course's experiments, each a small race that tests one
// explanation.
//
//	go run ./docs/course/experiment NAME
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"time"

	"github.com/alecthomas/kong"
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/report"
)

var experiments = map[string]func() bench.Race{"library": library, "reading": reading, "product": product}

func main() {
	var flags struct {
		Name   string        `arg:"" enum:"library,reading,product" help:"The experiment: ${enum}."`
		Budget time.Duration `help:"How long it takes, in place of its usual time."`
		Out    string        `placeholder:"DIR" help:"Folder to write to (default: a new one under results/)."`
		SVG    bool          `help:"Draw SVG in place of PNG."`
	}
	command := kong.Parse(&flags, kong.Name("go run ./docs/course/experiment"))
	race := experiments[flags.Name]()
	if flags.Budget > 0 {
		race.Budget = flags.Budget
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	fmt.Fprintf(os.Stderr, "Racing for %v.\n", race.Budget)
	command.FatalIfErrorf(report.Run(ctx, race, report.Options{Dir: flags.Out, SVG: flags.SVG}))
}

// gradientOn returns a contender that computes a gradient with a library behind gonum.
func gradientOn(name string, library blas.Float64, g vecgrad.Gradient, w []float64) bench.Contender {
	return bench.Func(name, func(dst []float64) {
		blas64.Use(library)
		g.Grad(dst, w)
	})
}
