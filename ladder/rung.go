package ladder

import (
	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/verify"
)

// A Rung is one way to compute a ladder's gradient.
type Rung struct {
	Name   string // Name stands for the rung in benchmark names and flags. It is in lower case.
	Number int    // Number does so too, unless it is 0.
	Idea   string // Idea says what it adds to the rung below.
	Source string // Source is the text of the Go file that holds its Grad.

	// New sets it up for a problem of its ladder. The gradient should run on [Rung.BLAS].
	New func(vecgrad.Regression, impl5_simd.InstructionSet) vecgrad.Gradient

	// Declines, if set, reports whether it has nothing to offer on a problem. The rung below then takes its place.
	Declines func(vecgrad.Regression, impl5_simd.InstructionSet) bool

	// These are its traits.
	Precision verify.Precision // Precision is that of its arithmetic. By default it is float64.
	ManyCores bool             // ManyCores says that it may use more than one core.
	CopiesOfX int              // CopiesOfX is the most copies of X that it makes.
	HasKernel bool             // HasKernel says that it runs in the given instruction set, and calls no BLAS.

	inUFLDL     bool // inUFLDL marks the three implementations of Stanford's tutorial.
	isTuned     bool // isTuned marks another rung's code on the tuned library.
	onFewDigits bool // onFewDigits says that it runs only on data with few digits, which it stores small.
}

// plain turns the New of a package into that of a [Rung].
func plain[P vecgrad.Regression](newGradient func(P) vecgrad.Gradient,
) func(vecgrad.Regression, impl5_simd.InstructionSet) vecgrad.Gradient {
	return withSet(func(p P, _ impl5_simd.InstructionSet) vecgrad.Gradient { return newGradient(p) })
}

// withSet does the same for a function that takes an instruction set.
func withSet[P vecgrad.Regression, R any](f func(P, impl5_simd.InstructionSet) R,
) func(vecgrad.Regression, impl5_simd.InstructionSet) R {
	return func(p vecgrad.Regression, set impl5_simd.InstructionSet) R { return f(p.(P), set) }
}

// readsFewerBytes reports whether the rung can pass the ceiling of reading X as float64s.
func (r Rung) readsFewerBytes() bool { return r.onFewDigits || r.Precision != verify.Float64 }
