package verify

import "math"

// A doubleDouble is the unevaluated sum hi + lo of two float64s, in which lo holds the
// rounding error of hi. Double-double arithmetic gives about 31 decimal digits, and is
// much faster than math/big.
type doubleDouble struct{ hi, lo float64 }

// twoSum returns a + b with its rounding error.
func twoSum(a, b float64) doubleDouble {
	hi := a + b
	fromB := hi - a
	return doubleDouble{hi, (a - (hi - fromB)) + (b - fromB)}
}

// twoProduct returns a·b with its rounding error.
func twoProduct(a, b float64) doubleDouble {
	hi := float64(a * b) // The conversion stops Go from fusing this product into a later sum.
	return doubleDouble{hi, math.FMA(a, b, -hi)}
}

// accumulate returns a + b, leaving lo to gather the errors of a long sum.
// Call normalize on the total.
func (a doubleDouble) accumulate(b doubleDouble) doubleDouble {
	sum := twoSum(a.hi, b.hi)
	return doubleDouble{sum.hi, a.lo + (sum.lo + b.lo)}
}

// normalize returns a with as much of its value as possible in hi.
func (a doubleDouble) normalize() doubleDouble { return twoSum(a.hi, a.lo) }

func (a doubleDouble) plus(b doubleDouble) doubleDouble { return a.accumulate(b).normalize() }

func (a doubleDouble) scaled(by float64) doubleDouble {
	product := twoProduct(a.hi, by)
	return doubleDouble{product.hi, product.lo + a.lo*by}
}

func (a doubleDouble) times(b doubleDouble) doubleDouble {
	product := a.scaled(b.hi)
	return twoSum(product.hi, product.lo+a.hi*b.lo)
}

func (a doubleDouble) dividedBy(b doubleDouble) doubleDouble {
	quotient := a.hi / b.hi
	remainder := a.plus(b.scaled(-quotient))
	return twoSum(quotient, remainder.hi/b.hi)
}

var (
	one = doubleDouble{hi: 1}
	ln2 = doubleDouble{math.Ln2, math.Ln2 - 0x1.62e42fefa39efp-1}
)

// exp returns eˣ for x ≤ 0, to about 24 digits.
func exp(x doubleDouble) doubleDouble {
	if x.hi < -750 {
		return doubleDouble{}
	}
	// eˣ = 2ᵏ·(eʳ)²⁵⁶, with r so small that a few terms of the series suffice.
	const squarings = 8
	k := math.Round(x.hi / math.Ln2)
	r := x.plus(ln2.scaled(-k)).scaled(1.0 / (1 << squarings))
	tail := 1.0/24 + r.hi*(1.0/120+r.hi*(1.0/720+r.hi/5040))
	e := sixth.plus(r.scaled(tail))
	for _, coefficient := range [...]float64{0.5, 1, 1} {
		e = e.times(r).plus(doubleDouble{hi: coefficient})
	}
	for range squarings {
		e = e.times(e)
	}
	return doubleDouble{math.Ldexp(e.hi, int(k)), math.Ldexp(e.lo, int(k))}
}

var sixth = one.dividedBy(doubleDouble{hi: 6})

// sigmoid returns σ(z) and its slope, σ(1 − σ).
func sigmoid(z doubleDouble) (h doubleDouble, slope float64) {
	e := exp(z.scaled(-math.Copysign(1, z.hi)))
	total := one.plus(e)
	slope = e.hi / (total.hi * total.hi)
	if math.Signbit(z.hi) {
		return e.dividedBy(total), slope
	}
	return one.dividedBy(total), slope
}
