package kernel

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// AdviseHugePages asks for values to be kept in pages of 2 MiB. With pages of
// 4 KiB, a pass over megabytes spends much of its time translating addresses.
func AdviseHugePages(values []float64) {
	const hugePage = 2 << 20
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 8*len(values))
	start := int(-uintptr(unsafe.Pointer(&bytes[0])) % hugePage)
	if len(bytes) < start+hugePage {
		return
	}
	pages := bytes[start:][:(len(bytes)-start)/hugePage*hugePage]
	// MADV_HUGEPAGE is for fresh memory, and MADV_COLLAPSE is for memory that Go has reused.
	// A refusal, as from an older Linux, costs only speed.
	_ = unix.Madvise(pages, unix.MADV_HUGEPAGE)
	_ = unix.Madvise(pages, unix.MADV_COLLAPSE)
}
