package impl5_simd

import "example.com/vecgrad/internal/kernel"

// An InstructionSet is a family of CPU instructions that the kernel comes in.
// Its Check method returns an error unless it is one of [InstructionSets].
type InstructionSet = kernel.InstructionSet

// These are the instruction sets. Their values are "avx512", "avx2", "neon" and "go".
const (
	AVX512  = kernel.AVX512  // AVX512 works on eight numbers at a time, on some x86 CPUs.
	AVX2    = kernel.AVX2    // AVX2 works on four numbers at a time, on x86 CPUs with AVX2 and FMA.
	NEON    = kernel.NEON    // NEON works on two numbers at a time, on every arm64 CPU.
	PlainGo = kernel.PlainGo // PlainGo works on one number at a time, on any CPU.
)

// InstructionSets returns the instruction sets that this CPU can run, fastest first.
// The last is [PlainGo], and with the build tag purego there is no other.
func InstructionSets() []InstructionSet { return kernel.Available() }
