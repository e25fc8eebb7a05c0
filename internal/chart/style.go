package chart

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

var (
	ink   = rgb(0x222222)
	grey  = rgb(0x666666)
	faint = rgb(0xe4e4e4)
	white = rgb(0xffffff)

	// These are Okabe and Ito's colours, which colour-blind readers can tell apart, and
	// then three of Paul Tol's.
	colours = [Styles]color.NRGBA{
		rgb(0xd55e00), rgb(0x56b4e9), rgb(0x009e73), rgb(0xe69f00), rgb(0xcc79a7), rgb(0x0072b2), rgb(0x000000),
		rgb(0x882255), rgb(0x999933), rgb(0x332288),
	}
	markers = []marker{
		{corners: 24, size: 1}, {corners: 4, size: 1.25, turn: 0.125}, {corners: 3, size: 1.4, turn: 0.25},
		{corners: 4, size: 1.25}, {corners: 3, size: 1.4, turn: 0.75},
		{corners: 10, size: 1.55, turn: 0.25, star: true},
		{corners: 8, size: 1.5, turn: 0.125, star: true}, {corners: 3, size: 1.4}, {corners: 5, size: 1.15, turn: 0.25},
	}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 255}
}

func translucent(c color.NRGBA, alpha uint8) color.NRGBA {
	c.A = alpha
	return c
}

// A Style is how one curve looks.
type Style struct {
	Label  string
	colour color.NRGBA
	marker marker
	dashed bool
}

// Styles is how many curves can be told apart by their colours.
const Styles = 10

// Numbered returns the i-th of a series of styles that differ in colour and marker.
func Numbered(i int, label string) Style {
	return Style{Label: label, colour: colours[i%len(colours)], marker: markers[i%len(markers)]}
}

// Limit returns the style of a line that the others are measured against.
func Limit(label string) Style { return Style{Label: label, colour: grey, dashed: true} }

// Plain returns a dark line with no markers.
func Plain(label string) Style { return Style{Label: label, colour: ink} }

// Faded returns a pale grey style.
func Faded(label string) Style { return Style{Label: label, colour: rgb(0xbbbbbb)} }

// Larger returns the style with larger markers, for a chart that has few.
func (s Style) Larger() Style {
	s.marker.size *= 1.35
	return s
}

// Colour returns the style's colour.
func (s Style) Colour() color.NRGBA { return s.colour }

func (s Style) line() draw.LineStyle {
	line := draw.LineStyle{Color: s.colour, Width: 2.2}
	if s.dashed {
		line.Dashes = []vg.Length{7, 4}
	}
	return line
}

// A marker is a regular polygon or a star. The zero marker is none. The glyphs of
// gonum/plot are too few, and their hollow forms let the line show through.
type marker struct {
	corners    int
	size, turn float64 // The size makes all look as heavy. A full turn is 1.
	star       bool
}

func (s Style) drawMarker(c draw.Canvas, at vg.Point, hollow bool) {
	m := s.marker
	if m.corners == 0 {
		return
	}
	var outline vg.Path
	for i := range m.corners {
		radius := 4.2 * m.size
		if m.star && i%2 == 1 {
			radius *= 0.45
		}
		sin, cos := math.Sincos(2 * math.Pi * (m.turn + float64(i)/float64(m.corners)))
		outline.Line(at.Add(vg.Point{X: vg.Length(radius * cos), Y: vg.Length(radius * sin)}))
	}
	outline[0].Type = vg.MoveComp
	outline.Close()

	c.SetColor(s.colour)
	if hollow {
		c.SetColor(white)
	}
	c.Fill(outline)
	if hollow {
		c.SetLineStyle(draw.LineStyle{Color: s.colour, Width: 1.3})
		c.Stroke(outline)
	}
}

var typeface = font.Font{Typeface: "Liberation", Variant: "Sans"}

func lettering(size vg.Length, colour color.Color) text.Style {
	return text.Style{
		Color:   colour,
		Font:    font.From(typeface, size),
		Handler: plot.DefaultTextHandler,
		YAlign:  draw.YTop,
	}
}
