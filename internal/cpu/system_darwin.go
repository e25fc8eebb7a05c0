package cpu

import (
	"encoding/binary"

	"golang.org/x/sys/unix"
)

// describeFromOS describes the fastest kind of core, which macOS calls perflevel0. The
// keys without that word describe the efficiency cores on Apple silicon, and all
// cores on an older Mac.
func describeFromOS() description {
	var d description
	d.name, _ = unix.Sysctl("machdep.cpu.brand_string")
	for _, prefix := range []string{"hw.perflevel0.", "hw."} {
		for i, key := range []string{"l1dcachesize", "l2cachesize", "l3cachesize"} {
			// Some of these keys hold four bytes and some eight, in little-endian order.
			if value, err := unix.SysctlRaw(prefix + key); err == nil && len(value) >= 4 {
				d.caches.set(i+1, int(binary.LittleEndian.Uint32(value)))
			}
		}
	}
	return d
}
