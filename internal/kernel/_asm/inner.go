package main

import "fmt"

const innerSignature = "func(c []float64, cRow int, a []float64, aRow, depth int, " +
	"b []float64, bRow, columns int, ahead []float64, aheadStep int)"

// innerRow emits a loop that moves an inner tile along some rows of C. The tile keeps
// a dot product in each register: that of one row of A with one row of B. Unlike an
// outer tile it needs no transposed copy of B, but it must add up its lanes at the end.
func innerRow(m machine, rows int) {
	m.function(fmt.Sprint("innerRow", rows), innerSignature, "is an [innerRowRoutine].", func() {
		f := &registerFile{machine: m}
		columns := 4 // This matches package kernel.
		if m.registers() > 16 {
			columns = 8
		}
		var sums [][]vector
		for range rows {
			sums = append(sums, f.take(columns))
		}
		ofA, ofB := f.take(rows), f.take(1)[0]

		column, nextB := m.newPointer(), m.start("b")
		m.clear(column)
		fetch := startPrefetching(m)
		m.while(column, m.bytes("columns"), func() {
			m.comment("sums += (a vector of each row of A) * (a vector of each row of B), for each step")
			for _, row := range sums {
				for _, sum := range row {
					m.zero(sum)
				}
			}
			a := m.start("a")
			b := newRowPointers(m, nextB, m.bytes("bRow"), columns)
			aRow := m.bytes("aRow")
			m.while(b.offsets[0], m.bytes("depth"), func() {
				m.load(ofA[0], memory{base: a})
				m.load(ofA[1], memory{base: a}.indexedBy(aRow))
				if rows > 2 {
					third := m.newPointer()
					m.offset(third, a, aRow)
					m.load(ofA[2], memory{base: third}.indexedBy(aRow))
				}
				for j := range columns {
					m.load(ofB, b.at(j))
					for i, row := range sums {
						m.addProduct(row[j], ofA[i], ofB)
					}
				}
				fetch()
				for _, p := range append([]pointer{a}, b.offsets...) {
					m.advance(p, 8*m.lanes())
				}
			})

			m.comment("C += the total of each sum's lanes")
			c, cRow := m.start("c"), m.bytes("cRow")
			m.offset(c, c, column)
			for _, row := range sums {
				for v := range columns / m.lanes() {
					totals := sumEach(m, row[v*m.lanes():][:m.lanes()], ofA[0], ofA[1])
					m.add(totals, totals, f.at(c, v))
					m.store(f.at(c, v), totals)
				}
				m.offset(c, c, cRow)
			}
			bRow := m.bytes("bRow")
			for range columns {
				m.offset(nextB, nextB, bRow)
			}
			m.advance(column, 8*columns)
		})
	})
}

// sumEach takes as many vectors as there are lanes, and returns one whose i-th lane
// is the total of the i-th. Each stage halves the number of vectors.
func sumEach(m machine, vectors []vector, even, odd vector) vector {
	for shuffle := m.zip; len(vectors) > 1; shuffle = m.unzipPairs {
		var halved []vector
		for i := 0; i < len(vectors); i += 2 {
			shuffle(even, odd, vectors[i], vectors[i+1])
			m.add(vectors[i], even, odd)
			halved = append(halved, vectors[i])
		}
		vectors = halved
	}
	return vectors[0]
}
