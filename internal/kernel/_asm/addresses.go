package main

// rowPointers addresses the same place in several rows of a matrix. Four pointers and
// an offset for each four rows need fewer registers than a pointer for each row.
type rowPointers struct{ starts, offsets []pointer }

const rowsPerOffset = 4

// newRowPointers starts at the beginning of the rows. It keeps first, and does not change it.
func newRowPointers(m machine, first, stride pointer, rows int) rowPointers {
	r := rowPointers{starts: []pointer{first}}
	for i := 1; i < min(rowsPerOffset, rows); i++ {
		r.starts = append(r.starts, m.newPointer())
		m.offset(r.starts[i], r.starts[i-1], stride)
	}
	r.offsets = []pointer{m.newPointer()}
	m.clear(r.offsets[0])
	for g := 1; g < rows/rowsPerOffset; g++ {
		r.offsets = append(r.offsets, m.newPointer())
		m.set(r.offsets[g], r.offsets[g-1])
		for range rowsPerOffset {
			m.offset(r.offsets[g], r.offsets[g], stride)
		}
	}
	return r
}

func (r rowPointers) at(row int) memory {
	return memory{base: r.starts[row%rowsPerOffset]}.indexedBy(r.offsets[row/rowsPerOffset])
}

// startPrefetching returns a function that emits one step of a walk through the
// parameter ahead, which is data that the caller will need next.
func startPrefetching(m machine) (step func()) {
	ahead, aheadStep := m.start("ahead"), m.bytes("aheadStep")
	return func() {
		m.prefetch(memory{base: ahead})
		m.offset(ahead, ahead, aheadStep)
	}
}
