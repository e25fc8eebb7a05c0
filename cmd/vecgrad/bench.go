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
	"slices"
	"strings"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/memory"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/peers"
	"example.com/vecgrad/report"
)

type benchCommand struct {
	Model  []model        `help:"Models to race: linear, logistic, softmax (default: the first two)."`
	Impl   []string       `default:"all" placeholder:"RUNG" help:"Rungs to race, by name or number: ${rungs} (default: all)."`
	N      counts         `placeholder:"N,..." help:"Numbers of samples, such as 100,1e4,1e6 (default: a sweep to well past the caches)."`
	M      counts         `placeholder:"M,..." help:"Numbers of features (default: 31 with --n, and otherwise a sweep)."`
	K      counts         `placeholder:"K,..." help:"Numbers of classes, for softmax (default: 10, or a sweep)."`
	Shapes shapes         `placeholder:"NxM,..." help:"Single shapes, such as 1e4x31,200x2e4, in place of --n and --m. For softmax also 1e4x31x5."`
	Bytes  counts         `placeholder:"B,..." help:"Race on features with so few digits that they fit in 1, 2 or 4 bytes (default: 8, and a short sweep of 1)."`
	Budget *time.Duration `placeholder:"TIME" help:"How long the run takes, such as 10s or 5m (default: 45s; 90s with softmax; 6m with --peers)."`
	Seed   uint64         `default:"1" help:"Seed of the random data and weights."`
	isaFlag
	BLAS string `placeholder:"LIBRARY" help:"Library behind the matrix products: gonum or simd (default: gonum where it has assembly)."`
	outputFlags

	Peers  bool   `group:"peers" help:"Also race those of NumPy, scikit-learn, JAX, PyTorch, Numba, Octave and plain Python that are installed."`
	Python string `group:"peers" default:"${python}" env:"VECGRAD_PYTHON" placeholder:"PROGRAM" help:"The Python that has them (default: ${python})."`

	Data string    `placeholder:"FILE" group:"data" help:"Race on growing numbers of this file's rows."`
	File fileFlags `embed:"" group:"data"`
}

func (benchCommand) Help() string {
	return `Examples:

	vecgrad bench --budget 10s
	vecgrad bench --model logistic --n 1e4 --m 3,31,255 --out wide
	vecgrad bench --model softmax --k 3,10,26
	vecgrad bench --model logistic --bytes 1,4 --impl parallel,compact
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
	plan = ladder.Plan{Seed: c.Seed}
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
	if err := c.checkFlags(); err != nil {
		return plan, err
	}
	if c.Data != "" {
		err = c.useFile(&plan)
	} else {
		c.chooseShapes(&plan)
	}
	if len(plan.SoftmaxShapes) > 0 && len(ladder.SoftmaxTakers(plan.Rungs)) == 0 {
		err = fmt.Errorf("--impl: %w", ladder.ErrNoSoftmax)
	}
	return plan, err
}

func (c benchCommand) hasSoftmax() bool {
	return slices.ContainsFunc(c.Model, func(m model) bool { return m.isSoftmax })
}

func (c benchCommand) checkFlags() error {
	classes := slices.Clone(c.K)
	for _, shape := range c.Shapes {
		if shape.K > 0 {
			classes = append(classes, shape.K)
		}
	}
	switch {
	case c.Budget != nil && *c.Budget <= 0:
		return errors.New("--budget must be more than 0")
	case len(c.Shapes) > 0 && (len(c.N)+len(c.M) > 0 || c.Data != ""):
		return errors.New("--shapes does not go with --n, --m or --data")
	case len(classes) > 0 && !c.hasSoftmax():
		return errors.New("a number of classes needs --model softmax")
	case slices.Contains(classes, 1):
		return errors.New("softmax needs at least 2 classes")
	case slices.ContainsFunc(c.Bytes, func(b int) bool { return !slices.Contains([]int{1, 2, 4, 8}, b) }):
		return errors.New("--bytes takes 1, 2, 4 or 8")
	case len(c.Bytes) > 0 && (c.Data != "" || c.hasSoftmax()):
		return errors.New("--bytes does not go with --data or with softmax")
	case c.Data == "" && !reflect.ValueOf(c.File).IsZero():
		return errors.New("flags that say how to read a file need --data")
	}
	return nil
}

// chooseShapes sets the plan's models, and the sizes of synthetic data to race them on.
func (c benchCommand) chooseShapes(plan *ladder.Plan) {
	for _, m := range c.Model {
		if m.first != nil {
			plan.Models = append(plan.Models, *m.first)
		}
	}
	if len(c.Model) == 0 {
		plan.Models = vecgrad.Models()
	}

	switch hasGrid := len(c.N)+len(c.M)+len(c.K) > 0; {
	case len(c.Shapes) > 0:
		for _, shape := range c.Shapes {
			plan.Shapes = append(plan.Shapes, ladder.Shape{N: shape.N, M: shape.M})
		}
		plan.SoftmaxShapes = ladder.WithClasses(c.Shapes, c.K)
	case c.Peers && !hasGrid && len(c.Bytes) > 0:
		plan.Shapes = ladder.CompactComparison()
	case !hasGrid && len(c.Bytes) > 0:
		plan.Shapes = ladder.PixelSweep()
	case c.Peers && !hasGrid:
		plan.Shapes, plan.SoftmaxShapes = ladder.Comparison(), ladder.SoftmaxComparison()
	case len(plan.Models) == 0 && !hasGrid: // One logistic size puts the first ladder on the roofline.
		plan.Models = []vecgrad.Model{vecgrad.Logistic}
		plan.Shapes, plan.SoftmaxShapes = []ladder.Shape{ladder.RooflineShape()}, ladder.SoftmaxGrid(nil, nil, nil)
	default:
		plan.Shapes, plan.SoftmaxShapes = ladder.Grid(c.N, c.M), ladder.SoftmaxGrid(c.N, c.M, c.K)
		if !hasGrid {
			plan.AddPixelSweep()
		}
	}
	plan.Shapes = ladder.WithValueBytes(plan.Shapes, c.Bytes)
	if !c.hasSoftmax() {
		plan.SoftmaxShapes = nil
	}
	if len(plan.Models) == 0 {
		plan.Shapes = nil
	}
}

func (c benchCommand) useFile(plan *ladder.Plan) error {
	var chosen model
	switch {
	case len(c.M) > 0:
		return errors.New("--m does not go with --data: choose the file's columns with --features")
	case len(c.K) > 0:
		return errors.New("--k does not go with --data: choose the file's classes with --classes")
	case len(c.Model) > 1:
		return errors.New("--data takes one --model")
	case len(c.Model) == 1:
		chosen = c.Model[0]
	}
	data, err := c.File.load(c.Data, chosen)
	if err != nil {
		return err
	}
	if data.Softmax != nil {
		return plan.UseSoftmaxData(filepath.Base(c.Data), data.Softmax, c.N)
	}
	return plan.UseData(filepath.Base(c.Data), data.Problem, c.N)
}
