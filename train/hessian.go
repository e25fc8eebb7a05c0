package train

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/lapack64"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/simdblas"
)

// maxHessianColumns is the largest number of columns for which a Hessian is computed. It costs n·m² operations.
const maxHessianColumns = 2001

// The Hessian of each objective is AᵀA for some tall matrix A. This file works through
// blocks of A's rows, so that A is never held whole.

// A rowWeight returns the curvature that a standardized sample adds.
type rowWeight func(row []float64) float64

func constantly(weight float64) rowWeight { return func([]float64) float64 { return weight } }

// logisticWeight returns σ(1 − σ). That is the same at z and −z, and at −|z| the subtraction loses no digits.
func logisticWeight(v []float64) rowWeight {
	return func(row []float64) float64 {
		p := vecgrad.Logistic.Predict(-math.Abs(floats.Dot(row, v)))
		return p * (1 - p)
	}
}

// blocks yields the standardized rows of X, each times the square root of its weight over n.
func (t *Trainer) blocks(weight rowWeight) iter.Seq[*mat.Dense] {
	return func(yield func(*mat.Dense) bool) {
		n, columns := t.x.Dims()
		buffer := mat.NewDense(min(max(columns, 1024), n), columns, nil)
		for first := 0; first < n; first += buffer.RawMatrix().Rows {
			block := buffer.Slice(0, min(buffer.RawMatrix().Rows, n-first), 0, columns).(*mat.Dense)
			for i := range block.RawMatrix().Rows {
				row := t.scaling.apply(block.RawRowView(i), t.x.RawRowView(first+i))
				floats.Scale(math.Sqrt(weight(row)/float64(n)), row)
			}
			if !yield(block) {
				return
			}
		}
	}
}

// addSquare adds AᵀA to h.
func addSquare(h *mat.SymDense, a *mat.Dense) {
	from, to := a.RawMatrix(), h.RawSymmetric()
	simdblas.Implementation{}.Dsyrk(blas.Upper, blas.Trans, to.N, from.Rows,
		1, from.Data, from.Stride, 1, to.Data, to.Stride)
}

func (t *Trainer) hessian(weight rowWeight) *mat.SymDense {
	h := mat.NewSymDense(t.columns(), nil)
	for block := range t.blocks(weight) {
		addSquare(h, block)
	}
	return h
}

// factor returns an upper triangle R, such that RᵀR is the Hessian h plus the penalty on
// its diagonal. It also gives each flat direction a curvature, so that no step goes that way.
// It overwrites h, which must be the Hessian for the weight.
//
// Cholesky's method is quick. But squaring A also squares its condition number, so
// beyond maxCondition this takes R from a QR factorization of A itself.
func (t *Trainer) factor(h *mat.SymDense, weight rowWeight, penalty []float64, maxCondition float64,
) (r *mat.TriDense, usedQR bool) {
	columns := t.columns()
	extra := mat.NewDense(columns+len(t.normals), columns, nil)
	for j, factor := range t.scaling.factor {
		extra.Set(j, j, math.Sqrt(penalty[j]))
		if factor == 0 {
			extra.Set(j, j, 1)
		}
		h.SetSym(j, j, h.At(j, j)+extra.At(j, j)*extra.At(j, j))
	}
	for i, normal := range t.normals {
		extra.SetRow(columns+i, normal)
	}
	if len(t.normals) > 0 {
		addSquare(h, extra.Slice(columns, columns+len(t.normals), 0, columns).(*mat.Dense))
	}

	r = mat.NewTriDense(columns, mat.Upper, nil)
	var cholesky mat.Cholesky
	if cholesky.Factorize(h) && cholesky.Cond() < maxCondition {
		cholesky.UTo(r)
		return r, false
	}
	absorb(r, extra)
	for block := range t.blocks(weight) {
		absorb(r, block)
	}
	return r, true
}

// absorb replaces r by the triangle of a QR factorization of r with the block's rows below it.
func absorb(r *mat.TriDense, block *mat.Dense) {
	var stack mat.Dense
	stack.Stack(r, block)
	columns := stack.RawMatrix().Cols
	work := make([]float64, 64*columns)
	lapack64.Geqrf(stack.RawMatrix(), make([]float64, columns), work, len(work))
	r.Copy(&stack) // This takes only the upper triangle.
}
