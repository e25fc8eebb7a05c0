package chart

import (
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Mark is a dotted upright line. Its label needs headroom on the y axis.
type Mark struct {
	X     float64
	Label string
}

type marks []Mark

// Plot draws those marks that are in view. They must be in order from the left.
func (all marks) Plot(c draw.Canvas, axes *plot.Plot) {
	const labelHeight = 20
	toX, _ := axes.Transforms(&c)
	letters := lettering(14, grey)
	letters.XAlign = draw.XCenter
	free := c.Min.X
	for _, mark := range all {
		x := toX(mark.X)
		half := letters.Width(mark.Label) / 2
		if x < c.Min.X || x > c.Max.X {
			continue
		}
		dotted := draw.LineStyle{Color: grey, Width: 1, Dashes: []vg.Length{2, 3}}
		c.StrokeLine2(dotted, x, c.Min.Y, x, c.Max.Y-labelHeight)
		x = max(min(x, c.Max.X-half), free+half+4)
		box := vg.Rectangle{
			Min: vg.Point{X: x - half, Y: c.Max.Y - labelHeight + 1},
			Max: vg.Point{X: x + half, Y: c.Max.Y},
		}
		c.SetColor(white)
		c.Fill(box.Path())
		c.FillText(letters, vg.Point{X: x, Y: c.Max.Y}, mark.Label)
		free = x + half
	}
}

// A Cell is a coloured box with two lines of text, on axes that have names. The
// heat map of gonum/plot has no text, and needs a value for every cell.
type Cell struct {
	Column, Row int
	Style
	Detail string // Detail goes below the style's label.
}

type cells []Cell

// Plot draws the cells.
func (all cells) Plot(c draw.Canvas, axes *plot.Plot) {
	toX, toY := axes.Transforms(&c)
	for _, cell := range all {
		x, y := float64(cell.Column), float64(cell.Row)
		box := vg.Rectangle{
			Min: vg.Point{X: toX(x-0.5) + 2, Y: toY(y-0.5) + 2},
			Max: vg.Point{X: toX(x + 0.5), Y: toY(y + 0.5)},
		}
		c.SetColor(translucent(cell.colour, 150))
		c.Fill(box.Path())

		label := cell.Label + "\n" + cell.Detail
		letters := lettering(16, ink)
		letters.Font.Size *= min(1, 0.95*box.Size().Y/letters.Height(label), 0.95*box.Size().X/letters.Width(label))
		letters.XAlign, letters.YAlign = draw.XCenter, draw.YCenter
		c.FillText(letters, vg.Point{X: toX(x), Y: toY(y)}, label)
	}
}
