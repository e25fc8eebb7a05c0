//go:build !purego

package kernel

import (
	"runtime"
	"testing"

	"golang.org/x/sys/cpu"
)

func TestTheBestSetIsTheWidestThatTheCPUHas(t *testing.T) {
	want := PlainGo
	switch {
	case runtime.GOARCH == "arm64":
		want = NEON
	case runtime.GOARCH != "amd64":
	case cpu.X86.HasAVX512F:
		want = AVX512
	case cpu.X86.HasAVX2 && cpu.X86.HasFMA:
		want = AVX2
	}
	if Best() != want || Available()[0] != want {
		t.Errorf("the best is %s of %v, want %s", Best(), Available(), want)
	}
}
