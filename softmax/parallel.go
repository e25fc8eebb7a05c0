package softmax

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/pool"
)

// Parallel returns [SIMD] on every core. Its bits are the same for any number of cores.
func Parallel(p *Problem) vecgrad.Gradient { return ParallelWith(p, kernel.Best()) }

// ParallelWith is [Parallel] with a given instruction set. It panics if that is not
// one of [impl5_simd.InstructionSets].
func ParallelWith(p *Problem, set impl5_simd.InstructionSet) vecgrad.Gradient {
	parts := partCount(p, set)
	if parts == 1 {
		return SIMDWith(p, set)
	}
	blocks := p.blocks(set)
	g := &parallel{Problem: p, w: blocks.NewByClass()}
	for range parts {
		g.sums = append(g.sums, blocks.NewByClass())
	}
	for range min(cpu.Cores(), parts) {
		g.kernels = append(g.kernels, kernel.NewSoftmax(blocks))
	}
	g.pool = pool.New(len(g.kernels), parts, g.runPart)
	return g
}

type parallel struct {
	*Problem
	w       kernel.ByClass
	pool    *pool.Pool
	kernels []*kernel.Softmax // Each worker has its own kernel.
	sums    []kernel.ByClass  // Each part has its own sum.
}

func (g *parallel) Grad(dst, w []float64) {
	g.checkArgs(dst, w)
	g.w.Set(w)
	g.pool.Run(nil) // The pool runs the kernel on each part, on whichever core is free.

	for c := range g.classes {
		total := g.class(dst, c)
		copy(total, g.sums[0].Row(c))
		for _, sum := range g.sums[1:] { // A fixed order gives the same bits every time.
			floats.Add(total, sum.Row(c))
		}
		floats.Scale(g.scale(), total)
	}
}

func (g *parallel) runPart(worker, part int, _ []float64) {
	g.kernels[worker].Run(g.sums[part], g.firstRow(part), g.firstRow(part+1), g.w)
}

// A part has a multiple of this many rows, so that its tiles are full.
const rowsAtOnce = 8

// firstRow returns the row at which a part begins.
func (g *parallel) firstRow(part int) int {
	units := int64(len(g.labels)+rowsAtOnce-1) / rowsAtOnce
	return min(int(units*int64(part)/int64(len(g.sums)))*rowsAtOnce, len(g.labels))
}

// partCount returns how many parts to cut the rows into.
func partCount(p *Problem, set impl5_simd.InstructionSet) int {
	// These costs are in the unit of [pool.TaskCount].
	const perWeight, perClass = 0.6, 7
	weights := float64(p.classes * p.columns())
	work := float64(len(p.labels)) * (perWeight*weights + perClass*float64(p.classes))
	return min(pool.TaskCount(work*kernel.ValueCost(set), weights), max(len(p.labels)/rowsAtOnce, 1))
}
