package verify

import (
	"math"
	"math/big"
	"testing"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

func bigFloat(x float64) *big.Float { return new(big.Float).SetPrec(300).SetFloat64(x) }

// bigSigmoid sums the series of e^|z|, whose terms do not cancel.
func bigSigmoid(z float64) *big.Float {
	e := bigFloat(1)
	term := bigFloat(1)
	for k := 1.0; k < 100+3*math.Abs(z); k++ {
		term.Quo(term.Mul(term, bigFloat(math.Abs(z))), bigFloat(k))
		e.Add(e, term)
	}
	if z > 0 {
		e.Quo(bigFloat(1), e)
	}
	return e.Quo(bigFloat(1), e.Add(e, bigFloat(1)))
}

func TestSigmoidHasTwentyTwoDigits(t *testing.T) {
	for z := -640.0; z < 60; z += 0.01 + math.Abs(z)/37 {
		h, _ := sigmoid(doubleDouble{hi: z})
		got := bigFloat(h.hi)
		want := bigSigmoid(z)
		got.Add(got, bigFloat(h.lo))
		if relative, _ := got.Quo(got.Sub(got, want), want).Float64(); math.Abs(relative) > 1e-22 {
			t.Errorf("σ(%v) is off by %g of its value", z, relative)
		}
	}
}

func TestReferenceKeepsWhatFloat64Loses(t *testing.T) {
	// Both z and the sum over samples are 2⁶⁰ + 1 − 2⁶⁰ in some form.
	x := mat.NewDense(3, 2, []float64{1, 1, 1, 1, 1, 1})
	p, err := vecgrad.NewProblem(vecgrad.Linear, x, []float64{0x1p60, -1.5, -0x1p60})
	if err != nil {
		t.Fatal(err)
	}
	if got := Reference(p, []float64{0x1p60, 1, -0x1p60}).Want[0]; got != 3 {
		t.Errorf("got %v, want 2/3·(3·1 + 1.5) = 3", got)
	}
}

func TestSize(t *testing.T) {
	// z = 3 − 3 = 0 and Σ|x·w| = 6. Logistic has h = ½ and h′ = ¼.
	for model, want := range map[vecgrad.Model]float64{
		vecgrad.Linear:   2 * (0 + 1 + 6) * 2,
		vecgrad.Logistic: (0.5 + 1 + 0.25*6) * 2,
	} {
		p, err := vecgrad.NewProblem(model, mat.NewDense(1, 1, []float64{-2}), []float64{1})
		if err != nil {
			t.Fatal(err)
		}
		if got := Reference(p, []float64{3, 1.5}).Size[1]; got != want {
			t.Errorf("%v: got %v, want %v", model, got, want)
		}
	}
}
