package kernel

import "example.com/vecgrad"

// Pack copies p's data into panels. It panics if set is not [Available].
func Pack(p *vecgrad.Problem, set InstructionSet) Panels {
	n, columns := p.X().Dims()
	return pack(p, set, chooseLayout(n, columns, p.Model(), set))
}

func pack(p *vecgrad.Problem, set InstructionSet, l layout) Panels {
	panels := newPanels(p, l)
	source, length := p.X().RawMatrix().Data, l.stripLength()
	stride := streamStride(panels.count() * length)
	x := Allocate(streams * stride)

	rows := make([]float64, l.stripRows()*l.columns)
	for i := 0; len(source) > 0; i++ {
		strip := x[i%streams*stride+i/streams*length:][:length]
		if l.wide {
			copy(strip, source[:l.columns])
			source = source[l.columns:]
			continue
		}
		// Reading memory in order is fastest, so copy the rows before transposing them.
		fetched := copy(rows, source)
		clear(rows[fetched:])
		transpose(strip, rows, l.columns)
		source = source[fetched:]
	}
	routines := set.code().tall
	if l.wide {
		routines = set.code().wide
	}
	panels.run, panels.x, panels.stride = routines.forModel(p.Model()), x, stride
	return panels
}

// streamStride returns how far apart to put streams of the given length. Because of
// cache associativity, the L1 cache has room for only a few lines that are a
// multiple of 4 KiB apart. So the stride must not be such a multiple.
func streamStride(length int) int {
	const page = 4096 / 8
	if length < page {
		return length
	}
	return ceilDiv(length, page)*page + 9*lineLength
}

// transpose fills a tall strip from eight rows of the given length, without their leading ones.
func transpose(strip, rows []float64, length int) {
	for j := 1; j < length; j++ {
		line := (*[lineLength]float64)(strip[(j-1)*lineLength:])
		column := rows[j:]
		line[0], line[1], line[2], line[3] = column[0], column[length], column[2*length], column[3*length]
		line[4], line[5], line[6], line[7] = column[4*length], column[5*length], column[6*length], column[7*length]
	}
}
