package impl6_parallel

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/pool"
)

// New returns the gradient of p, computed on every core with the widest vector
// instructions that the CPU has.
func New(p *vecgrad.Problem) vecgrad.Gradient { return NewWith(p, kernel.Best()) }

// NewWith is [New] with a given instruction set. It panics if that is not one
// of [impl5_simd.InstructionSets].
func NewWith(p *vecgrad.Problem, set impl5_simd.InstructionSet) vecgrad.Gradient {
	return newOnCores(p, set, cpu.Cores())
}

func newOnCores(p *vecgrad.Problem, set impl5_simd.InstructionSet, cores int) vecgrad.Gradient {
	count := partCount(p)
	if count == 1 {
		return impl5_simd.NewWith(p, set)
	}
	panels := kernel.Pack(p, set)
	g := &gradient{Problem: p, parts: panels.Cut(count)}
	g.sums = panels.NewSums(len(g.parts))
	for range min(cores, len(g.parts)) {
		g.kernels = append(g.kernels, kernel.New(panels))
	}
	g.pool = pool.New(len(g.kernels), len(g.parts), g.runPart)
	return g
}

type gradient struct {
	*vecgrad.Problem
	pool    *pool.Pool
	kernels []*kernel.Kernel // Each worker has its own kernel.
	parts   []kernel.Panels
	sums    [][]float64 // Each part has its own sum.
}

func (g *gradient) runPart(worker, part int, w []float64) {
	g.kernels[worker].Run(g.sums[part], &g.parts[part], w)
}

func (g *gradient) Grad(dst, w []float64) {
	g.CheckArgs(dst, w)
	g.pool.Run(w) // The pool runs the kernel on each part, on whichever core is free.

	copy(dst, g.sums[0])
	for _, sum := range g.sums[1:] { // A fixed order gives the same bits every time.
		floats.Add(dst, sum)
	}
	floats.Scale(g.Scale(), dst)
}

// partCount returns how many parts to cut the problem into.
func partCount(p *vecgrad.Problem) int {
	n, columns := p.X().Dims()
	return pool.TaskCount(float64(n)*(float64(columns)+predictionCost(p.Model())), float64(columns))
}

// predictionCost returns the work of one prediction, in the unit of [pool.TaskCount].
func predictionCost(model vecgrad.Model) float64 {
	switch model {
	case vecgrad.Linear:
		return 0
	case vecgrad.Logistic:
		return 5 // This is the cost of the sigmoid.
	}
	panic("vecgrad: unknown model")
}
