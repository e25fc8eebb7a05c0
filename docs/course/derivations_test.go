package course_test

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/diff/fd"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/impl3_matrix"
)

// This is the worked example of chapters 1 to 3.
var (
	features = mat.NewDense(3, 2, []float64{1, 2, 3, 1, 2, 4})
	labels   = []float64{0, 1, 1}
	weights  = []float64{-1, 0.5, 0.25}
)

var (
	sigmoid = vecgrad.Logistic.Predict
	central = &fd.Settings{Formula: fd.Central}
)

func gradient(t *testing.T, model vecgrad.Model, w []float64) (*vecgrad.Problem, []float64) {
	t.Helper()
	p, err := vecgrad.NewProblem(model, features, labels)
	if err != nil {
		t.Fatal(err)
	}
	grad := make([]float64, len(w))
	impl3_matrix.New(p).Grad(grad, w)
	return p, grad
}

func near(t *testing.T, what string, tolerance float64, got []float64, want ...float64) {
	t.Helper()
	if !(floats.Distance(got, want, math.Inf(1)) <= tolerance) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestChainRule(t *testing.T) {
	for z := -5.0; z <= 5; z += 0.7 {
		h := sigmoid(z)
		near(t, "σ′", 1e-8, []float64{fd.Derivative(sigmoid, z, central)}, h*(1-h))
		for _, y := range []float64{0, 1} {
			crossEntropy := func(h float64) float64 { return -y*math.Log(h) - (1-y)*math.Log(1-h) }
			near(t, "dL/dh", 1e-3, []float64{fd.Derivative(crossEntropy, h, central)}, (h-y)/(h*(1-h)))
			entropyAt := func(z float64) float64 { return crossEntropy(sigmoid(z)) }
			near(t, "dL/dz", 1e-7, []float64{fd.Derivative(entropyAt, z, central)}, h-y)
			squareAt := func(z float64) float64 { return (z - y) * (z - y) }
			near(t, "the square's dL/dz", 1e-7, []float64{fd.Derivative(squareAt, z, central)}, 2*(z-y))
		}
	}
}

func TestWorkedExample(t *testing.T) {
	near(t, "r", 5e-4, []float64{sigmoid(0) - 0, sigmoid(0.75) - 1, sigmoid(1) - 1}, 0.5, -0.321, -0.269)
	_, linear := gradient(t, vecgrad.Linear, weights)
	near(t, "the linear gradient", 5e-4, linear, -0.167, -0.5, -0.167)
	p, logistic := gradient(t, vecgrad.Logistic, weights)
	near(t, "the logistic gradient", 5e-4, logistic, -0.030, -0.333, -0.132)
	next := floats.AddScaledTo(make([]float64, 3), weights, -0.1, logistic)
	near(t, "the loss before and after a step", 5e-4, []float64{p.Loss(weights), p.Loss(next)}, 0.464, 0.453)
}

func TestOtherNotations(t *testing.T) {
	p, logistic := gradient(t, vecgrad.Logistic, weights)
	over := func(term func(z, y float64) float64) func([]float64) float64 {
		return func(theta []float64) (sum float64) {
			for i, y := range labels {
				sum += term(floats.Dot(p.X().RawRowView(i), theta), y)
			}
			return sum
		}
	}
	likelihood := over(func(z, y float64) float64 { return y*math.Log(sigmoid(z)) + (1-y)*math.Log(1-sigmoid(z)) })
	floats.Scale(-3, logistic)
	near(t, "UFLDL's ∇ℓ", 1e-8, fd.Gradient(nil, likelihood, weights, central), logistic...)

	_, linear := gradient(t, vecgrad.Linear, weights)
	floats.Scale(0.5, linear)
	halfSquares := over(func(z, y float64) float64 { return (z - y) * (z - y) / (2 * 3) })
	near(t, "Andrew Ng's gradient", 1e-8, fd.Gradient(nil, halfSquares, weights, central), linear...)
}
