package verify

import (
	"fmt"
	"math"
	"slices"

	"example.com/vecgrad"
)

// underflow is added to every |h|. A float64 cannot keep its digits below
// 2e-308, so a prediction that small may be rounded to zero.
const underflow = 0x1p-1022 / Tolerance

// Reference returns the right answer for the gradient of p at w. It works in
// about twice the precision of a float64 and shares no code with any rung.
//
// The size of entry j is the mean over samples of
//
//	(|h| + |y| + h′·Σ|x·w|) · |xⱼ|
//
// times the model's constant, 1 or 2. Its three parts are what rounding can do
// to h, to h − y, and through z to h.
//
// Reference panics if w has the wrong length.
func Reference(p *vecgrad.Problem, w []float64) Answer {
	n, columns := p.X().Dims()
	answer := Answer{Want: make([]float64, columns), Size: make([]float64, columns), Terms: n}
	p.CheckArgs(answer.Want, w)

	var predict func(z doubleDouble) (h doubleDouble, slope float64)
	var divisor float64
	switch p.Model() {
	case vecgrad.Linear:
		predict = identity
		divisor = float64(n) / 2
	case vecgrad.Logistic:
		predict = sigmoid
		divisor = float64(n)
	default:
		panic(fmt.Sprintf("verify: unknown model %v", p.Model()))
	}

	sums := make([]doubleDouble, columns)
	for i, y := range p.Y() {
		x := p.X().RawRowView(i)
		z, sizeOfZ := dot(x, w)
		h, slope := predict(z)
		r := h.plus(doubleDouble{hi: -y})
		sizeOfR := math.Abs(h.hi) + underflow + math.Abs(y) + slope*sizeOfZ
		addScaledRow(sums, answer.Size, x, r, sizeOfR)
	}

	for j, sum := range sums {
		answer.Want[j] = sum.normalize().dividedBy(doubleDouble{hi: divisor}).hi
		answer.Size[j] /= divisor
	}
	if w[0] != 0 {
		noIntercept := slices.Clone(w)
		noIntercept[0] = 0
		answer.withoutIntercept = func() Answer { return Reference(p, noIntercept) }
	}
	answer.isGradient = true
	answer.roundingsPerTerm = columns - 1
	return answer
}

// addScaledRow adds r·x to sums, and the size of each term to sizes.
func addScaledRow(sums []doubleDouble, sizes, x []float64, r doubleDouble, sizeOfR float64) {
	for j, xj := range x {
		sums[j] = sums[j].accumulate(r.scaled(xj))
		sizes[j] += sizeOfR * math.Abs(xj)
	}
}

// identity returns the linear model's prediction, which is z itself, and its slope.
func identity(z doubleDouble) (h doubleDouble, slope float64) { return z, 1 }

// dot returns x·w and the size of its terms, Σ|x·w|.
func dot(x, w []float64) (z doubleDouble, size float64) {
	for j, xj := range x {
		term := twoProduct(xj, w[j])
		z = z.accumulate(term)
		size += math.Abs(term.hi)
	}
	return z.normalize(), size
}
