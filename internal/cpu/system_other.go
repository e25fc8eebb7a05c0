//go:build !linux && !darwin && !windows

package cpu

func describeFromOS() description { return description{} }
