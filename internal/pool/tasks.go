package pool

import "math"

// TaskCount returns how many tasks to cut a sum into: a power of two, which most
// numbers of cores divide. More tasks can use more cores and share the work more
// evenly, but each must be handed out, and its results brought back. The gain and
// the cost balance when the count grows as the square root of the work.
//
// The unit of work is the time that rung 5 takes for one value of X, in AVX2. The count does
// not depend on the number of cores, so the order of adding does not either.
func TaskCount(work, resultsPerTask float64) int {
	const (
		// Below this much work, one core finishes before a second can start.
		minParallelWork = 40_000
		maxTasks        = 256
	)
	taskCost := 3000 + 8*resultsPerTask
	count := 1
	for work >= minParallelWork && count < maxTasks && float64(2*count) <= math.Sqrt(work/taskCost) {
		count *= 2
	}
	return count
}
