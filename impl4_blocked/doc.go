// Package impl4_blocked is rung 4: the two products of rung 3, on one
// cache-sized block of rows at a time.
//
//	∇J = c · Σ Bᵀ(h(Bw) − y), summed over the blocks B of X
//
// The arithmetic is rung 3's and only its order has changed. Rung 3 reads all
// of X for Xw, and by the time it starts on Xᵀr the first rows have left the
// cache. Here the second product finds its block still there.
//
// So X comes from memory once, not twice. That gains nothing while X fits in
// the cache, and up to a factor of two when it does not.
package impl4_blocked

import _ "embed" // The go:embed directive below needs this import.

// Source is the text of the file that holds this rung's gradient.
//
//go:embed gradient.go
var Source string
