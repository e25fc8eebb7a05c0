package cpu

import (
	"fmt"
	"testing"
	"testing/fstest"
)

func TestAHybridCPUIsDescribedByItsFirstCore(t *testing.T) {
	root := fstest.MapFS{"proc/cpuinfo": {Data: []byte("processor\t: 0\nmodel\t\t: 154\nmodel name\t: Hybrid 9000\n")}}
	for core, caches := range [][][3]string{
		{{"1", "Instruction", "32K"}, {"1", "Data", "48K"}, {"2", "Unified", "1280K"}, {"3", "Unified", "24576K"}},
		{{"1", "Instruction", "64K"}, {"1", "Data", "32K"}, {"2", "Unified", "2048K"}, {"3", "Unified", "24576K"}},
	} {
		for i, cache := range caches {
			for k, name := range []string{"level", "type", "size"} {
				path := fmt.Sprintf("sys/devices/system/cpu/cpu%d/cache/index%d/%s", core, i, name)
				root[path] = &fstest.MapFile{Data: []byte(cache[k] + "\n")}
			}
		}
	}
	want := description{name: "Hybrid 9000", caches: Caches{L1: 48 << 10, L2: 1280 << 10, L3: 24 << 20}}
	if got := describeLinux(root); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if got := describeLinux(fstest.MapFS{}); got != (description{}) {
		t.Errorf("with no files, got %+v", got)
	}
}
