package kernel

import "gonum.org/v1/gonum/floats"

// readStreams is the number of places from which a read routine reads at once.
const readStreams = 8

// Read returns the sum of x, as fast as x can be read. No gradient over as many
// bytes can be faster.
func Read(set InstructionSet, x []float64) float64 {
	stride := len(x) / (readStreams * lineLength) * lineLength
	sum := 0.0
	if stride > 0 {
		sum = set.code().read(x[:stride], stride)
	}
	return sum + floats.Sum(x[readStreams*stride:])
}
