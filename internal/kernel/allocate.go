package kernel

import "unsafe"

// Allocate returns n zeros on cache lines of their own. No vector then straddles
// two lines, and no two cores write to the same one.
func Allocate(n int) []float64 {
	const lineBytes = 128 // Apple's; x86 has 64 but fetches them in pairs
	const lineValues = lineBytes / 8

	buffer := make([]float64, (ceilDiv(n, lineValues)+1)*lineValues)
	skip := -uintptr(unsafe.Pointer(&buffer[0])) % lineBytes / 8
	values := buffer[skip:][:n:n]
	AdviseHugePages(values)
	return values
}
