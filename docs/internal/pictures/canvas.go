package main

import (
	"fmt"
	"html"
	"strconv"
	"strings"
)

type colour string

// The fills differ in lightness too, so they can be told apart in grey.
const (
	white  colour = "#fff"
	grey   colour = "#e8e8e8"
	blue   colour = "#c7e6f8"
	yellow colour = "#fbe3b0"
	green  colour = "#a8dcc3"
	orange colour = "#e8833a"
	navy   colour = "#0072b2"
)

const width = 800

// A canvas is an SVG picture. Its y axis points down.
type canvas struct{ body strings.Builder }

func newCanvas(title string, height int) *canvas {
	c := &canvas{}
	c.add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="sans-serif" `+
		`font-size="16" text-anchor="middle" fill="#222">`, width, height)
	c.add(`<title>%s</title>`, html.EscapeString(title))
	c.add(`<rect width="%d" height="%d" fill="#fff"/>`, width, height)
	return c
}

func (c *canvas) svg() string { return c.body.String() + "</svg>\n" }

func (c *canvas) add(element string, args ...any) { fmt.Fprintf(&c.body, element+"\n", args...) }

// text writes a line whose middle is at (x, y).
func (c *canvas) text(x, y int, text string) { c.styled(x, y, "", text) }

// label writes a line that begins at (x, y).
func (c *canvas) label(x, y int, text string) { c.styled(x, y, ` text-anchor="start"`, text) }

func (c *canvas) heading(x, y int, text string) {
	c.styled(x, y, ` text-anchor="start" font-weight="bold"`, text)
}

func (c *canvas) styled(x, y int, attributes, text string) {
	if text != "" {
		c.add(`<text x="%d" y="%d"%s>%s</text>`, x, y+5, attributes, html.EscapeString(text))
	}
}

func (c *canvas) line(x1, y1, x2, y2 int) {
	c.add(`<path d="M%d %dL%d %d" stroke="#888"/>`, x1, y1, x2, y2)
}

// A box is a rectangle, given by its top left corner and its size.
type box struct{ x, y, w, h int }

// at returns the box in row i and column j of a grid whose first box is b.
func (b box) at(i, j int) box { return box{b.x + j*b.w, b.y + i*b.h, b.w, b.h} }

func (b box) middle() (x, y int) { return b.x + b.w/2, b.y + b.h/2 }

func (c *canvas) cell(b box, fill colour, text string) {
	c.add(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s" stroke="#888"/>`, b.x, b.y, b.w, b.h, fill)
	x, y := b.middle()
	c.text(x, y, text)
}

// row draws numbers side by side, from the box first on.
func (c *canvas) row(first box, fill colour, values []float64) {
	for j, value := range values {
		c.cell(first.at(0, j), fill, number(value))
	}
}

// outline draws a heavy line around so many rows and columns of a grid.
func (c *canvas) outline(first box, rows, columns int) {
	c.add(`<rect x="%d" y="%d" width="%d" height="%d" fill="none" stroke="#222" stroke-width="2.5"/>`,
		first.x, first.y, columns*first.w, rows*first.h)
}

// key explains a colour.
func (c *canvas) key(x, y int, fill colour, meaning string) {
	c.cell(box{x, y - 8, 16, 16}, fill, "")
	c.label(x+24, y, meaning)
}

// number writes a value with at most three decimals, and a real minus sign.
func number(value float64) string {
	text := strings.TrimSuffix(strings.TrimRight(strconv.FormatFloat(value, 'f', 3, 64), "0"), ".")
	if text == "-0" {
		return "0"
	}
	return strings.Replace(text, "-", "−", 1)
}
