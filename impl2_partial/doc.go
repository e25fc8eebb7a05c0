// Package impl2_partial is rung 2: the gradient by vector operations, one
// sample at a time. It is the second of the three implementations in
// Stanford's UFLDL tutorial.
//
//	∇J = c · Σᵢ (h(xᵢ·w) − yᵢ) · xᵢ
//
// Rung 1's loops over the features are gone. One was a dot product and the
// other added a scaled vector, and a library has both.
//
// Naming a whole-vector operation lets the library do it in vector
// instructions. The price is two calls for each sample, so this rung is faster
// than rung 1 when rows are long, and can be slower when they are short.
package impl2_partial

import _ "embed" // The go:embed directive below needs this import.

// Source is the text of the file that holds this rung's gradient.
//
//go:embed gradient.go
var Source string
