// Package impl1_loops is rung 1: the gradient by nested loops, one number at a
// time. It is the first of the three implementations in Stanford's UFLDL
// tutorial.
//
// The code is the formula with each Σ written as a for:
//
//	∂J/∂wⱼ = c · Σᵢ (h(Σₖ xᵢₖwₖ) − yᵢ) · xᵢⱼ
//
// No rung lies below it. It matters because it can be checked by eye, and
// because every speed-up is measured from here. So it is not slow on purpose:
// it computes each prediction once, and walks X in the order of memory.
package impl1_loops

import _ "embed" // The go:embed directive below needs this import.

// Source is the text of the file that holds this rung's gradient.
//
//go:embed gradient.go
var Source string
