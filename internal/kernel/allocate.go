package kernel

import "unsafe"

// Allocate returns n zeros on cache lines of their own. No vector then straddles
// two lines, and there is no false sharing with another buffer.
func Allocate(n int) []float64 {
	const lineBytes = 128 // Apple's lines have 128 bytes, and x86 fetches its 64-byte lines in pairs.
	const lineValues = lineBytes / 8

	buffer := make([]float64, (ceilDiv(n, lineValues)+1)*lineValues)
	skip := -uintptr(unsafe.Pointer(&buffer[0])) % lineBytes / 8
	values := buffer[skip:][:n:n]
	AdviseHugePages(values)
	return values
}
