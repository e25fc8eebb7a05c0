package main

import "math"

// An exponential emits e⁻ᶻ with no branch and no table, so all lanes go the same way.
//
// Range reduction splits −z into k·ln 2 − r, with k whole and |r| ≤ ½ ln 2. On that short range
// eʳ is P(r)/P(−r) to 18 digits, where P is the Padé polynomial of degree 6. So
//
//	e⁻ᶻ = 2ᵏ·P(−r) / P(r)
//
// The division is left to the caller, which may have one of its own to share it with.
type exponential struct {
	rounder, minusLog2E, ln2, ln2Rest operand
	pade                              [7]operand
}

// newExponential loads the constants.
func newExponential(f *registerFile) exponential {
	var e exponential
	// A float64 this large has no bits for a fraction, so adding it rounds.
	// The sum's low bits are then k + 1023, which is the exponent field of 2ᵏ.
	e.rounder = f.keep(constant{"rounder", 0x1.8p52 + 1023})
	e.minusLog2E = f.keep(constant{"minusLog2E", -math.Log2E})
	e.ln2 = f.keep(constant{"ln2", math.Ln2})
	e.ln2Rest = f.keep(constant{"ln2Rest", math.Ln2 - 0x1.62e42fefa39efp-1})
	for i, c := range [7]constant{
		{"pade0", 1}, {"pade1", 1.0 / 2}, {"pade2", 5.0 / 44}, {"pade3", 1.0 / 66},
		{"pade4", 1.0 / 792}, {"pade5", 1.0 / 15840}, {"pade6", 1.0 / 665280},
	} {
		e.pade[i] = f.keep(c)
	}
	return e
}

// parts replaces z with P(r), and returns those of four scratch registers that hold 2ᵏ and
// P(−r). z must be from −710, where 2ᵏ is +∞, to 709, where it is 0.
func (e exponential) parts(m machine, z vector, scratch []vector) (twoToK, pOfMinusR vector) {
	twoToK = scratch[0]
	k := scratch[1]
	m.load(twoToK, e.rounder)
	m.addProduct(twoToK, z, e.minusLog2E)
	m.sub(k, twoToK, e.rounder)
	m.shiftLeft(twoToK, 52)

	r := z
	m.addProduct(r, k, e.ln2)
	m.addProduct(r, k, e.ln2Rest)

	// P(±r) is the sum of P's even terms, plus or minus the sum of its odd terms.
	rSquared := scratch[1]
	even, odd := scratch[2], scratch[3]
	m.mul(rSquared, r, r)
	polynomial(m, even, rSquared, e.pade[6], e.pade[4], e.pade[2], e.pade[0])
	polynomial(m, odd, rSquared, e.pade[5], e.pade[3], e.pade[1])
	m.mul(odd, odd, r)

	m.add(z, even, odd)
	m.sub(even, even, odd)
	return twoToK, even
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
