package kernel

import (
	"example.com/vecgrad"
	"example.com/vecgrad/internal/cpu"
)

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
// Its costs are in the time that the tall layout takes for one value.
func chooseLayout(n, columns int, model vecgrad.Model, set InstructionSet) layout {
	tall, wide := layout{columns: columns}, layout{wide: true, columns: columns}
	if streams*tall.stripLength() > cpu.CachesOrDefault().L1/8*3/4 {
		return wide
	}
	// The tall layout clears each column's lanes and adds them up, in plain Go.
	perColumn := 33 / ValueCost(set)
	tallCost := (float64(roundUp(n, tall.panelRows())) + perColumn) * float64(columns)

	// The wide layout does its two passes at once, which is quicker. But it adds up
	// each row's lanes, and gives each row a whole vector of predictions.
	const perValue, perLane = 0.7, 3
	lanes := float64(set.code().lanes)
	perRow := perLane*lanes + 1.8*(lanes-1)*PredictionCost(set, model)
	wideCost := float64(roundUp(n, wide.panelRows())) * (perRow + perValue*float64(wide.stripLength()))
	return layout{wide: wideCost < tallCost, columns: columns}
}

func ceilDiv(a, b int) int    { return (a + b - 1) / b }
func roundUp(a, unit int) int { return ceilDiv(a, unit) * unit }
