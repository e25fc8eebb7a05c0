//go:build !linux

package kernel

// AdviseHugePages does nothing: only Linux takes such advice.
func AdviseHugePages([]float64) {}
