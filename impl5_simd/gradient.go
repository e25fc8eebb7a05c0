package impl5_simd

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/kernel"
)

// New returns the gradient of p, computed with the widest vector instructions
// that the CPU has.
func New(p *vecgrad.Problem) vecgrad.Gradient { return NewWith(p, kernel.Best()) }

// NewWith is [New] with a given instruction set. It panics if that is not one
// of [InstructionSets]. To validate a name from a user, call its Check method first.
func NewWith(p *vecgrad.Problem, set InstructionSet) vecgrad.Gradient {
	panels := kernel.Pack(p, set)
	return &gradient{Problem: p, panels: panels, kernel: kernel.New(panels), sum: panels.NewSums(1)[0]}
}

type gradient struct {
	*vecgrad.Problem
	panels kernel.Panels
	kernel *kernel.Kernel
	sum    []float64
}

func (g *gradient) Grad(dst, w []float64) {
	g.CheckArgs(dst, w)
	g.kernel.Run(g.sum, &g.panels, w) // sum = Σ Pᵀ(h(Pw) − y), over the panels P of X
	floats.ScaleTo(dst, g.Scale(), g.sum)
}
