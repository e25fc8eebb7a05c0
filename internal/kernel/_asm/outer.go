package main

import "fmt"

// An outer tile comes in this many widths, so that little is wasted at the right
// edge of a matrix.
const outerWidths = 3

// outerShape returns the rows of an outer tile, and how many vectors each step of
// width adds. The widest tile nearly fills the registers. These match package kernel.
func outerShape(m machine) (rows, vectorsPerStep int) {
	switch m.lanes() {
	case 2:
		return 4, 2
	case 4:
		return 4, 1
	}
	return 8, 1
}

const outerSignature = "func(c []float64, cRow int, a []float64, aRow, aStep, aEnd int, " +
	"b []float64, bStep int, alpha float64)"

// outer emits a tile that keeps a block of C in registers. Each step adds to it
// the outer product of a column of A and a row of B.
func outer(m machine, width int) {
	m.function(fmt.Sprint("outer", width), outerSignature, "is an [outerRoutine].", func() {
		rows, _ := outerShape(m)
		t := newOuterTile(m, rows, width)
		t.run()
	})
}

const outerRowSignature = "func(c []float64, cRow int, a []float64, aRow, aStep, aEnd int, " +
	"b []float64, bStep int, alpha float64, columns int, ahead []float64, aheadStep int)"

// outerRow emits a loop that moves an outer tile along some rows of C. With each step
// of the tile, it also fetches a little of the data that the caller will need next.
func outerRow(m machine, rows, width int) {
	m.function(fmt.Sprintf("outerRow%dx%d", rows, width), outerRowSignature, "is an [outerRowRoutine].", func() {
		t := newOuterTile(m, rows, width)
		column := m.newPointer()
		m.clear(column)
		t.corner = func(matrix string) pointer {
			p := m.start(matrix)
			m.offset(p, p, column)
			return p
		}
		t.eachStep = startPrefetching(m)
		m.while(column, m.bytes("columns"), func() {
			t.run()
			m.advance(column, 8*m.lanes()*len(t.rowOfB))
		})
	})
}

type outerTile struct {
	*registerFile
	sums     [][]vector // There is a row of these for each row of the tile.
	rowOfB   []vector
	entryOfA vector

	corner   func(matrix string) pointer // corner returns where the tile begins in B or C.
	eachStep func()
}

func newOuterTile(m machine, rows, width int) outerTile {
	_, vectorsPerStep := outerShape(m)
	t := outerTile{registerFile: &registerFile{machine: m}, corner: m.start, eachStep: func() {}}
	for range rows {
		t.sums = append(t.sums, t.take(width*vectorsPerStep))
	}
	t.rowOfB = t.take(width * vectorsPerStep)
	t.entryOfA = t.take(1)[0]
	return t
}

func (t outerTile) run() {
	t.clearSums()
	t.multiply()
	t.addToC()
}

func (t outerTile) clearSums() {
	t.comment("Start from zero, and fetch C for the end.")
	c, cRow := t.corner("c"), t.bytes("cRow")
	for _, row := range t.sums {
		for v, sum := range row {
			t.zero(sum)
			if v%t.vectorsPerLine() == 0 {
				t.prefetch(t.at(c, v))
			}
		}
		t.offset(c, c, cRow)
	}
}

func (t outerTile) multiply() {
	t.comment("sums += (a column of A) * (a row of B), for each step")
	a := newRowPointers(t, t.start("a"), t.bytes("aRow"), len(t.sums))
	aStep, b, bStep := t.bytes("aStep"), t.corner("b"), t.bytes("bStep")
	t.while(a.offsets[0], t.bytes("aEnd"), func() {
		for v, register := range t.rowOfB {
			t.load(register, t.at(b, v))
		}
		for i, row := range t.sums {
			t.broadcast(t.entryOfA, a.at(i))
			for v, sum := range row {
				t.addProduct(sum, t.entryOfA, t.rowOfB[v])
			}
		}
		t.eachStep()
		t.offset(b, b, bStep)
		for _, offset := range a.offsets {
			t.offset(offset, offset, aStep)
		}
	})
}

func (t outerTile) addToC() {
	t.comment("C += alpha * sums")
	alpha := t.entryOfA
	t.number(alpha, "alpha")
	c, cRow := t.corner("c"), t.bytes("cRow")
	for _, row := range t.sums {
		for v, sum := range row {
			t.mulThenAdd(sum, alpha, t.at(c, v))
			t.store(t.at(c, v), sum)
		}
		t.offset(c, c, cRow)
	}
}
