// Package chart draws figures fit for a slide. It knows nothing of what they show.
package chart

import (
	"bytes"
	"image/png"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"example.com/vecgrad/internal/format"
)

// A slide is 1920×1080 pixels.
const (
	slideWidth  = 12.8 * vg.Inch
	slideHeight = 7.2 * vg.Inch
	dotsPerInch = 150
	margin      = vg.Length(20)
	maxColumns  = 3

	// A slide has room for this many named rows. More make the figure taller.
	rowsOnASlide = 12
	rowHeight    = 28

	middleOfSmallLetter text.YAlignment = -0.35
)

// A Figure is a chart to be drawn: a heading, a legend, and panels below them.
type Figure struct {
	Name      string // Name becomes the name of its file.
	Title     string
	Subtitles []string
	Legend    []Style // If Legend is nil, it is made from the curves.
	Panels    []Panel
}

func (f Figure) render(svg bool) ([]byte, error) {
	rows := (len(f.Panels) + maxColumns - 1) / maxColumns
	extraRows := max(len(f.Panels[0].Y.Names)-rowsOnASlide, 0)
	height := slideHeight + vg.Length(extraRows)*rowHeight + vg.Length(rows-1)*slideHeight/2

	if f.Panels[0].Image != nil { // Ten pictures fit on a slide.
		rows = (len(f.Panels) + 4) / 5
		height = slideHeight * vg.Length(max(rows, 2)) / 2
	}

	var file bytes.Buffer
	if svg {
		canvas := vgsvg.New(slideWidth, height)
		f.draw(draw.New(canvas), rows)
		_, err := canvas.WriteTo(&file)
		return file.Bytes(), err
	}
	canvas := vgimg.NewWith(vgimg.UseWH(slideWidth, height), vgimg.UseDPI(dotsPerInch))
	f.draw(draw.New(canvas), rows)
	// The writer of vgimg compresses harder, which takes longer than the drawing.
	err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, canvas.Image())
	return file.Bytes(), err
}

func (f Figure) draw(c draw.Canvas, rows int) {
	c.SetColor(white)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin*3/4, -margin*3/4)

	writeLine(&c, lettering(24, ink), f.Title)
	for _, subtitle := range f.Subtitles {
		writeLine(&c, lettering(14, grey), subtitle)
	}
	f.drawLegend(&c)

	tiles := draw.Tiles{Rows: rows, Cols: (len(f.Panels) + rows - 1) / rows, PadX: 1.5 * margin, PadY: margin}
	for i, p := range f.Panels {
		p.draw(tiles.At(c, i%tiles.Cols, i/tiles.Cols))
	}
}

// writeLine writes at the top of c, as much as fits, and takes that space from c.
func writeLine(c *draw.Canvas, letters text.Style, line string) {
	line = format.Clip(line, 200)
	for length := len([]rune(line)); length > 2 && letters.Width(line) > c.Size().X; length-- {
		line = format.Clip(line, length-1)
	}
	c.FillText(letters, vg.Point{X: c.Min.X, Y: c.Max.Y}, line)
	c.Max.Y -= 1.3 * letters.Font.Size
}

// drawLegend gives the legend a strip of its own. That of gonum/plot is a column
// that is drawn over the data.
func (f Figure) drawLegend(c *draw.Canvas) {
	const sample, gap, lineHeight = 30, 22, 24
	letters := lettering(17, ink)
	letters.YAlign = middleOfSmallLetter

	at := vg.Point{X: c.Min.X, Y: c.Max.Y - 16}
	for _, s := range f.styles() {
		label := format.ClipMiddle(s.Label, 48)
		width := sample + 6 + letters.Width(label)
		if at.X+width > c.Max.X {
			at = vg.Point{X: c.Min.X, Y: at.Y - lineHeight}
		}
		c.StrokeLine2(s.line(), at.X, at.Y, at.X+sample, at.Y)
		s.drawMarker(*c, at.Add(vg.Point{X: sample / 2}), false)
		c.FillText(letters, at.Add(vg.Point{X: sample + 6, Y: -1.5}), label)
		at.X += width + gap
	}
	c.Max.Y = at.Y - lineHeight
}

func (f Figure) styles() []Style {
	if f.Legend != nil {
		return f.Legend
	}
	var styles []Style
	for _, p := range f.Panels {
		for _, curve := range p.Curves {
			if curve.Label != "" && !slices.Contains(styles, curve.Style) {
				styles = append(styles, curve.Style)
			}
		}
	}
	return styles
}
