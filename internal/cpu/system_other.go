//go:build !linux && !darwin && !windows

package cpu

func askSystem() description { return description{} }
