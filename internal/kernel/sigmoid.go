package kernel

// sigmoid sets dst[i] = σ(z[i]) with the kernel's own sigmoid, so that it can be
// tested and timed by itself. The length of z must be a multiple of 8.
func sigmoid(set InstructionSet, dst, z []float64) {
	if len(z)%lineLength != 0 {
		panic("vecgrad: Sigmoid needs whole vectors")
	}
	if len(z) > 0 {
		set.code().sigmoid(dst[:len(z)], z)
	}
}
