package impl3_matrix

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

// New returns the gradient of p, computed by two matrix-vector products.
func New(p *vecgrad.Problem) vecgrad.Gradient {
	n, columns := p.X().Dims()
	return &gradient{
		Problem: p,
		xT:      p.X().T(),
		w:       mat.NewVecDense(columns, nil),
		r:       mat.NewVecDense(n, nil),
		sum:     mat.NewVecDense(columns, nil),
	}
}

type gradient struct {
	*vecgrad.Problem
	xT        mat.Matrix // xT is a transposed view of X, not a copy.
	w, r, sum *mat.VecDense
}

func (g *gradient) Grad(dst, w []float64) {
	g.CheckArgs(dst, w)
	copy(entries(g.w), w)

	g.r.MulVec(g.X(), g.w) // z = Xw, held in r for now
	r := entries(g.r)
	y := g.Y()
	for i, z := range r {
		r[i] = g.Model().Predict(z) - y[i] // r = h(z) − y
	}
	g.sum.MulVec(g.xT, g.r) // Xᵀr

	floats.ScaleTo(dst, g.Scale(), entries(g.sum))
}

// entries returns the slice behind v.
func entries(v *mat.VecDense) []float64 { return v.RawVector().Data }
