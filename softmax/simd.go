package softmax

import (
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/kernel"
)

// SIMD returns the gradient of p in the widest vector instructions that the CPU has,
// on one core. It takes a block of rows at a time, and does both products and the
// exponentials between them while the block is in the cache. It copies X only if that
// has few columns.
func SIMD(p *Problem) vecgrad.Gradient { return SIMDWith(p, kernel.Best()) }

// SIMDWith is [SIMD] with a given instruction set. It panics if that is not one of
// [impl5_simd.InstructionSets].
func SIMDWith(p *Problem, set impl5_simd.InstructionSet) vecgrad.Gradient {
	blocks := p.blocks(set)
	return simd{Problem: p, kernel: kernel.NewSoftmax(blocks), w: blocks.NewByClass(), sum: blocks.NewByClass()}
}

func (p *Problem) blocks(set impl5_simd.InstructionSet) *kernel.Blocks {
	return kernel.NewBlocks(p.x, p.labels, p.classes, set)
}

type simd struct {
	*Problem
	kernel *kernel.Softmax
	w, sum kernel.ByClass
}

func (g simd) Grad(dst, w []float64) {
	g.checkArgs(dst, w)
	g.w.Set(w)
	g.kernel.Run(g.sum, 0, len(g.labels), g.w) // sum = Σ (softmax(BWᵀ) − Y)ᵀB, over the blocks B of X
	for c := range g.classes {
		floats.ScaleTo(g.class(dst, c), g.scale(), g.sum.Row(c))
	}
}
