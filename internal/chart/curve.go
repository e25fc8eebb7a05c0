package chart

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Curve is one series of points in a panel. It draws itself, since the lines of
// gonum/plot can have no gaps, and panic on a value that their axis cannot show.
type Curve struct {
	Style
	Points   []Point
	Separate bool // Separate draws markers and bars, with no line between them.
}

// A Point may have an interval in either direction.
type Point struct {
	X, Y   Value
	Hollow bool
	Text   string // Text is written to the right of the marker.
}

// A Value is a number with an interval around it. Infinite ends mean no interval.
type Value struct{ Median, Low, High float64 }

// Exactly returns a value with no interval.
func Exactly(v float64) Value { return Value{Median: v, Low: math.Inf(-1), High: math.Inf(1)} }

func (v Value) hasInterval() bool { return !math.IsInf(v.Low, 0) && !math.IsInf(v.High, 0) }

// At returns a point with no intervals.
func At(x, y float64) Point { return Point{X: Exactly(x), Y: Exactly(y)} }

// stretches returns the runs of consecutive points that pass keep and are in view.
func (c Curve) stretches(axes *plot.Plot, keep func(Point) bool) [][]Point {
	inView := func(a plot.Axis, v Value) bool { return a.Min <= v.Median && v.Median <= a.Max }
	var all [][]Point
	broken := true
	for _, p := range c.Points {
		if !inView(axes.X, p.X) || !inView(axes.Y, p.Y) || !keep(p) {
			broken = true
			continue
		}
		if broken || c.Separate {
			all = append(all, nil)
			broken = false
		}
		all[len(all)-1] = append(all[len(all)-1], p)
	}
	return all
}

// Plot draws the line and the markers.
func (c Curve) Plot(canvas draw.Canvas, axes *plot.Plot) {
	toX, toY := axes.Transforms(&canvas)
	letters := lettering(15, ink)
	letters.YAlign = middleOfSmallLetter
	for _, stretch := range c.stretches(axes, func(Point) bool { return true }) {
		line := make([]vg.Point, len(stretch))
		for i, p := range stretch {
			line[i] = vg.Point{X: toX(p.X.Median), Y: toY(p.Y.Median)}
		}
		if len(line) > 1 {
			canvas.StrokeLines(c.line(), line)
		} else if c.marker.corners == 0 { // With no marker, a lone point would not show.
			canvas.StrokeLine2(c.line(), line[0].X-9, line[0].Y, line[0].X+9, line[0].Y)
		}
		for i, p := range stretch {
			c.drawMarker(canvas, line[i], p.Hollow)
			if p.Text != "" {
				canvas.FillText(letters, line[i].Add(vg.Point{X: 13, Y: -1.5}), p.Text)
			}
		}
	}
}

// A band is a curve's intervals. All are drawn before any curve, to lie beneath.
type band Curve

// Plot draws the intervals as a band, or as a bar where a point stands alone.
func (b band) Plot(canvas draw.Canvas, axes *plot.Plot) {
	toX, toY := axes.Transforms(&canvas)
	colour := translucent(b.colour, 64)
	bar := draw.LineStyle{Color: colour, Width: 7}

	for _, stretch := range Curve(b).stretches(axes, func(p Point) bool { return p.X.hasInterval() }) {
		p := stretch[0]
		canvas.StrokeLine2(bar, toX(p.X.Low), toY(p.Y.Median), toX(p.X.High), toY(p.Y.Median))
	}
	for _, stretch := range Curve(b).stretches(axes, func(p Point) bool { return p.Y.hasInterval() }) {
		outline := make([]vg.Point, 2*len(stretch))
		for i, p := range stretch {
			outline[i] = vg.Point{X: toX(p.X.Median), Y: toY(p.Y.Low)}
			outline[len(outline)-1-i] = vg.Point{X: toX(p.X.Median), Y: toY(p.Y.High)}
		}
		if len(stretch) == 1 {
			canvas.StrokeLines(bar, outline)
		} else {
			canvas.FillPolygon(colour, outline)
		}
	}
}
