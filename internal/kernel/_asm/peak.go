package main

// peak emits multiply-adds that touch no memory and hardly wait for each other.
func peak(m machine) {
	const doc = "does 192 multiply-adds in each round, and returns how many it did."
	m.function("peak", "func(rounds int) float64", doc, func() {
		const perRound = 192
		f := &registerFile{machine: m}
		sums := f.take(m.registers() / 12 * 12)
		one := f.take(1)[0]
		m.broadcast(one, constant{"one", 1})
		for _, sum := range sums {
			m.zero(sum)
		}
		round := m.newPointer()
		m.clear(round)
		m.while(round, m.bytes("rounds"), func() {
			for i := range perRound / m.lanes() {
				m.addProduct(sums[i%len(sums)], one, one)
			}
			m.advance(round, 8)
		})
		for _, sum := range sums[1:] {
			m.add(sums[0], sums[0], sum)
		}
		m.sumLanes(sums[0], one)
		m.result(sums[0])
	})
}
