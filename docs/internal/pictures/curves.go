package main

import (
	"fmt"
	"math"
	"strings"

	"example.com/vecgrad"
)

// A graph is a box in which a function is drawn.
type graph struct {
	*canvas
	box
	left, right, bottom, top float64
}

func (g graph) point(x, y float64) (int, int) {
	return int(math.Round(g.across(x))), int(math.Round(g.down(y)))
}

func (g graph) across(x float64) float64 {
	return float64(g.x) + float64(g.w)*(x-g.left)/(g.right-g.left)
}
func (g graph) down(y float64) float64 { return float64(g.y) + float64(g.h)*(g.top-y)/(g.top-g.bottom) }

// axes draws a faint line at each of the levels, and marks the places along the bottom.
func (g graph) axes(places, levels []float64) {
	for _, level := range levels {
		_, y := g.point(0, level)
		g.add(`<path d="M%d %dh%d" stroke="#ddd"/>`, g.x, y, g.w)
		g.styled(g.x-8, y, ` text-anchor="end"`, number(level))
	}
	for _, place := range places {
		x, _ := g.point(place, 0)
		g.line(x, g.y+g.h, x, g.y+g.h+6)
		g.text(x, g.y+g.h+18, number(place))
	}
}

// curve draws f, and lifts the pen where f jumps.
func (g graph) curve(f func(float64) float64) {
	const steps, jump = 200, 15
	var path strings.Builder
	lastY := math.Inf(1)
	for i := range steps + 1 {
		place := g.left + (g.right-g.left)*float64(i)/steps
		x, y := g.across(place), g.down(f(place))
		command := "L"
		if math.Abs(y-lastY) > jump {
			command = "M"
		}
		fmt.Fprintf(&path, "%s%.1f %.1f", command, x, y)
		lastY = y
	}
	g.add(`<path d="%s" fill="none" stroke="%s" stroke-width="3"/>`, path.String(), navy)
}

func sigmoid() *canvas {
	c := newCanvas("The sigmoid rises from 0 to 1, and is one half at 0", 300)
	g := graph{c, box{110, 30, 600, 210}, -6, 6, 0, 1}
	g.axes([]float64{-6, -4, -2, 0, 2, 4, 6}, []float64{0, 0.5, 1})
	g.curve(vecgrad.Logistic.Predict)
	c.text(410, 283, "the score z")
	c.label(130, 55, "the probability h = σ(z)")
	for _, z := range []float64{-4, 0, 1, 4} {
		h := vecgrad.Logistic.Predict(z)
		x, y := g.point(z, h)
		c.add(`<circle cx="%d" cy="%d" r="5" fill="%s"/>`, x, y, orange)
		if z < 0 {
			x, y = x-90, y-40
		}
		c.label(x+8, y+16, fmt.Sprintf("σ(%s) = %s", number(z), number(h)))
	}
	return c
}

func reduction() *canvas {
	c := newCanvas("As z grows, k falls in whole steps and t stays near 0", 350)
	k := func(z float64) float64 { return math.Round(-z / math.Ln2) }
	places := []float64{-2, -1, 0, 1, 2}

	c.heading(110, 18, "k, the whole number nearest to −z / ln 2")
	upper := graph{c, box{110, 40, 600, 120}, -2.4, 2.4, -3, 3}
	upper.axes(nil, []float64{-3, 0, 3})
	upper.curve(k)

	c.heading(110, 190, "t = z + k·ln 2, what is left over")
	lower := graph{c, box{110, 212, 600, 80}, -2.4, 2.4, -math.Ln2 / 2, math.Ln2 / 2}
	lower.axes(places, []float64{lower.bottom, 0, lower.top})
	lower.curve(func(z float64) float64 { return z + k(z)*math.Ln2 })
	c.text(410, 333, "the score z")
	return c
}
