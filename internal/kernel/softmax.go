package kernel

// A Softmax computes (P − Y)ᵀX, the sum behind the gradient of softmax regression. It
// holds the buffer that one goroutine needs.
//
// It takes X a block of rows at a time, and does three things while the block B is in the cache:
//
//	Zᵀ = W·Bᵀ               inner tiles, which leave a sample in each lane
//	Rᵀ = softmax(Zᵀ) − Yᵀ   each lane is a sample
//	sum += Rᵀ·B             outer tiles, with a feature in each lane
//
// The rows of both kinds of tile are classes, so no lane is wasted however few classes
// there are. Both read B where it lies. While they run, they prefetch the next block.
// On narrow data the tiles change places, as narrow.go explains.
type Softmax struct {
	*Blocks
	scores []float64 // scores holds Zᵀ, and then Rᵀ.
	ahead  []float64 // ahead is what is still to be prefetched of the next block.
}

// NewSoftmax returns a Softmax for b.
func NewSoftmax(b *Blocks) *Softmax {
	return &Softmax{Blocks: b, scores: Allocate(falseSharingPad + b.classes*b.blockRows)[falseSharingPad:]}
}

// Run sets sum to (P − Y)ᵀX at w, for the rows from first up to end. Both sum and w
// come from [Blocks.NewByClass]. The rows begin and end at multiples of 8, or at the end of X.
func (s *Softmax) Run(sum ByClass, first, end int, w ByClass) {
	clear(sum.data)
	if s.isNarrow() {
		s.runNarrow(sum.data, first, end, w.data)
		return
	}
	for first < end {
		next := min(first+s.blockRows, end)
		block, labels := s.x[first*s.stride:], s.labels[first:next]
		s.ahead = s.x[next*s.stride : min(next+s.blockRows, end)*s.stride]

		s.score(block, len(labels), w.data)
		s.residuals(labels)
		s.addRows(sum.data, block, len(labels))
		first = next
	}
}

// score sets the scores to W·Bᵀ. It works on pieces of B that stay in L1 for all the classes.
func (s *Softmax) score(block []float64, rows int, w []float64) {
	// The assembly checks no bounds, so the last entry of each matrix is checked here.
	rows = roundUp(rows, innerColumns)
	_, _ = block[(rows-1)*s.stride+s.paddedRow-1], w[s.classes*s.paddedRow-1]

	clear(s.scores)
	for j := 0; j < s.columns; j += s.pieceColumns {
		depth := min(s.pieceColumns, s.columns-j)
		for i := 0; i < rows; i += s.pieceRows {
			samples := min(s.pieceRows, rows-i)
			for _, group := range s.innerGroups {
				ahead, step := s.nextToFetch(samples * depth / s.innerArea)
				s.innerRows[group.count-2](s.scores[group.first*s.blockRows+i:], s.blockRows,
					w[group.first*s.paddedRow+j:], s.paddedRow, depth,
					block[i*s.stride+j:], s.stride, samples, ahead, step)
			}
		}
	}
}

// residuals turns the scores Zᵀ into Rᵀ.
func (s *Softmax) residuals(labels []int) {
	scores, row := s.scores, s.blockRows
	s.probabilities(scores, row, len(labels))
	for i, label := range labels {
		scores[label*row+i]--
	}
}

// addRows adds Rᵀ·B to sum.
func (s *Softmax) addRows(sum, block []float64, rows int) {
	_ = sum[s.classes*s.paddedRow-1]
	for _, strip := range s.strips {
		for _, group := range s.outerGroups {
			ahead, step := s.nextToFetch(rows * strip.count / (strip.steps * s.widthStep))
			s.outerRows[group.count-2][strip.steps-2](sum[group.first*s.paddedRow+strip.first:], s.paddedRow,
				s.scores[group.first*s.blockRows:], s.blockRows, 1, rows,
				block[strip.first:], s.stride, 1, strip.count, ahead, step)
		}
	}
}

// nextToFetch returns what a routine should prefetch, if it takes so many steps.
func (s *Softmax) nextToFetch(steps int) (ahead []float64, step int) {
	if len(s.ahead) == 0 {
		return s.scores, 0
	}
	ahead = s.ahead
	s.ahead = ahead[min(steps*s.aheadStep, len(ahead)):]
	return ahead, s.aheadStep
}
