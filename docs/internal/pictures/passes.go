package main

import "fmt"

// passes shows how a race spends its time. It is a sketch: a real one has more of everything.
func passes() *canvas {
	c := newCanvas("A run is passes, a pass visits every size, and a visit is rounds of turns", 400)
	zoom := func(from box, toY int) {
		c.line(from.x, from.y+from.h, 20, toY)
		c.line(from.x+from.w, from.y+from.h, 780, toY)
	}
	parts := func(y int, names ...string) {
		first := box{20, y, 760 / len(names), 36}
		for i, name := range names {
			c.cell(first.at(0, i), grey, name)
		}
		c.outline(first.at(0, 1), 1, 1)
		zoom(first.at(0, 1), y+90)
	}
	c.heading(20, 18, "A run")
	parts(34, "pass 1", "pass 2", "pass 3", "…", "pass 12")
	parts(124, "visit to n = 10", "visit to n = 100", "visit to n = 1,000", "…")

	contenders, fills := []string{"A", "B", "C"}, []colour{blue, yellow, green}
	c.cell(box{20, 214, 130, 36}, grey, "set up, check")
	c.cell(box{690, 214, 90, 36}, grey, "check")
	turn := box{150, 214, 60, 36}
	for round := range 3 {
		for i := range contenders {
			who := (round + i) % len(contenders)
			c.cell(turn.at(0, round*len(contenders)+i), fills[who], contenders[who])
		}
	}
	for round := range 3 {
		first := turn.at(0, round*len(contenders))
		c.outline(first, 1, len(contenders))
		c.text(first.x+90, 268, fmt.Sprint("round ", round+1))
	}
	c.label(20, 316, "In a round, each contender has a turn, in which it times a few batches of calls.")
	c.label(20, 342, "Its fastest batch at one size in one pass is one sample.")
	c.label(20, 368, "So twelve passes give twelve samples, each from another moment and other buffers.")
	return c
}
