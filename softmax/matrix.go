package softmax

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

// Matrix returns the gradient of p as two products of matrices, on whichever BLAS
// stands behind gonum. It allocates only what that library does. The residuals of
// all the samples take n·K numbers.
func Matrix(p *Problem) vecgrad.Gradient {
	g := &matrix{Problem: p, r: mat.NewDense(len(p.labels), p.classes, nil)}
	g.w = mat.NewDense(p.classes, p.columns(), nil)
	g.sum = mat.NewDense(p.classes, p.columns(), nil)
	g.wT = g.w.T()
	g.rT = g.r.T()
	return g
}

type matrix struct {
	*Problem
	w, r, sum *mat.Dense
	wT, rT    mat.Matrix // Making a view allocates, so these are made once.
}

func (g *matrix) Grad(dst, w []float64) {
	g.checkArgs(dst, w)
	copy(g.w.RawMatrix().Data, w)

	g.r.Mul(g.X(), g.wT) // Z = XWᵀ, held in R for now
	for i, label := range g.labels {
		toResiduals(g.r.RawRowView(i), label) // R = softmax(Z) − Y
	}
	g.sum.Mul(g.rT, g.X()) // RᵀX

	floats.ScaleTo(dst, g.scale(), g.sum.RawMatrix().Data)
}
