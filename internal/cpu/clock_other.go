//go:build !windows

package cpu

import "time"

var epoch = time.Now()

// Now reads a monotonic clock with a resolution of a microsecond or better. Only
// the difference between two readings has a meaning.
func Now() time.Duration { return time.Since(epoch) }
