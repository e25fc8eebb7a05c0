package main

import "fmt"

// spread emits the copying of a block into panels of the given width, in steps. It
// reads the block row by row, which is the order of its memory.
func spread(m machine, width int) {
	const signature = "func(dst []float64, panel int, src []float64, srcRow, columns int)"
	m.function(fmt.Sprint("spread", width), signature, "is a [spreadRoutine].", func() {
		f := &registerFile{machine: m}
		_, vectorsPerStep := outerShape(m)
		vectors := f.take(width * vectorsPerStep)
		widthBytes := 8 * m.lanes() * len(vectors)

		dst, panel := m.start("dst"), m.bytes("panel")
		src, srcRow := m.start("src"), m.bytes("srcRow")
		to, from, rowEnd, columns := m.newPointer(), m.newPointer(), m.newPointer(), m.bytes("columns")
		ahead := m.newPointer()
		m.offset(ahead, srcRow, srcRow)

		m.while(src, m.end("src"), func() {
			m.set(to, dst)
			m.set(from, src)
			m.offset(rowEnd, src, columns)
			m.while(from, rowEnd, func() {
				for v, vector := range vectors {
					if v%f.vectorsPerLine() == 0 {
						m.prefetch(f.at(from, v).indexedBy(ahead)) // The CPU cannot foresee the jump to the next rows.
					}
					m.load(vector, f.at(from, v))
					m.store(f.at(to, v), vector)
				}
				m.advance(from, widthBytes)
				m.offset(to, to, panel)
			})
			m.advance(dst, widthBytes)
			m.offset(src, src, srcRow)
		})
	})
}
