package impl7_compact

import (
	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
)

// Declines reports whether [New] returns rung 6, since this rung would gain nothing.
// That is so if X fits in the last cache, if its codes would save too few bytes, or if
// there is no vector code. Plain Go is slower than memory already.
func Declines(p *vecgrad.Problem) bool { return DeclinesWith(p, kernel.Best()) }

// DeclinesWith is [Declines] for [NewWith].
func DeclinesWith(p *vecgrad.Problem, set impl5_simd.InstructionSet) bool {
	return gainfulCodings(p, set) == nil
}

// gainfulCodings returns a coding for each column of X, or nil if they would gain nothing.
func gainfulCodings(p *vecgrad.Problem, set impl5_simd.InstructionSet) []kernel.Coding {
	n, columns := p.X().Dims()
	if !kernel.CanWiden(set) || n*columns <= cpu.LastCache()/8 {
		return nil
	}
	return findCodings(p.X(), maxRowBytes(columns, kernel.PredictionCost(set, p.Model())))
}

// maxRowBytes returns the most bytes that the codes of a row's features may take. With
// more, widening them costs about as much time as is saved in reading.
func maxRowBytes(columns int, predictionCost float64) int {
	perValue := 5
	if kernel.PanelStrips*8*columns > cpu.CachesOrDefault().L1 {
		perValue = 3 // The widened rows fall out of L1, so the kernel is slower on them.
	}
	// No coding shrinks the eight bytes of y, or the time of the prediction. That time is
	// given in values of X, and memory delivers about two bytes while the kernel takes one value.
	const bytesPerValueOfTime = 2
	return perValue*columns - 8 - int(bytesPerValueOfTime*predictionCost)
}
