package kernel

import (
	"example.com/vecgrad"
	"example.com/vecgrad/internal/pool"
)

// PartCount returns how many parts to cut p into, to share it among cores.
func PartCount(p *vecgrad.Problem, set InstructionSet) int {
	n, columns := p.X().Dims()
	work := float64(n) * (float64(columns) + PredictionCost(set, p.Model())) * ValueCost(set)
	return pool.TaskCount(work, float64(columns))
}

// Share cuts p into parts. It returns a sum for each part, and a worker pool whose
// Run(w) sets those sums, on at most the given number of cores.
func (p Panels) Share(count, cores int) (workers *pool.Pool, sums [][]float64) {
	parts := p.Cut(count)
	sums = p.NewSums(len(parts))
	kernels := make([]*Kernel, min(cores, len(parts))) // Each worker has its own buffers.
	for i := range kernels {
		kernels[i] = New(p)
	}
	runPart := func(worker, part int, w []float64) { kernels[worker].Run(sums[part], &parts[part], w) }
	return pool.New(len(kernels), len(parts), runPart), sums
}
