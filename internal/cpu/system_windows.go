package cpu

import (
	"unsafe"

	"golang.org/x/sys/windows/registry"
)

// processorInformation is the Windows API's SYSTEM_LOGICAL_PROCESSOR_INFORMATION,
// with its union laid out as a CACHE_DESCRIPTOR.
type processorInformation struct {
	processorMask uintptr
	relationship  uint32
	cache         struct {
		_                    [0]uint64 // The union is aligned as its widest member is.
		level, associativity uint8
		lineSize             uint16
		size, kind           uint32
		_                    uint32
	}
}

// describeFromOS describes the first core, whichever core is running. On Intel's hybrid
// CPUs that is one of the fast kind.
func describeFromOS() description {
	const relationCache, cacheInstruction = 2, 1
	d := description{name: processorName()}

	entries := make([]processorInformation, 1024) // The call lists at most 64 cores.
	length := uint32(len(entries)) * uint32(unsafe.Sizeof(entries[0]))
	list := kernel32.NewProc("GetLogicalProcessorInformation")
	if ok, _, _ := list.Call(uintptr(unsafe.Pointer(&entries[0])), uintptr(unsafe.Pointer(&length))); ok == 0 {
		return d
	}
	for _, entry := range entries {
		if entry.relationship == relationCache && entry.processorMask&1 != 0 && entry.cache.kind != cacheInstruction {
			d.caches.set(int(entry.cache.level), int(entry.cache.size))
		}
	}
	return d
}

func processorName() string {
	const path = `HARDWARE\DESCRIPTION\System\CentralProcessor\0`
	key, err := registry.OpenKey(registry.LOCAL_MACHINE, path, registry.QUERY_VALUE)
	if err != nil {
		return ""
	}
	defer func() { _ = key.Close() }() // Closing a key that was only read loses nothing.
	name, _, _ := key.GetStringValue("ProcessorNameString")
	return name
}
