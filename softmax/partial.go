package softmax

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
)

// Partial returns the gradient of p, computed one sample at a time: a matrix-vector
// product gives its scores, and a rank-one update adds its share.
func Partial(p *Problem) vecgrad.Gradient { return partial{p, make([]float64, p.classes)} }

type partial struct {
	*Problem
	r []float64 // r has an entry for each class.
}

func (g partial) Grad(dst, w []float64) {
	g.checkArgs(dst, w)
	clear(dst)
	weights, sum, r := g.byClass(w), g.byClass(dst), vector(g.r)
	for i, label := range g.labels {
		x := vector(g.X().RawRowView(i))
		blas64.Gemv(blas.NoTrans, 1, weights, x, 0, r) // z = Wx, held in r for now
		toResiduals(g.r, label)                        // r = softmax(z) − y
		blas64.Ger(1, r, x, sum)                       // sum += r·xᵀ
	}
	floats.Scale(g.scale(), dst)
}

// byClass views a slice as a matrix with a row for each class.
func (p *Problem) byClass(data []float64) blas64.General {
	return blas64.General{Rows: p.classes, Cols: p.columns(), Stride: p.columns(), Data: data}
}

func vector(data []float64) blas64.Vector { return blas64.Vector{N: len(data), Inc: 1, Data: data} }
