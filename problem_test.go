package vecgrad_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

func TestNewProblemRefusesBadData(t *testing.T) {
	column := func(values ...float64) mat.Matrix { return mat.NewDense(len(values), 1, values) }
	for _, test := range []struct {
		model vecgrad.Model
		x     mat.Matrix
		y     []float64
		want  string
	}{
		{vecgrad.Linear, nil, nil, "x is nil"},
		{vecgrad.Linear, (*mat.Dense)(nil), nil, "x is nil"},
		{vecgrad.Linear, &mat.Dense{}, nil, "x is empty"},
		{vecgrad.Linear, column(1, 2), []float64{1}, "x has 2 rows but y has 1"},
		{vecgrad.Linear, column(1, math.NaN()), []float64{1, 2}, "x[1][0] is NaN"},
		{vecgrad.Linear, column(math.Inf(-1), 1), []float64{1, 2}, "x[0][0] is -Inf"},
		{vecgrad.Linear, column(1, 2), []float64{1, math.Inf(1)}, "y[1] is +Inf"},
		{vecgrad.Logistic, column(1, 2), []float64{1, -1}, "y[1] is -1: logistic labels must be 0 or 1"},
		{vecgrad.Logistic, column(1, 2), []float64{0.5, 1}, "y[0] is 0.5"},
		{vecgrad.Model(7), column(1), []float64{1}, "unknown model 7"},
	} {
		_, err := vecgrad.NewProblem(test.model, test.x, test.y)
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("got error %v, want %q", err, test.want)
		}
	}
}

func TestNewProblemCopiesAnyMatrix(t *testing.T) {
	x := mat.NewDense(3, 2, []float64{1, 2, 3, 4, 5, 6})
	y := []float64{7, 8}
	p := newProblem(t, vecgrad.Linear, x.T(), y)
	x.Zero()
	clear(y)
	want := mat.NewDense(2, 4, []float64{1, 1, 3, 5, 1, 2, 4, 6})
	if !mat.Equal(p.X(), want) || !slices.Equal(p.Y(), []float64{7, 8}) {
		t.Errorf("X = %v and y = %v", p.X(), p.Y())
	}
}

func TestScalePanicsForAnUnknownModel(t *testing.T) {
	defer func() {
		if message, _ := recover().(string); !strings.HasPrefix(message, "vecgrad: ") {
			t.Errorf("got panic %q, want one that begins with the package's name", message)
		}
	}()
	vecgrad.Model(2).Scale(1)
}

func TestLoss(t *testing.T) {
	for _, test := range []struct {
		model      vecgrad.Model
		z, y, want float64
	}{
		{vecgrad.Linear, 5, 2, 9},
		{vecgrad.Logistic, 0, 1, math.Ln2},
		{vecgrad.Logistic, math.Log(3), 0, math.Log(4)},
		{vecgrad.Logistic, 40, 0, 40}, // At z = 40, σ(z) rounds to 1.
		{vecgrad.Logistic, 40, 1, math.Exp(-40)},
		{vecgrad.Logistic, -1e12, 1, 1e12},
		{vecgrad.Logistic, -750, 0, 0},
	} {
		p := newProblem(t, test.model, mat.NewDense(2, 1, []float64{1, 1}), []float64{test.y, test.y})
		if got := p.Loss([]float64{0, test.z}); !(math.Abs(got-test.want) <= 1e-15*test.want) {
			t.Errorf("%+v: got %v", test, got)
		}
	}
}

func TestAnUnknownModelPredictsNothing(t *testing.T) {
	if h := vecgrad.Model(2).Predict(1); !math.IsNaN(h) {
		t.Errorf("got %v, want NaN", h)
	}
}
