package impl7_compact

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/impl6_parallel"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/pool"
)

// New returns the gradient of p, computed on every core from a copy of X that has as
// few bytes as its values allow. Where the rung [Declines], it returns rung 6.
func New(p *vecgrad.Problem) vecgrad.Gradient { return NewWith(p, kernel.Best()) }

// NewWith is [New] with a given instruction set. It panics if that is not one
// of [impl5_simd.InstructionSets].
func NewWith(p *vecgrad.Problem, set impl5_simd.InstructionSet) vecgrad.Gradient {
	codings := gainfulCodings(p, set)
	if codings == nil {
		return impl6_parallel.NewWith(p, set)
	}
	return newCompact(p, set, codings, cpu.Cores())
}

func newCompact(p *vecgrad.Problem, set impl5_simd.InstructionSet, codings []kernel.Coding, cores int) *gradient {
	panels, places := kernel.Encode(p, set, codings)
	g := &gradient{Problem: p, codings: codings, places: places}
	g.pool, g.sums = panels.Share(kernel.PartCount(p, set), cores)
	g.w = kernel.Allocate(len(g.sums[0]))
	return g
}

type gradient struct {
	*vecgrad.Problem
	pool *pool.Pool
	sums [][]float64 // Each part has its own sum.

	// The kernel sees column j of X at places[j], multiplied by codings[j].Scale.
	codings []kernel.Coding
	places  []int
	w       []float64 // w holds the weights of the columns that the kernel sees.
}

func (g *gradient) Grad(dst, w []float64) {
	g.CheckArgs(dst, w)
	for j, place := range g.places {
		g.w[place] = w[j] / g.codings[j].Scale // x·w = (100x)·(w/100)
	}
	g.pool.Run(g.w) // Each core widens a few rows, runs the kernel on them, and repeats.

	total := g.sums[0]
	for _, sum := range g.sums[1:] {
		floats.Add(total, sum)
	}
	for j, place := range g.places {
		dst[j] = total[place] / g.codings[j].Scale
	}
	floats.Scale(g.Scale(), dst)
}
