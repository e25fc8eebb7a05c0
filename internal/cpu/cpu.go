// Package cpu reports the facts about this machine that decide how fast a
// program can be.
package cpu

import (
	"cmp"
	"runtime"
	"strings"
	"sync"

	"github.com/klauspost/cpuid/v2"
)

// Caches holds the size in bytes of each data cache that one core can use.
type Caches struct{ L1, L2, L3 int }

// A description is what is known of the CPU. A fact that is unknown is zero.
type description struct {
	name   string
	caches Caches
}

// describe asks the operating system first, and cpuid only for what that leaves
// out. On a CPU with two kinds of core, cpuid describes whichever kind started the
// program, or the slower kind on Apple silicon. The build tag noasm turns cpuid off.
var describe = sync.OnceValue(func() description {
	d := describeFromOS()
	d.name = cmp.Or(strings.TrimSpace(d.name), strings.TrimSpace(cpuid.CPU.BrandName), runtime.GOARCH)
	if d.caches == (Caches{}) {
		c := cpuid.CPU.Cache
		d.caches = Caches{L1: max(c.L1D, 0), L2: max(c.L2, 0), L3: max(c.L3, 0)}
	}
	return d
})

// set records the size of a data cache, unless the size at that level is already known.
func (c *Caches) set(level, bytes int) {
	switch level {
	case 1:
		c.L1 = cmp.Or(c.L1, bytes)
	case 2:
		c.L2 = cmp.Or(c.L2, bytes)
	case 3:
		c.L3 = cmp.Or(c.L3, bytes)
	}
}

// Name returns the CPU's brand name, or its architecture where it has none.
func Name() string { return describe().name }

// KnownCaches returns the sizes of the caches, with 0 for any that is unknown.
func KnownCaches() Caches { return describe().caches }

// CachesOrDefault is [KnownCaches] with a modest laptop's 32 KiB, 512 KiB and
// 8 MiB in place of unknown sizes. Guessing low costs less than guessing high.
func CachesOrDefault() Caches {
	c := KnownCaches()
	return Caches{L1: cmp.Or(c.L1, 32<<10), L2: cmp.Or(c.L2, 512<<10), L3: cmp.Or(c.L3, 8<<20)}
}

// LastCache returns how many bytes of data can be expected to stay in the caches. A
// server may report more, but that cache is far from each core, and many programs share it.
func LastCache() int { return min(CachesOrDefault().L3, 64<<20) }

// Cores returns how many goroutines can run at the same moment.
func Cores() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }
