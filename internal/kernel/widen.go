package kernel

// widening is the code for panels that are stored as codes, in one instruction set.
type widening struct {
	widen      map[int]widenRoutine // The key is the bytes of a code.
	tall, wide byModel[widenedRoutine]
}

// A widenedRoutine is a [routine] for panels that are in the cache already. So that memory
// is not idle, it prefetches from ahead. It moves on by 8·aheadStep bytes for each line of each pass.
type widenedRoutine func(sums, w, y, edge, x []float64, stride, strip int, ahead []byte, aheadStep int)

// A widenRoutine fills the same part of every strip of some panels, from codes of one
// size. The codes are in the order in which this loop takes them:
//
//	for panel := range panels {
//		for line := len(bias) - 8; line >= 0; line -= 8 {
//			for s := range streams {
//				for at := line; at < line+8; at++ {
//					dst[s*stride+panel*strip+at] = twoTo52 + float64(nextCode()) - bias[at]
//				}
//			}
//		}
//		codes = codes[8*skip:] // These are the codes of the other sizes.
//	}
//
// The lines go backwards, so that the last to be written are the first that the kernel reads.
// They are then in L1 even if the whole panel is not.
//
// A code of 8 bytes is a float64 already, and is only copied. It prefetches as a [widenedRoutine] does.
type widenRoutine func(dst []float64, stride, strip, panels int, codes []byte, skip int,
	bias []float64, ahead []byte, aheadStep int)

// twoTo52 is the float64 whose last bit is worth 1. A bias is this, less an offset.
const twoTo52 = 0x1p52

// CanWiden reports whether s has the routines that [Encode] needs.
func CanWiden(s InstructionSet) bool { return s.code().widening != nil }

// widenedPanels returns how many panels are widened at once. They stay in L1 if they can.
func (l layout) widenedPanels() int {
	const values = 2048
	return max(values/(streams*l.stripLength()), 1)
}

func (l layout) widenedStride() int { return streamStride(l.widenedPanels() * l.stripLength()) }

// widenAndCall is [Panels.call] for codes. It writes the panels into the buffer, as [Pack]
// would have laid them out, and runs the routine on that.
func (p *Panels) widenAndCall(buffer []float64, first, end int, sums, w, edge []float64) {
	stride, strip, count := len(buffer)/streams, p.stripLength(), end-first
	codes, ahead := p.codes[first*p.panelBytes:end*p.panelBytes], p.codes[end*p.panelBytes:]

	// The widening and the routine's two passes each prefetch a third of the next codes.
	aheadStep := ceilDiv(p.panelBytes, 3*strip)
	for i := range p.groups {
		g := &p.groups[i]
		skip := (p.panelBytes - g.size()) / 8
		g.widen(buffer[g.firstValue:], stride, strip, count, codes[g.firstByte:], skip, g.bias, ahead, aheadStep)
		ahead = ahead[min(count*len(g.bias)*aheadStep, len(ahead)):]
	}
	rows := p.panelRows()
	p.clearRows(buffer, p.rows-first*rows, count*rows)
	p.runWidened(sums, w, p.y[first*rows:end*rows], edge, buffer, stride, strip, ahead, aheadStep)
}

// clearRows zeroes the buffer's rows from first up to end. The rows that pad the last
// panel need this, since a code of 0 may stand for another number.
func (l layout) clearRows(buffer []float64, first, end int) {
	for row := first; row < end; row++ {
		s := row / l.stripRows()
		strip := buffer[s%streams*len(buffer)/streams+s/streams*l.stripLength():][:l.stripLength()]
		for at := row % l.stripRows(); at < len(strip); at += l.stripRows() {
			strip[at] = 0
		}
	}
}
