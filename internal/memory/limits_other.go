//go:build !linux

package memory

// processLimits returns none: macOS and Windows do not hold a process to ulimit.
func processLimits() []limit { return nil }
