package starters

import (
	"image"
	"math"

	"gonum.org/v1/gonum/mat"
)

// Plate lets heat spread over a metal plate. Each entry of start is the temperature
// of one cell, and dst gets the temperatures after the given number of steps.
//
// Your turn: this is the capstone, and docs/course/capstone.md takes you through it.
// Do not guess where the time goes. Profile it first.
func Plate(dst, start *mat.Dense, steps int) {
	n, m := start.Dims()
	dst.Copy(start)
	for range steps {
		before := mat.DenseCopyOf(dst)
		for j := range m {
			for i := range n {
				flow := 0.0
				for _, cell := range plateNeighbours(i, j, n, m) {
					flow += before.At(cell.Y, cell.X) - before.At(i, j)
				}
				dst.Set(i, j, before.At(i, j)+plateConductivity(i, j, n, m)*flow)
			}
		}
	}
}

// plateNeighbours returns the cells that touch cell (i, j). No heat leaves by the edges.
func plateNeighbours(i, j, n, m int) []image.Point {
	var cells []image.Point
	for _, cell := range []image.Point{{j, i - 1}, {j, i + 1}, {j - 1, i}, {j + 1, i}} {
		if cell.In(image.Rect(0, 0, m, n)) {
			cells = append(cells, cell)
		}
	}
	return cells
}

// plateConductivity returns how readily cell (i, j) takes heat. The middle takes it best.
func plateConductivity(i, j, n, m int) float64 {
	fromMiddle := math.Hypot(float64(i)/float64(n)-0.5, float64(j)/float64(m)-0.5)
	return 0.2 * math.Exp(-fromMiddle)
}
