package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime/debug"
	"strings"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/memory"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/peers"
	"example.com/vecgrad/report"
)

type benchCommand struct {
	Model  []vecgrad.Model `help:"Models to race: linear, logistic (default: both)."`
	Impl   []string        `default:"all" placeholder:"RUNG" help:"Rungs to race, by name or number: ${rungs} (default: all)."`
	N      counts          `placeholder:"N,..." help:"Numbers of samples, such as 100,1e4,1e6 (default: a sweep to well past the caches)."`
	M      counts          `placeholder:"M,..." help:"Numbers of features (default: 31 with --n, and otherwise a sweep)."`
	Shapes shapes          `placeholder:"NxM,..." help:"Single shapes, such as 1e4x31,200x2e4, in place of --n and --m."`
	Budget *time.Duration  `placeholder:"TIME" help:"How long the run takes, such as 10s or 5m (default: 45s, or 6m with --peers)."`
	Seed   uint64          `default:"1" help:"Seed of the random data and weights."`
	isaFlag
	BLAS string `placeholder:"LIBRARY" help:"Library behind the matrix products: gonum or simd (default: gonum where it has assembly)."`
	outputFlags

	Peers  bool   `group:"peers" help:"Also race those of NumPy, scikit-learn, JAX, Numba, Octave and plain Python that are installed."`
	Python string `group:"peers" default:"${python}" env:"VECGRAD_PYTHON" placeholder:"PROGRAM" help:"The Python that has them (default: ${python})."`

	Data string    `placeholder:"FILE" group:"data" help:"Race on growing numbers of this file's rows."`
	File fileFlags `embed:"" group:"data"`
}

func (benchCommand) Help() string {
	return `Examples:

	vecgrad bench --budget 10s
	vecgrad bench --model logistic --n 1e4 --m 3,31,255 --out wide
	vecgrad bench --peers --shapes 1e4x31 --budget 30s
	vecgrad bench --data wine.csv --target quality`
}

func (c benchCommand) Run() error {
	start := time.Now()
	plan, err := c.plan()
	if err != nil {
		return err
	}
	ctx := untilSignal()
	if c.Peers {
		fmt.Fprintln(os.Stderr, "Starting the peers.")
		if plan.Peers, err = peers.Start(ctx, c.Python); err != nil {
			return cmp.Or(context.Cause(ctx), err)
		}
		defer plan.Peers.Stop()
		printNotes(plan.Peers.Missing)
	}
	race, err := plan.Race(time.Since(start))
	if err != nil {
		return err
	}
	folder, err := report.Open(c.options())
	if err != nil {
		return err
	}

	// The race collects garbage between its visits, and the rungs make none. Left
	// on, the collector would return memory that the next visit must fetch again.
	memory.LimitHeap(1.2 * plan.PeakBytes())
	percent := debug.SetGCPercent(-1)
	results, raceErr := runUntilSignal(ctx, race)
	debug.SetGCPercent(percent)

	results.Version = version()
	plan.Annotate(results)
	return folder.Finish(results, raceErr)
}

func (c benchCommand) plan() (plan ladder.Plan, err error) {
	plan = ladder.Plan{Seed: c.Seed, Models: c.Model, Shapes: c.Shapes}
	if c.Budget != nil {
		plan.Budget = *c.Budget
	}
	if plan.Rungs, err = c.rungs(c.Impl); err != nil {
		return plan, err
	}
	if plan.Set, err = c.set(); err != nil {
		return plan, err
	}
	if err := cmp.Or(ladder.BLAS(strings.ToLower(c.BLAS)), ladder.DefaultBLAS()).Use(); err != nil {
		return plan, fmt.Errorf("--blas: %w", err)
	}
	if len(plan.Models) == 0 {
		plan.Models = vecgrad.Models()
	}

	switch hasGrid := len(c.N)+len(c.M) > 0; {
	case c.Budget != nil && *c.Budget <= 0:
		err = errors.New("--budget must be more than 0")
	case len(c.Shapes) > 0 && (hasGrid || c.Data != ""):
		err = errors.New("--shapes does not go with --n, --m or --data")
	case c.Data != "":
		err = c.useFile(&plan)
	case !reflect.ValueOf(c.File).IsZero():
		err = errors.New("flags that say how to read a file need --data")
	case len(c.Shapes) > 0:
	case c.Peers && !hasGrid:
		plan.Shapes = ladder.Comparison()
	default:
		plan.Shapes = ladder.Grid(c.N, c.M)
	}
	return plan, err
}

func (c benchCommand) useFile(plan *ladder.Plan) error {
	var model *vecgrad.Model
	switch {
	case len(c.M) > 0:
		return errors.New("--m does not go with --data: choose the file's columns with --features")
	case len(c.Model) > 1:
		return errors.New("--data takes one --model")
	case len(c.Model) == 1:
		model = &c.Model[0]
	}
	data, err := c.File.load(c.Data, model)
	if err != nil {
		return err
	}
	return plan.UseData(filepath.Base(c.Data), data.Problem, c.N)
}
