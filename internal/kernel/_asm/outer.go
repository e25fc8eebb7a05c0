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
		rows, vectorsPerStep := outerShape(m)
		t := outerTile{registerFile: &registerFile{machine: m}}
		for range rows {
			t.sums = append(t.sums, t.take(width*vectorsPerStep))
		}
		t.rowOfB = t.take(width * vectorsPerStep)
		t.entryOfA = t.take(1)[0]

		t.clearSums()
		t.multiply()
		t.addToC()
	})
}

type outerTile struct {
	*registerFile
	sums     [][]vector // There is a row of these for each row of the tile.
	rowOfB   []vector
	entryOfA vector
}

func (t outerTile) clearSums() {
	t.comment("Start from zero, and fetch C for the end.")
	c, cRow := t.start("c"), t.bytes("cRow")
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
	// Four pointers and an offset for each four rows need fewer registers than a
	// pointer for each row.
	const group = 4
	a, aRow := []pointer{t.start("a")}, t.bytes("aRow")
	for i := 1; i < group; i++ {
		a = append(a, t.newPointer())
		t.offset(a[i], a[i-1], aRow)
	}
	offsets := []pointer{t.newPointer()}
	t.clear(offsets[0])
	for g := 1; g < len(t.sums)/group; g++ {
		offsets = append(offsets, t.newPointer())
		t.set(offsets[g], offsets[g-1])
		for range group {
			t.offset(offsets[g], offsets[g], aRow)
		}
	}

	aStep, b, bStep := t.bytes("aStep"), t.start("b"), t.bytes("bStep")
	t.while(offsets[0], t.bytes("aEnd"), func() {
		for v, register := range t.rowOfB {
			t.load(register, t.at(b, v))
		}
		for i, row := range t.sums {
			t.broadcast(t.entryOfA, memory{base: a[i%group]}.indexedBy(offsets[i/group]))
			for v, sum := range row {
				t.addProduct(sum, t.entryOfA, t.rowOfB[v])
			}
		}
		t.offset(b, b, bStep)
		for _, offset := range offsets {
			t.offset(offset, offset, aStep)
		}
	})
}

func (t outerTile) addToC() {
	t.comment("C += alpha * sums")
	alpha := t.entryOfA
	t.number(alpha, "alpha")
	c, cRow := t.start("c"), t.bytes("cRow")
	for _, row := range t.sums {
		for v, sum := range row {
			t.mulThenAdd(sum, alpha, t.at(c, v))
			t.store(t.at(c, v), sum)
		}
		t.offset(c, c, cRow)
	}
}
