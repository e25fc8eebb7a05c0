package main

import "fmt"

// widen emits the turning of codes of so many bytes into float64s, a line for each of
// the four strips at a time.
//
// The float64 2⁵² has a fraction of all zeros, whose last bit is worth 1. Putting a
// code into those bits makes 2⁵² + code, and subtracting 2⁵² − offset leaves code + offset.
func widen(m machine, bytes int) {
	const signature = "func(dst []float64, stride, strip, panels int, codes []byte, skip int, " +
		"bias []float64, ahead []byte, aheadStep int)"
	m.function(fmt.Sprint("widen", bytes), signature, "is a [widenRoutine].", func() {
		f := &registerFile{machine: m}
		biases, line, twoTo52 := f.take(f.vectorsPerLine()), f.take(f.vectorsPerLine()), f.take(1)[0]
		m.broadcast(twoTo52, constant{"twoTo52", 0x1p52})

		fetchCodes := startPrefetching(m)
		dst, codes := startStreams(m, "dst", "stride", streams), m.start("codes")
		biasStart, bias := m.start("bias"), m.newPointer()
		panel, panelStart, at := m.newPointer(), m.newPointer(), m.newPointer()
		m.clear(panel)
		m.clear(panelStart)
		m.while(panel, m.bytes("panels"), func() {
			m.set(bias, m.end("bias"))
			m.offset(at, panelStart, bias)
			m.rewind(at, biasStart)
			m.while(biasStart, bias, func() {
				m.advance(bias, -lineBytes)
				m.advance(at, -lineBytes)
				if bytes < 8 {
					for v, register := range biases {
						m.load(register, f.at(bias, v))
					}
				}
				for s, to := range dst {
					from := memory{base: codes, offset: 8 * bytes * s}
					if bytes < 8 {
						m.loadCodes(line, from, bytes)
					}
					for v, value := range line {
						if bytes < 8 {
							m.or(value, twoTo52)
							m.sub(value, value, biases[v])
						} else {
							m.load(value, memory{base: codes, offset: from.offset + 8*m.lanes()*v})
						}
						m.store(f.at(to, v).indexedBy(at), value)
					}
				}
				fetchCodes()
				m.advance(codes, 8*bytes*streams)
			})
			m.offset(codes, codes, m.bytes("skip"))
			m.offset(panelStart, panelStart, m.bytes("strip"))
			m.advance(panel, 8)
		})
	})
}
