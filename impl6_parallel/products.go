package impl6_parallel

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/matvec"
)

// A part of the rows needs all of w, and a whole gradient of its own. With a few very
// long rows, moving those costs more than reading X. Fusing the steps then gains nothing,
// so this file leaves the two products to the code behind simdblas, which can cut the columns.

// suitsProducts reports whether p has so few and such long rows that two products beat the kernel.
func suitsProducts(p *vecgrad.Problem, set impl5_simd.InstructionSet) bool {
	n, columns := p.X().Dims()

	// The products read X twice. That costs nothing if the kernel would have to fetch a panel
	// twice from the place where X is. Beside a panel, it needs room for w and its sums.
	kernelBytes := 8 * float64(columns) * (kernel.PanelStrips + 2)
	lastCache := float64(cpu.LastCache())
	readsTwiceFromMemory := kernelBytes > lastCache/3
	readsTwiceFromL3 := kernelBytes > float64(cpu.CachesOrDefault().L2) && 8*float64(n)*float64(columns) < lastCache

	// From L3, the kernel is the quicker once there are enough rows for more than two parts.
	parts := kernel.PartCount(p, set)
	kernelGainsNothing := parts == 1 || parts == 2 && readsTwiceFromL3 || readsTwiceFromMemory
	return n <= columns && kernelGainsNothing && matvec.IsWorthSharing(n, columns)
}

// byProducts makes no copy of X.
type byProducts struct {
	*vecgrad.Problem
	tiles  *kernel.Tiles
	cores  int
	sharer matvec.Sharer
	r      []float64
}

func newByProducts(p *vecgrad.Problem, set impl5_simd.InstructionSet, cores int) *byProducts {
	g := &byProducts{Problem: p, tiles: set.Tiles(), cores: cores, r: make([]float64, len(p.Y()))}
	g.sharer.Reserve(p.X().Dims())
	return g
}

func (g *byProducts) Grad(dst, w []float64) {
	g.CheckArgs(dst, w)
	g.multiply(g.r, 1, blas.NoTrans, w)
	g.Model().PredictTo(g.r, g.r)
	floats.Sub(g.r, g.Y())
	g.multiply(dst, g.Scale(), blas.Trans, g.r)
}

// multiply sets dst to alpha·X·v or alpha·Xᵀ·v.
func (g *byProducts) multiply(dst []float64, alpha float64, t blas.Transpose, v []float64) {
	g.sharer.Compute(&matvec.Product{
		Tiles: g.tiles, Alpha: alpha, A: g.X().RawMatrix(), Transposed: t == blas.Trans,
		X: v, XStep: 1, Y: dst, YStep: 1,
	}, g.cores)
}
