package train

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

// maxHessianColumns is the largest number of columns for which a Hessian is computed. It costs n·m² operations.
const maxHessianColumns = 2001

// hessian returns the second derivatives of a model's loss at w, in the upper
// triangle. Both are for the scaled features, whichever are being trained, since
// unscaled ones could lose every digit.
func (t *Trainer) hessian(model vecgrad.Model, w []float64) *mat.SymDense {
	const blockRows = 64
	n, columns := t.original.X().Dims()
	h := mat.NewSymDense(columns, nil)
	block := mat.NewDense(blockRows, columns, nil).RawMatrix()

	// The Hessian is a multiple of XᵀSX, where S holds the slopes of the predictions.
	// It is summed over blocks of rows of √S·X.
	for first := 0; first < n; first += blockRows {
		block.Rows = min(blockRows, n-first)
		for i := range block.Rows {
			row := block.Data[i*columns:][:columns]
			for j, value := range t.original.X().RawRowView(first + i) {
				row[j] = t.scaling.apply(value, j)
			}
			if isClassifier(model) {
				// σ(1 − σ) is the same at z and −z, and at −|z| the subtraction loses no digits.
				p := model.Predict(-math.Abs(floats.Dot(row, w)))
				floats.Scale(math.Sqrt(p*(1-p)), row)
			}
		}
		blas64.Syrk(blas.Trans, model.Scale(n), block, 1, h.RawSymmetric())
	}
	return h
}
