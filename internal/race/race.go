// Package race joins the parts: it makes a [bench.Race] of the rungs, with data
// to run on, the reference to check them, and the ceiling to compare them with.
package race

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"strconv"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/memory"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/peers"
	"example.com/vecgrad/verify"
)

// Benchmark is the name of the job in results.
const Benchmark = "Gradient"

// A Plan says what to race.
type Plan struct {
	Models []vecgrad.Model
	Shapes []ladder.Shape
	Rungs  []ladder.Rung
	Set    impl5_simd.InstructionSet // that the rungs use, for the record
	Seed   uint64
	Peers  *peers.Team // or nil

	data *userData // or nil for synthetic samples
}

// Size returns the name of a model and a shape in results.
func Size(model vecgrad.Model, shape ladder.Shape) bench.Size {
	return bench.Size{N: shape.N, M: shape.M, Group: "model=" + model.String()}
}

// DrawingTime returns what to keep back from a budget for the charts and the report.
func (p Plan) DrawingTime() time.Duration {
	const chartsPerModel, perChart = 6, 150 * time.Millisecond
	return time.Duration(len(p.Models)*chartsPerModel) * perChart / time.Duration(min(cpu.Cores(), 4))
}

// Race returns the race, or an error if one of its shapes cannot fit in memory.
func (p Plan) Race() (bench.Race, error) {
	race := bench.Race{Name: Benchmark}
	if p.Peers != nil {
		race.Batch = peerBatch
	}
	trials := map[bench.Size]*trial{}
	for _, shape := range p.Shapes {
		if err := memory.Check(p.bytesAt(shape)); err != nil {
			return race, fmt.Errorf("%v %w", bench.Size{N: shape.N, M: shape.M}, err)
		}
		for _, model := range p.Models {
			size := Size(model, shape)
			race.Sizes = append(race.Sizes, size)
			trials[size] = &trial{plan: p, model: model, shape: shape}
		}
	}
	race.Prepare = func(size bench.Size) (bench.Lineup, error) { return trials[size].lineup() }
	return race, nil
}

// peerBatch is long beside the time that a command takes to reach a peer. The
// rungs get the same, since a shorter batch more often escapes the noise.
const peerBatch = time.Millisecond

// PeakBytes returns about the most memory that the race holds at once.
func (p Plan) PeakBytes() (bytes float64) {
	for _, shape := range p.Shapes {
		bytes = max(bytes, p.bytesAt(shape))
	}
	return bytes
}

// bytesAt counts the copies of the data: the one made, the problem's, the
// ceiling's, and one for each rung that packs its own.
func (p Plan) bytesAt(shape ladder.Shape) float64 {
	copies := 3.0
	for _, rung := range p.Rungs {
		if rung.NewWith != nil {
			copies++
		}
	}
	if p.Peers != nil {
		copies += 10 // Each has a few while it tries its layouts.
	}
	// The vectors count too, when the rows are very short or very few.
	const vectorsOfN, vectorsOfM = 5, 32
	bytes := copies*shape.Bytes() + 8*(vectorsOfN*float64(shape.N)+vectorsOfM*float64(shape.M))
	if p.data != nil {
		bytes += p.data.bytes()
	}
	return bytes
}

// A trial is one model at one shape.
type trial struct {
	plan  Plan
	model vecgrad.Model
	shape ladder.Shape

	// Every pass has the same numbers, so the slow reference is computed only once.
	answer *verify.Answer
}

func (t *trial) lineup() (bench.Lineup, error) {
	problem, w, err := t.plan.Problem(t.model, t.shape)
	if err != nil {
		return bench.Lineup{}, err
	}
	if t.answer == nil {
		t.answer = new(verify.Reference(problem, w).Detached())
	}
	if err := t.answer.Err(); err != nil {
		return bench.Lineup{}, err
	}
	lineup := bench.Lineup{
		Outputs: len(w),
		Bytes:   int(t.shape.Bytes()),
		Check:   func(dst []float64) (float64, error) { return t.answer.Deviation(dst), t.answer.Check(dst) },
	}
	for _, rung := range t.plan.Rungs {
		lineup.Contenders = append(lineup.Contenders, contender(rung, problem, w))
	}
	if t.plan.Peers == nil {
		return lineup, nil
	}
	others, err := t.plan.Peers.Contenders(problem, w)
	lineup.Contenders = append(lineup.Contenders, others...)
	return lineup, err
}

// Problem returns the data of one size, and the weights at which to time it.
func (p Plan) Problem(model vecgrad.Model, shape ladder.Shape) (problem *vecgrad.Problem, w []float64, err error) {
	if p.data != nil {
		problem, err = p.data.head(shape.N)
		w = slices.Clone(p.data.w)
	} else {
		problem, w, err = dataset.Synthetic(model, shape.N, shape.M, p.Seed)
	}
	if err == nil {
		// The rungs that copy X put it in huge pages, as NumPy does. The others get
		// them too, or their gain would be credited to the wrong idea.
		kernel.AdviseHugePages(problem.X().RawMatrix().Data)
	}
	return problem, w, err
}

func contender(rung ladder.Rung, problem *vecgrad.Problem, w []float64) bench.Contender {
	return bench.Contender{Name: rung.Name, Start: func() (bench.Runner, error) {
		start := cpu.Now()
		g := rung.New(problem)
		setup := cpu.Now() - start

		const tooSmallToShare = 8 << 10
		runner := bench.Timed(func(dst []float64) { g.Grad(dst, w) })
		runner.Setup = setup
		runner.ManyCores = rung.ManyCores && len(problem.X().RawMatrix().Data) > tooSmallToShare
		return runner, nil
	}}
}

// Config returns what a run of the plan must record, besides the machine.
func (p Plan) Config() bench.Config {
	config := bench.Config{"isa": string(p.Set), "seed": strconv.FormatUint(p.Seed, 10), "gonum": "go"}
	if p.data != nil {
		config["data"] = p.data.name
	}
	if p.Peers != nil {
		maps.Copy(config, p.Peers.Versions)
	}
	if gonumHasAssembly {
		config["gonum"] = "assembly"
	}
	return config
}

// Version returns the version that the go command stamped on this program.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return "vecgrad " + info.Main.Version
	}
	return "vecgrad (devel)"
}
