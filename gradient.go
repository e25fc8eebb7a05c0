package vecgrad

import (
	"fmt"
	"unsafe"
)

// A Gradient computes the gradient of one [Problem]'s loss. Every rung
// implements it.
//
// A Gradient owns buffers, so it must not be called from several goroutines at
// once. Give each goroutine its own: they can share the Problem.
type Gradient interface {
	// Grad overwrites dst with ∇J(w) and allocates nothing. Its signature is
	// that of gonum's optimize.Problem.Grad. It panics if dst or w does not have
	// m+1 entries, or if they overlap.
	//
	// The weights must be finite. If one is NaN or infinite, any entry of dst may
	// be NaN, and the rungs need not agree on which. Later calls are not affected.
	Grad(dst, w []float64)
}

// CheckArgs panics unless dst and w are valid arguments of [Gradient.Grad]. Every
// rung calls it first. The message begins "vecgrad: ".
func (p *Problem) CheckArgs(dst, w []float64) {
	p.checkLength("dst", dst)
	p.checkLength("w", w)
	CheckApart(dst, w)
}

// CheckApart is the part of [Problem.CheckArgs] that serves any [Gradient]: it panics if
// dst and w overlap. Neither may be empty.
func CheckApart(dst, w []float64) {
	if address(&dst[0]) <= address(&w[len(w)-1]) && address(&w[0]) <= address(&dst[len(dst)-1]) {
		panic("vecgrad: dst overlaps w")
	}
}

func (p *Problem) checkLength(name string, v []float64) {
	if _, want := p.x.Dims(); len(v) != want {
		const format = "vecgrad: %s has length %d, want %d (the intercept, then a weight for each feature)"
		panic(fmt.Sprintf(format, name, len(v), want))
	}
}

func address(v *float64) uintptr { return uintptr(unsafe.Pointer(v)) }
