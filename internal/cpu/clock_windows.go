package cpu

import (
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32       = windows.NewLazySystemDLL("kernel32.dll")
	counter        = kernel32.NewProc("QueryPerformanceCounter")
	ticksPerSecond = query(kernel32.NewProc("QueryPerformanceFrequency"))
)

// Now reads a monotonic clock with a resolution of a microsecond or better, which
// time.Now lacks on Windows. Only the difference between two readings has a meaning.
func Now() time.Duration {
	ticks := query(counter)
	seconds, rest := ticks/ticksPerSecond, ticks%ticksPerSecond
	return time.Duration(seconds*1e9 + rest*1e9/ticksPerSecond)
}

func query(proc *windows.LazyProc) (value int64) {
	_, _, _ = syscall.SyscallN(proc.Addr(), uintptr(unsafe.Pointer(&value))) // Windows documents that it never fails.
	return value
}
