// Package impl5_simd is rung 5: one fused kernel in vector instructions, on one
// core.
//
// Rung 4 calls a library for each product, and between the two computes the
// sigmoid one number at a time. Here all three steps are one routine that works
// on 2, 4 or 8 numbers with each instruction, and keeps z and r in registers.
// To feed it, New copies X into panels: a few rows each, stored in the order in
// which the kernel reads them.
//
// The compiler does not vectorize Go, and gonum's routines use the oldest and
// narrowest vector instructions or none. So this is the first rung that uses
// the arithmetic the CPU really has. The price is a second copy of X.
//
// The kernel is described once, in internal/kernel/_asm, and generated for each
// [InstructionSet].
package impl5_simd

import _ "embed" // The go:embed directive below needs this import.

// Source is the text of the file that holds this rung's gradient.
//
//go:embed gradient.go
var Source string
