package train

import (
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/simdblas"
	"example.com/vecgrad/softmax"
)

// samples is a problem of either ladder, as training sees it.
type samples struct {
	x      *mat.Dense
	y      []float64 // For softmax, y holds the numbers of the classes.
	scores int       // A sample has one score, or for softmax one for each class.
	loss   func(w []float64) float64

	// A model that is no classifier is fitted by least squares, so its loss is quadratic.
	isClassifier bool

	// One of these two is set.
	problem *vecgrad.Problem
	softmax *softmax.Problem
}

func samplesOf(p *vecgrad.Problem) samples {
	return samples{x: p.X(), y: p.Y(), scores: 1, loss: p.Loss, isClassifier: p.Model() != vecgrad.Linear, problem: p}
}

func softmaxSamplesOf(p *softmax.Problem) samples {
	y := make([]float64, len(p.Labels()))
	for i, label := range p.Labels() {
		y[i] = float64(label)
	}
	return samples{x: p.X(), y: y, scores: p.Classes(), loss: p.Loss, isClassifier: true, softmax: p}
}

func (s samples) columns() int { return s.x.RawMatrix().Cols }

// shifted returns a copy with shift subtracted from each row of X, and offset from y.
func (s samples) shifted(shift []float64, offset float64) (samples, error) {
	features := shiftedFeatures{s.x, shift}
	if s.softmax != nil {
		p, err := softmax.NewProblem(features, s.softmax.Labels(), s.scores)
		if err != nil {
			return s, err
		}
		return softmaxSamplesOf(p), nil
	}
	y := slices.Clone(s.y)
	floats.AddConst(-offset, y)
	p, err := vecgrad.NewProblem(s.problem.Model(), features, y)
	if err != nil {
		return s, err
	}
	return samplesOf(p), nil
}

// shiftedFeatures shows X shifted and without its ones, and copies nothing.
type shiftedFeatures struct {
	x     *mat.Dense
	shift []float64
}

func (f shiftedFeatures) Dims() (n, m int)    { return f.x.RawMatrix().Rows, len(f.shift) - 1 }
func (f shiftedFeatures) At(i, j int) float64 { return f.x.At(i, j+1) - f.shift[j+1] }
func (f shiftedFeatures) T() mat.Matrix       { return mat.Transpose{Matrix: f} }

// scoresAt returns Z = XWᵀ, row by row.
func (s samples) scoresAt(w []float64) []float64 {
	x, z := s.x.RawMatrix(), make([]float64, len(s.y)*s.scores)
	simdblas.Implementation{}.Dgemm(blas.NoTrans, blas.Trans, x.Rows, s.scores, x.Cols,
		1, x.Data, x.Stride, w, x.Cols, 0, z, s.scores)
	return z
}

// margins returns how far each sample's score for its own class is above that of another
// class. The function pick, which is math.Min or math.Max, chooses among the other classes.
func (s samples) margins(w []float64, pick func(a, b float64) float64) []float64 {
	z := s.scoresAt(w)
	margins := make([]float64, len(s.y))
	for i, y := range s.y {
		if s.softmax == nil {
			margins[i] = (2*y - 1) * z[i]
			continue
		}
		row, own := z[i*s.scores:][:s.scores], int(y)
		margins[i] = row[own] - row[(own+1)%s.scores]
		for c := range row {
			if c != own {
				margins[i] = pick(margins[i], row[own]-row[c])
			}
		}
	}
	return margins
}
