package memory

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// processLimits returns what ulimit leaves of the address space.
func processLimits() []limit {
	// Go reserves about a gigabyte of addresses when it starts, and those count.
	var allPages, dataPages, other float64
	if statm, err := os.ReadFile("/proc/self/statm"); err == nil {
		_, _ = fmt.Sscan(string(statm), &allPages, &other, &other, &other, &other, &dataPages)
	}

	var limits []limit
	add := func(resource int, usedPages float64, cause string) {
		var rlimit unix.Rlimit
		if unix.Getrlimit(resource, &rlimit) == nil {
			// Go never gives addresses back, and a large buffer cannot use the gaps
			// that smaller ones have left. So only a part of what is free is of use.
			// It also takes them in steps of 64 MiB, and its threads need some.
			const usable, steps = 0.6, 128 << 20
			free := max(float64(rlimit.Cur)-usedPages*float64(os.Getpagesize())-steps, 0)
			limits = append(limits, limit{usable * free, cause})
		}
	}
	add(unix.RLIMIT_AS, allPages, "ulimit -v leaves it")
	add(unix.RLIMIT_DATA, dataPages, "ulimit -d leaves it")
	return limits
}
