package main

// read emits a sum that reads every byte and does as little else as possible.
func read(m machine) {
	const readStreams = 8
	const doc = "returns the sum of eight runs of whole lines: x, and x moved on by each multiple of stride."
	m.function("read", "func(x []float64, stride int) float64", doc, func() {
		f := &registerFile{machine: m}
		sums := f.take(8) // With eight accumulators, no addition waits for the one before.
		for _, sum := range sums {
			m.broadcast(sum, constant{"zero", 0})
		}
		x := startStreams(m, "x", "stride", readStreams)
		perLine := f.vectorsPerLine()
		m.while(x[0], m.end("x"), func() {
			for s, p := range x {
				for v := range perLine {
					sum := sums[(s*perLine+v)%len(sums)]
					m.add(sum, sum, f.at(p, v))
				}
				m.advance(p, lineBytes)
			}
		})
		for _, sum := range sums[1:] {
			m.add(sums[0], sums[0], sum)
		}
		m.sumLanes(sums[0], sums[1])
		m.result(sums[0])
	})
}
