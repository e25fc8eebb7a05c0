package main

import "math"

// newSigmoid loads the sigmoid's constants, and returns a function that emits
// z = σ(z) with the help of four scratch registers. The sigmoid has no branch and
// no table, so all lanes go the same way.
//
// Range reduction splits −z into k·ln 2 − r, with k whole and |r| ≤ ½ ln 2. On that short range
// eʳ is P(r)/P(−r) to 18 digits, where P is the Padé polynomial of degree 6. So
//
//	σ(z) = 1 / (1 + 2ᵏ·e⁻ʳ) = P(r) / (P(r) + 2ᵏ·P(−r))
//
// and one division serves both the exponential and the sigmoid.
func newSigmoid(f *registerFile, scratch []vector) func(z vector) {
	var (
		// Below −710, 2ᵏ is +∞ and σ is 0. Above 40, σ rounds to 1.
		lowest  = f.keep(constant{"lowest", -710})
		highest = f.keep(constant{"highest", 40})

		// A float64 this large has no bits for a fraction, so adding it rounds.
		// The sum's low bits are then k + 1023, which is the exponent field of 2ᵏ.
		rounder = f.keep(constant{"rounder", 0x1.8p52 + 1023})

		minusLog2E = f.keep(constant{"minusLog2E", -math.Log2E})
		ln2        = f.keep(constant{"ln2", math.Ln2})
		ln2Rest    = f.keep(constant{"ln2Rest", math.Ln2 - 0x1.62e42fefa39efp-1})
	)
	var pade [7]operand
	for i, c := range [7]constant{
		{"pade0", 1}, {"pade1", 1.0 / 2}, {"pade2", 5.0 / 44}, {"pade3", 1.0 / 66},
		{"pade4", 1.0 / 792}, {"pade5", 1.0 / 15840}, {"pade6", 1.0 / 665280},
	} {
		pade[i] = f.keep(c)
	}

	return func(z vector) {
		f.atLeast(z, inRegister(f, lowest, scratch[0]))
		f.atMost(z, inRegister(f, highest, scratch[0]))

		twoToK := scratch[0]
		k := scratch[1]
		f.load(twoToK, rounder)
		f.addProduct(twoToK, z, minusLog2E)
		f.sub(k, twoToK, rounder)
		f.shiftLeft(twoToK, 52)

		r := z
		f.addProduct(r, k, ln2)
		f.addProduct(r, k, ln2Rest)

		// P(±r) is the sum of P's even terms, plus or minus the sum of its odd terms.
		rSquared := scratch[1]
		even, odd := scratch[2], scratch[3]
		f.mul(rSquared, r, r)
		polynomial(f, even, rSquared, pade[6], pade[4], pade[2], pade[0])
		polynomial(f, odd, rSquared, pade[5], pade[3], pade[1])
		f.mul(odd, odd, r)

		numerator, denominator := z, even
		f.add(numerator, even, odd)
		f.sub(denominator, even, odd)
		f.mulThenAdd(denominator, twoToK, numerator)
		f.div(z, numerator, denominator)
	}
}

// polynomial emits Horner's rule. The highest power's coefficient comes first.
func polynomial(m machine, dst, x vector, coefficients ...operand) {
	m.load(dst, coefficients[0])
	for _, c := range coefficients[1:] {
		m.mulThenAdd(dst, x, c)
	}
}

// inRegister returns the register that holds x, loading it into scratch if need be.
func inRegister(m machine, x operand, scratch vector) vector {
	if v, ok := x.(vector); ok {
		return v
	}
	m.load(scratch, x)
	return scratch
}

// sigmoidAlone emits the kernel's sigmoid as a function, to be tested and timed.
func sigmoidAlone(m machine) {
	m.function("sigmoid", "func(dst, z []float64)", "sets dst[i] = σ(z[i]), for one or more whole vectors.", func() {
		f := &registerFile{machine: m}
		dst := m.start("dst")
		src := m.start("z")
		z := f.take(1)[0]
		sigmoid := newSigmoid(f, f.take(4))
		m.while(src, m.end("z"), func() {
			m.load(z, memory{base: src})
			sigmoid(z)
			m.store(memory{base: dst}, z)
			m.advance(src, 8*m.lanes())
			m.advance(dst, 8*m.lanes())
		})
	})
}
