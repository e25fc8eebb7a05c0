package kernel

import "example.com/vecgrad"

// Pack copies p's data into panels. It panics if set is not [Available].
func Pack(p *vecgrad.Problem, set InstructionSet) Panels {
	return pack(p, set, chooseLayout(p.X().Dims()))
}

func pack(p *vecgrad.Problem, set InstructionSet, l layout) Panels {
	routines := set.code().tall
	if l.wide {
		routines = set.code().wide
	}
	n := len(p.Y())
	source := p.X().RawMatrix().Data
	panels := ceilDiv(n, l.panelRows())
	stride := streamStride(panels * l.stripLength())
	x := Allocate(streams * stride)
	y := Allocate(panels * l.panelRows())

	copy(y, p.Y())
	length := l.stripLength()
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
	return Panels{layout: l, run: routines.forModel(p.Model()), x: x, stride: stride, y: y, rows: n}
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
