package main

import (
	"fmt"
	"slices"
	"strings"
)

// A cache line of 64 bytes holds this many float64s.
const lineLength = 8

// cacheLines shows what two walks through a row-major matrix fetch.
func cacheLines() *canvas {
	const rows, columns, reads = 8, 16, 8
	c := newCanvas("Eight reads along a row fetch one cache line, and eight down a column fetch eight", 330)
	for panel, walk := range []struct {
		title string
		step  int
	}{{"8 reads along a row", 1}, {"8 reads down a column", columns}} {
		first := box{24 + panel*400, 45, 22, 26}
		isRead, isFetched := map[int]bool{}, map[int]bool{}
		for i := range reads {
			isRead[i*walk.step] = true
			isFetched[i*walk.step/lineLength] = true
		}
		for place := range rows * columns {
			fill := white
			if isRead[place] {
				fill = orange
			} else if isFetched[place/lineLength] {
				fill = yellow
			}
			c.cell(first.at(place/columns, place%columns), fill, "")
		}
		for place := 0; place < rows*columns; place += lineLength {
			c.outline(first.at(place/columns, place%columns), 1, lineLength)
		}
		c.heading(first.x, 22, walk.title)
		c.label(first.x, 273, fmt.Sprintf("Cache lines fetched: %d", len(isFetched)))
	}
	c.key(24, 308, orange, "read")
	c.key(130, 308, yellow, "fetched with it, and not used")
	c.outline(box{424, 300, 40, 16}, 1, 1)
	c.label(472, 308, "one cache line")
	return c
}

// readOrder returns the rows in the order of reading: each block once for z, and once for the sum.
func readOrder(rows, blockRows int) (order []int) {
	for first := 0; first < rows; first += blockRows {
		for read := range 2 * blockRows {
			order = append(order, first+read%blockRows)
		}
	}
	return order
}

// simulate returns the rows that a cache holds before each read, and after the
// last. When it is full, it drops the row that has gone unused the longest.
func simulate(order []int, room int) [][]int {
	held := [][]int{nil}
	for i, row := range order {
		others := slices.DeleteFunc(slices.Clone(held[i]), func(other int) bool { return other == row })
		held = append(held, append(others[max(len(others)-room+1, 0):], row))
	}
	return held
}

// walks shows the reads of rungs 2 to 4 against time. Its animation adds a moving
// marker, and the cache's contents. Without that, the picture is still complete.
func walks() *canvas {
	const rows, room, panelHeight = 12, 4, 190
	c := newCanvas("Partial and blocked fetch each row of X once, and matrix fetches it twice", 3*panelHeight+50)
	for panel, rung := range []struct {
		name      string
		blockRows int
	}{{"partial: one row at a time", 1}, {"matrix: all the rows, twice", rows}, {"blocked: 3 rows at a time", 3}} {
		top := 48 + panel*panelHeight
		grid, x := box{150, top, 26, 12}, box{50, top, 70, 12}
		order := readOrder(rows, rung.blockRows)
		held := simulate(order, room)

		misses := 0
		for now, row := range order {
			for _, cached := range held[now+1] {
				trail := grid.at(cached, now)
				c.add(`<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`, trail.x, trail.y, grid.w, grid.h, blue)
			}
			fill := navy
			if !slices.Contains(held[now], row) {
				fill = orange
				misses++
			}
			c.cell(grid.at(row, now), fill, "")
		}
		c.add(`<rect x="%d" y="%d" width="%d" height="%d" fill="none" stroke="#888"/>`,
			grid.x, top, len(order)*grid.w, rows*grid.h)
		c.heading(grid.x, top-16, rung.name)
		c.styled(grid.at(0, len(order)).x, top-16, ` text-anchor="end"`,
			fmt.Sprintf("%d of %d reads come from memory", misses, len(order)))
		c.text(85, top-16, "X")

		for row := range rows {
			c.animated(x.at(row, 0), `stroke="#888"`, "fill", len(order), func(now int) any {
				if slices.Contains(held[now+1], row) {
					return blue
				}
				return white
			})
		}
		marker := box{0, top, grid.w, rows * grid.h}
		c.animated(marker, `fill="none" stroke="#222" stroke-width="2"`, "x", len(order), func(now int) any {
			return grid.at(0, now).x
		})
	}
	bottom := 3*panelHeight + 28
	c.label(50, bottom, "time →")
	c.key(150, bottom, orange, "read from memory")
	c.key(340, bottom, navy, "read from the cache")
	c.key(545, bottom, blue, fmt.Sprintf("in the cache (%d rows fit)", room))
	return c
}

// animated draws a box with one attribute that changes in every frame. A viewer
// that does not animate shows the last frame.
func (c *canvas) animated(b box, style, attribute string, frames int, value func(frame int) any) {
	var values []string
	for frame := range frames {
		values = append(values, fmt.Sprint(value(frame)))
	}
	c.add(`<g transform="translate(%d %d)"><rect width="%d" height="%d" %s %s="%s">`,
		b.x, b.y, b.w, b.h, style, attribute, values[frames-1])
	c.add(`<animate attributeName="%s" values="%s" calcMode="discrete" dur="%ds" repeatCount="indefinite"/></rect></g>`,
		attribute, strings.Join(values, ";"), frames/2)
}

func falseSharing() *canvas {
	c := newCanvas("Two sums in one cache line, and two sums in lines of their own", 250)
	for panel, layout := range []struct {
		title, result string
		gap           int
	}{
		{"Neighbours", "Both cores write to the first line, so it moves back and forth between them.", 1},
		{"Apart", "Each core keeps a line to itself.", lineLength},
	} {
		first := box{16, 42 + panel*120, 48, 36}
		for place := range 2 * lineLength {
			c.cell(first.at(0, place), white, "")
		}
		for core, fill := range []colour{blue, yellow} {
			c.cell(first.at(0, core*layout.gap), fill, fmt.Sprint("sum", core))
		}
		c.outline(first, 1, lineLength)
		c.outline(first.at(0, lineLength), 1, lineLength)
		c.heading(first.x, first.y-20, layout.title)
		c.label(first.x, first.y+56, layout.result)
	}
	return c
}
