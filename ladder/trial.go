package ladder

import (
	"errors"
	"slices"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/verify"
)

// A trial is one model at one shape.
type trial struct {
	plan  Plan
	model vecgrad.Model
	shape Shape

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
		if rung.Accepts(problem) {
			lineup.Contenders = append(lineup.Contenders, contender(rung, problem, w))
		}
	}
	if len(lineup.Contenders) == 0 {
		return lineup, errors.New("every rung that was chosen declines this problem")
	}
	if t.plan.Peers == nil {
		return lineup, nil
	}
	others, err := t.plan.Peers.Contenders(problem, w)
	lineup.Contenders = append(lineup.Contenders, others...)
	return lineup, err
}

// Problem returns the data of one size, and the weights at which to time it.
func (p Plan) Problem(model vecgrad.Model, shape Shape) (*vecgrad.Problem, []float64, error) {
	var problem *vecgrad.Problem
	var w []float64
	var err error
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

func contender(rung Rung, problem *vecgrad.Problem, w []float64) bench.Contender {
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
