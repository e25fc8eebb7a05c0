// Package impl7_compact is rung 7: rung 6 on fewer bytes.
//
// Out of the cache, rung 6 waits for memory. But real data seldom needs the eight bytes
// of a float64: it is pixels, flags, counts, and decimals of a few digits. New stores each
// such column as integers of 1, 2 or 4 bytes, and the other columns as they are. No value
// is rounded. Grad widens a few rows at a time into a buffer that stays in the cache,
// and runs the kernel of rung 5 on that buffer. The arithmetic is all in float64.
//
// Widening is extra work, which pays only while memory is the limit. So New returns
// rung 6 wherever this rung [Declines].
//
// As for rung 6, the result has the same bits for any GOMAXPROCS, and there is nothing to close.
package impl7_compact

import _ "embed" // The go:embed directive below needs this import.

// Source is the text of the file that holds this rung's gradient.
//
//go:embed gradient.go
var Source string
