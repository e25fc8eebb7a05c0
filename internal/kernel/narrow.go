package kernel

// An inner tile ends by adding up its lanes, which takes as long as several of its steps. With
// few features, a score has only a few steps. So narrow data is stored by columns, a block at a
// time, and the two kinds of tile change places:
//
//	Zᵀ = W·Bᵀ     outer tiles, with a sample in each lane
//	sum += Rᵀ·B   inner tiles, whose dot products now run over a whole block of samples

// isNarrow reports whether a score has so few steps that a copy of X by columns pays.
func (b *Blocks) isNarrow() bool { return b.columns <= 16*b.widthStep }

// planNarrow stores a copy of each block of X by columns.
func (b *Blocks) planNarrow() {
	b.paddedRow = roundUp(b.columns, innerColumns)
	b.chooseBlockRows(4)

	// The tiles read some columns past the last, and zeros fill the last block.
	b.byColumns = Allocate(roundUp(len(b.labels), b.blockRows)*b.columns + innerColumns*b.blockRows)
	for i := range b.labels {
		sample := b.byColumns[b.sampleAt(i):]
		for j, value := range b.x[i*b.stride:][:b.columns] {
			sample[j*b.blockRows] = value
		}
	}
}

// sampleAt returns where a sample's first value is in byColumns.
func (b *Blocks) sampleAt(i int) int {
	inBlock := i % b.blockRows
	return (i-inBlock)*b.columns + inBlock
}

// runNarrow is [Softmax.Run] for narrow data.
func (s *Softmax) runNarrow(sum []float64, first, end int, w []float64) {
	// The assembly checks no bounds, so the last entries of these, and of each block, are checked here.
	_, _ = sum[s.classes*s.paddedRow-1], w[s.classes*s.paddedRow-1]
	for first < end {
		next := min(roundUp(first+1, s.blockRows), end)
		block, labels := s.byColumns[s.sampleAt(first):], s.labels[first:next]
		_ = block[(s.paddedRow-1)*s.blockRows+roundUp(len(labels), innerColumns)-1]
		s.ahead = s.byColumns[next*s.columns : min(next+s.blockRows, end)*s.columns]

		clear(s.scores)
		for _, group := range s.outerGroups {
			ahead, step := s.nextToFetch(len(labels) * s.columns / (3 * s.widthStep))
			widest := s.outerRows[group.count-2][1]
			widest(s.scores[group.first*s.blockRows:], s.blockRows,
				w[group.first*s.paddedRow:], s.paddedRow, 1, s.columns,
				block, s.blockRows, 1, len(labels), ahead, step)
		}
		s.residuals(labels)
		for _, group := range s.innerGroups {
			ahead, step := s.nextToFetch(len(labels) * s.columns / s.innerArea)
			s.innerRows[group.count-2](sum[group.first*s.paddedRow:], s.paddedRow,
				s.scores[group.first*s.blockRows:], s.blockRows, len(labels),
				block, s.blockRows, s.columns, ahead, step)
		}
		first = next
	}
}
