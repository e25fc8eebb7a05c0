package main

import "slices"

// prefetchBytes is far enough ahead for memory to answer in time, and near enough
// that what it sends does not push the panel out of the L1 cache.
const prefetchBytes = 2048

// tall emits the kernel for strips of eight rows, with a line for each column.
func tall(m machine, model model, source source) {
	emitRoutine(m, "tall", model, source, func(fetchCodes func()) {
		k := newKernel(&registerFile{machine: m}, model, fetchCodes)
		strip := m.bytes("strip")
		stripEnd := m.newPointer()
		m.while(k.y, m.end("y"), func() {
			m.offset(stripEnd, k.x[0], strip)
			k.tallScores(stripEnd)
			k.tallResiduals()
			for _, x := range k.x {
				m.rewind(x, strip)
			}
			k.tallSums(stripEnd, source)
		})
	})
}

func (k kernel) tallScores(stripEnd pointer) {
	k.comment("z = Xw, starting from the intercept")
	w := k.start("w")
	weight := k.scratch[0]
	k.startScores(memory{base: w})
	k.while(k.x[0], stripEnd, func() {
		k.advance(w, 8)
		k.broadcast(weight, memory{base: w})
		for s, line := range k.z {
			for v, z := range line {
				k.addProduct(z, weight, k.at(k.x[s], v))
			}
		}
		k.fetchCodes()
		k.nextLine(k.x...)
	})
}

func (k kernel) tallResiduals() {
	k.comment("r = h(z) - y, in place")
	for v, z := range slices.Concat(k.z[:]...) {
		k.predict(z)
		k.sub(z, z, k.at(k.y, v))
	}
	k.advance(k.y, streams*lineBytes)
}

func (k kernel) tallSums(stripEnd pointer, source source) {
	k.comment("sums += X'r, starting with the column of ones")
	sums := k.start("sums")
	ones := k.start("edge")
	addColumn := func(x func(s, v int) memory) {
		// Each vector of a line has its own dependency chain, so that no addition waits long.
		total := k.scratch[0]
		chains := k.scratch[:k.vectorsPerLine()]
		k.load(total, memory{base: sums})
		for v, chain := range chains {
			for s, r := range k.z {
				if s == 0 && chain != total {
					k.mul(chain, r[v], x(s, v))
				} else {
					k.addProduct(chain, r[v], x(s, v))
				}
			}
		}
		for _, chain := range chains[1:] {
			k.add(total, total, chain)
		}
		k.store(memory{base: sums}, total)
		k.nextLine(sums)
	}
	addColumn(func(s, v int) memory { return k.at(ones, s*k.vectorsPerLine()+v) })
	k.while(k.x[0], stripEnd, func() {
		addColumn(func(s, v int) memory { return k.at(k.x[s], v) })
		// This pass reads only from the cache, so memory is free to prefetch what comes next.
		if source == packed {
			for _, x := range k.x {
				k.prefetch(memory{base: x, offset: prefetchBytes})
			}
		}
		k.fetchCodes()
		k.nextLine(k.x...)
	})
}
