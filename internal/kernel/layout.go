package kernel

import "example.com/vecgrad/internal/cpu"

const (
	lineLength = 8 // A cache line holds this many float64s.
	streams    = 4 // A panel has this many strips, one in each stream.
)

// The course draws the tall layout from these.
const (
	StripRows   = lineLength
	PanelStrips = streams
)

// A layout says where the numbers are in a strip. See the package comment.
type layout struct {
	wide    bool
	columns int // columns counts the columns of X, including the column of ones.
}

// stripRows returns the number of rows in a strip.
func (l layout) stripRows() int {
	if l.wide {
		return 1
	}
	return lineLength
}

// stripLength returns the number of values in a strip.
func (l layout) stripLength() int {
	if l.wide {
		return ceilDiv(l.columns, lineLength) * lineLength
	}
	return (l.columns - 1) * lineLength
}

func (l layout) panelRows() int { return streams * l.stripRows() }

// chooseLayout returns the layout that wastes less work on a matrix of this shape.
func chooseLayout(n, columns int) layout {
	const (
		// In the wide layout each row needs its own sigmoid and its own sum of lanes.
		// That costs as much as this many more columns.
		wideOverhead = 40
		// In the tall layout each column's lanes are cleared and added up.
		// That costs as much as this many more rows.
		tallOverhead = 16
	)
	tall := layout{columns: columns}
	padding := ceilDiv(n, tall.panelRows())*tall.panelRows() - n
	tooFewRows := (padding+tallOverhead)*columns/wideOverhead > n
	outgrowsL1 := streams*tall.stripLength() > cpu.CachesOrDefault().L1/8*3/4
	return layout{wide: tooFewRows || outgrowsL1, columns: columns}
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
