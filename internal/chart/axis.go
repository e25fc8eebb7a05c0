package chart

import (
	"cmp"
	"math"
	"strconv"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
)

// An Axis is logarithmic unless it says otherwise.
//
// It chooses its own ticks. The LogTicks of gonum/plot label only powers of ten, so
// a narrow range gets no label, and neither they nor DefaultTicks know how much
// room there is.
type Axis struct {
	Label    string
	Tick     func(float64) string // Tick writes a value.
	Linear   bool
	Names    []string // If there are Names, the values 0, 1, … stand for them.
	Headroom bool     // Headroom keeps a strip beyond the data free for labels.
	span
}

// A span is the range of the values on an axis.
type span struct {
	low, high float64
	isSet     bool
}

func (a *Axis) include(e Value) {
	for _, v := range []float64{e.Median, e.Low, e.High} {
		if !a.canShow(v) {
			continue
		}
		if !a.isSet {
			a.span = span{v, v, true}
		}
		a.low, a.high = min(a.low, v), max(a.high, v)
	}
}

func (a *Axis) canShow(v float64) bool {
	return math.Abs(v) < 1e300 && (v > 1e-300 || a.Linear || a.Names != nil)
}

// apply sets up dst with no more than about maxLabels labels.
func (a Axis) apply(dst *plot.Axis, maxLabels int) {
	dst.Padding = 0
	dst.Tick.Label.Font = lettering(15, ink).Font
	dst.Tick.Label.Color = ink
	dst.Color = grey
	dst.Tick.Color = grey
	dst.Tick.Length = 5
	if !a.isSet {
		a.span = span{1, 1, true}
	}

	var ticks []plot.Tick
	switch {
	case a.Names != nil:
		dst.Min, dst.Max = -0.5, float64(len(a.Names))-0.5
		for i, name := range a.Names {
			ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
		}
	case a.Linear:
		dst.Min, dst.Max, ticks = a.linearTicks(max(maxLabels, 3))
	default:
		dst.Scale = plot.LogScale{}
		dst.Min, dst.Max, ticks = a.logTicks(max(maxLabels, 3))
	}
	dst.Tick.Marker = plot.ConstantTicks(ticks)
}

// labelRoom returns the width that a label needs on a horizontal axis.
func (a Axis) labelRoom() vg.Length {
	if a.Tick == nil {
		return 1
	}
	width := func(v float64) vg.Length { return lettering(15, ink).Width(a.Tick(v)) }
	widest := max(width(100), width(1e5))
	if a.Linear { // The labels of a linear axis are as long as its values.
		widest = max(widest, width(math.Round(a.low)+0.5), width(math.Round(a.high)+0.5))
	}
	return 22 + widest
}

// logTicks labels as many steps of each decade as there is room for, or else
// every few decades. The range grows until it holds two labels.
func (a Axis) logTicks(maxLabels int) (low, high float64, ticks []plot.Tick) {
	from, to := math.Log10(a.low), math.Log10(a.high)
	pad := max(0.035*(to-from), 0.02)
	from, to = from-pad, to+pad
	if a.Headroom {
		to += max(0.11*(to-from), 0.03)
	}
	for ; len(ticks) < 2; from, to = from-0.05, to+0.05 {
		multiples := []float64{1}
		every := 1
		switch perDecade := float64(maxLabels) / (to - from); {
		case perDecade >= 25:
			multiples = []float64{1, 1.1, 1.2, 1.3, 1.5, 1.7, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8, 9}
		case perDecade >= 7:
			multiples = []float64{1, 1.5, 2, 3, 5, 7}
		case perDecade >= 4.5:
			multiples = []float64{1, 2, 3, 5}
		case perDecade >= 3:
			multiples = []float64{1, 2, 5}
		default:
			every = int(math.Ceil(1 / perDecade))
		}
		low, high = math.Pow(10, from), math.Pow(10, to)
		ticks = nil
		for power := int(math.Floor(from)); power <= int(math.Ceil(to)); power++ {
			for _, multiple := range multiples {
				if v := multiple * math.Pow10(power); power%every == 0 && low <= v && v <= high {
					ticks = append(ticks, plot.Tick{Value: v, Label: a.Tick(v)})
				}
			}
		}
	}
	return low, high, ticks
}

// linearTicks labels the multiples of 1, 2 or 5 times a power of ten.
func (a Axis) linearTicks(maxLabels int) (low, high float64, ticks []plot.Tick) {
	pad := 0.035 * (a.high - a.low)
	if pad <= 1e-14*math.Abs(a.high) {
		pad = cmp.Or(0.1*math.Abs(a.high), 1)
	}
	low, high = a.low-pad, a.high+pad

	finest := (high - low) / float64(maxLabels)
	step := math.Pow10(int(math.Floor(math.Log10(finest))))
	for _, multiple := range []float64{1, 2, 5, 10} {
		if multiple*step >= finest {
			step *= multiple
			break
		}
	}
	for k := math.Ceil(low / step); k*step <= high; k++ {
		ticks = append(ticks, plot.Tick{Value: k * step, Label: a.Tick(k*step + 0)}) // Adding 0 turns −0 into 0.
	}
	return low, high, ticks
}

// PlainNumber writes a tick in full.
func PlainNumber(v float64) string { return strconv.FormatFloat(v, 'g', 14, 64) }
