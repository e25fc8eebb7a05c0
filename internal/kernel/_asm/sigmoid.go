package main

// newSigmoid loads the sigmoid's constants, and returns a function that emits
// z = σ(z) with the help of four scratch registers. In the terms of [exponential],
//
//	σ(z) = 1 / (1 + 2ᵏ·e⁻ʳ) = P(r) / (P(r) + 2ᵏ·P(−r))
//
// so one division serves both the exponential and the sigmoid.
func newSigmoid(f *registerFile, scratch []vector) func(z vector) {
	// Below −710, 2ᵏ is +∞ and σ is 0. Above 40, σ rounds to 1.
	lowest := f.keep(constant{"lowest", -710})
	highest := f.keep(constant{"highest", 40})
	e := newExponential(f)

	return func(z vector) {
		f.atLeast(z, inRegister(f, lowest, scratch[0]))
		f.atMost(z, inRegister(f, highest, scratch[0]))
		twoToK, denominator := e.parts(f, z, scratch)
		f.mulThenAdd(denominator, twoToK, z)
		f.div(z, z, denominator)
	}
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
