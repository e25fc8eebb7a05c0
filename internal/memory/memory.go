// Package memory tells whether a job fits in the memory that this process may use.
// Go cannot recover from running out, so a job must ask before it allocates.
package memory

import (
	"cmp"
	"fmt"
	"math"
	"runtime/debug"
	"slices"
	"sync"

	"github.com/KimMachineGun/automemlimit/memlimit"

	"example.com/vecgrad/internal/format"
)

// reserve is kept back for the program itself.
const reserve = 32e6

// A limit is one bound on the memory of this process.
type limit struct {
	bytes float64
	cause string // This begins a clause that the number of bytes ends.
}

func (l limit) String() string { return l.cause + " " + format.Bytes(l.bytes) }

// tightest is found once, before the job's own data counts against it.
var tightest = sync.OnceValue(func() limit {
	limits := append(processLimits(), limit{min(math.MaxInt, 1<<47), "this program can address"})
	if bytes, err := memlimit.FromSystem(); err == nil {
		limits = append(limits, limit{float64(bytes), "this machine has"})
	}
	if bytes, err := memlimit.FromCgroup(); err == nil {
		limits = append(limits, limit{float64(bytes), "this container's limit is"})
	}
	return slices.MinFunc(limits, func(a, b limit) int { return cmp.Compare(a.bytes, b.bytes) })
})

// Available returns how many bytes a job's data may take.
func Available() float64 { return max(tightest().bytes-reserve, 0) }

// Check returns an error unless the given number of bytes is [Available]. Its text
// completes a sentence that begins with the name of the job.
func Check(bytes float64) error {
	if bytes <= Available() {
		return nil
	}
	return fmt.Errorf("needs %s of memory, and %v", format.Bytes(bytes+reserve), tightest())
}

// CheckSoFar is [Check] for a job that cannot yet tell how much more it will need.
func CheckSoFar(bytes float64) error {
	if bytes <= Available() {
		return nil
	}
	return fmt.Errorf("does not fit in memory: %v", tightest())
}

// LimitHeap makes the garbage collector keep the heap within the given number of
// bytes and the reserve, if it can. By default it lets the heap grow to twice what
// is in use. A lower GOMEMLIMIT stays in force.
func LimitHeap(bytes float64) {
	current := debug.SetMemoryLimit(-1)
	debug.SetMemoryLimit(min(int64(min(bytes, Available())+reserve/2), current))
}
