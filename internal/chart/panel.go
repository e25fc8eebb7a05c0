package chart

import (
	"image"
	"math"

	pixels "golang.org/x/image/draw"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"example.com/vecgrad/internal/format"
)

// A Panel is one pair of axes, and what is drawn between them.
type Panel struct {
	Heading []string
	X, Y    Axis
	Marks   []Mark
	Cells   []Cell
	Curves  []Curve

	// Image, if set, is drawn in place of the axes.
	Image image.Image
}

func (p Panel) draw(c draw.Canvas) {
	for _, line := range p.Heading {
		writeLine(&c, lettering(15, ink), line)
	}
	if p.Heading != nil {
		c.Max.Y -= 6
	}
	if p.Image != nil {
		p.drawImage(c)
		return
	}
	axes := plot.New()
	axes.BackgroundColor = nil
	p.fit()
	namesWidth := p.Y.clipNames(c.Size().X / 2)
	p.X.apply(&axes.X, int((c.Size().X-namesWidth)/p.X.labelRoom()))
	p.Y.apply(&axes.Y, int(c.Size().Y/36))
	axes.X.Label.Text = format.Clip(p.X.Label, 60)
	axes.X.Label.TextStyle.Font = lettering(17, ink).Font
	if p.Y.Label != "" { // The label of gonum/plot would squeeze a logarithmic axis.
		letters := lettering(17, ink)
		letters.Rotation = math.Pi / 2
		letters.XAlign = draw.XCenter
		c.FillText(letters, vg.Point{X: c.Min.X, Y: c.Center().Y + 20}, format.Clip(p.Y.Label, 44))
		c.Min.X += 28
	}

	if p.Cells == nil {
		grid := plotter.NewGrid()
		grid.Horizontal = draw.LineStyle{Color: faint, Width: 0.8}
		grid.Vertical = grid.Horizontal
		axes.Add(grid)
	}
	axes.Add(marks(p.Marks), cells(p.Cells))
	for _, curve := range p.Curves {
		axes.Add(band(curve))
	}
	for _, curve := range p.Curves {
		axes.Add(curve)
	}
	axes.Draw(c)
}

// drawImage draws the image as large as it fits, with sharp pixels.
func (p Panel) drawImage(c draw.Canvas) {
	size := p.Image.Bounds().Size()
	zoom := max(400/max(size.X, size.Y), 1)
	large := image.NewRGBA(image.Rectangle{Max: size.Mul(zoom)})
	pixels.NearestNeighbor.Scale(large, large.Bounds(), p.Image, p.Image.Bounds(), pixels.Src, nil)

	pixel := min(c.Size().X/vg.Length(size.X), c.Size().Y/vg.Length(size.Y))
	c.Max.X, c.Min.Y = c.Min.X+pixel*vg.Length(size.X), c.Max.Y-pixel*vg.Length(size.Y)
	c.DrawImage(c.Rectangle, large)
}

// clipNames shortens the axis's names to a width, and returns that of the widest.
func (a *Axis) clipNames(width vg.Length) (widest vg.Length) {
	letters := lettering(15, ink)
	var clipped []string
	for _, name := range a.Names {
		short := format.ClipMiddle(name, 100)
		for length := len([]rune(short)); length > 3 && letters.Width(short) > width; length-- {
			short = format.ClipMiddle(name, length-1)
		}
		clipped = append(clipped, short)
		widest = max(widest, letters.Width(short))
	}
	a.Names = clipped
	return widest
}

// fit widens the axes to hold the curves.
func (p *Panel) fit() {
	for _, curve := range p.Curves {
		for _, point := range curve.Points {
			p.X.include(point.X)
			p.Y.include(point.Y)
		}
	}
}

// ShareAxes gives the panels the same ranges, so that they can be compared by eye.
func ShareAxes(panels []Panel) {
	all := Panel{X: panels[0].X, Y: panels[0].Y}
	for _, p := range panels {
		all.Curves = append(all.Curves, p.Curves...)
	}
	all.fit()
	for i := range panels {
		panels[i].X.span, panels[i].Y.span = all.X.span, all.Y.span
	}
}
