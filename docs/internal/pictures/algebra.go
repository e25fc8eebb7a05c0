package main

import (
	"fmt"
	"strings"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

// This is the example that chapters 1 to 3 share.
var (
	exampleX = mat.NewDense(3, 3, []float64{1, 1, 2, 1, 3, 1, 1, 2, 4})
	exampleW = []float64{-1, 0.5, 0.25}
	exampleY = []float64{0, 1, 1}
)

func exampleScore(i int) float64 { return floats.Dot(exampleX.RawRowView(i), exampleW) }

func shapes() *canvas {
	const marked = 1
	c := newCanvas("X times w equals z, with the second sample marked", 290)
	x, w, z := box{130, 70, 62, 50}, box{400, 70, 62, 50}, box{650, 70, 62, 50}
	c.text(223, 25, "X: n × (m+1)")
	c.text(431, 25, "w: m+1")
	c.text(681, 25, "z: n")
	c.text(161, 56, "ones")
	c.text(254, 56, "features")
	c.label(470, 95, "intercept")
	c.text(358, 145, "×")
	c.text(605, 145, "=")

	var terms []string
	for i := range exampleY {
		fill := white
		if i == marked {
			fill = blue
		}
		c.text(75, 95+i*x.h, fmt.Sprint("sample ", i+1))
		c.row(x.at(i, 0), fill, exampleX.RawRowView(i))
		c.cell(w.at(i, 0), yellow, number(exampleW[i]))
		c.cell(z.at(i, 0), fill, number(exampleScore(i)))
		terms = append(terms, fmt.Sprintf("%s × %s", number(exampleX.At(marked, i)), number(exampleW[i])))
	}
	c.text(400, 255, fmt.Sprintf("z₂ = (%s) = %s", strings.Join(terms, ") + ("), number(exampleScore(marked))))
	return c
}

func scaledRows() *canvas {
	c := newCanvas("Each row of X times its residual, and their sum, which is Xᵀr", 390)
	fills := []colour{blue, yellow, green}
	r, x, scaled := box{60, 50, 76, 36}, box{190, 50, 60, 36}, box{440, 50, 76, 36}
	c.text(98, 28, "r")
	c.text(280, 28, "the rows of X")
	c.text(554, 28, "the scaled rows")

	xT, column, result := box{190, 255, 60, 36}, box{420, 255, 76, 36}, box{554, 255, 76, 36}
	c.heading(20, 309, "The same, as Xᵀr:")
	c.text(395, 309, "×")
	c.text(525, 309, "=")

	sum := make([]float64, len(exampleW))
	for i, y := range exampleY {
		row := exampleX.RawRowView(i)
		residual := vecgrad.Logistic.Predict(exampleScore(i)) - y
		share := floats.ScaleTo(make([]float64, len(row)), residual, row)
		floats.Add(sum, share)

		c.cell(r.at(i, 0), fills[i], number(residual))
		c.text(163, 68+i*r.h, "×")
		c.row(x.at(i, 0), fills[i], row)
		c.text(405, 68+i*r.h, "=")
		c.row(scaled.at(i, 0), fills[i], share)

		c.cell(column.at(i, 0), fills[i], number(residual))
		for j, value := range row {
			c.cell(xT.at(j, i), fills[i], number(value))
		}
	}
	total := box{440, 172, 76, 36}
	c.text(380, 190, "their sum")
	c.row(total, white, sum)
	c.outline(total, 1, len(sum))
	for j, value := range sum {
		c.cell(result.at(j, 0), white, number(value))
	}
	c.outline(result, len(sum), 1)
	return c
}
