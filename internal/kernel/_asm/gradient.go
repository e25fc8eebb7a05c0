package main

import "slices"

// These constants match package kernel, whose comment describes the two layouts.
const (
	lineBytes = 64
	streams   = 4
)

type model string

const (
	linear   model = "Linear"
	logistic model = "Logistic"
)

// A source is where the kernel's panels come from.
type source string

const (
	packed  source = ""        // The panels are in memory.
	widened source = "Widened" // The panels are in the cache, and the codes of the next ones are in memory.
)

// emitRoutine emits a function for a layout. The body gets a function to call for each
// line of each pass, which prefetches the next codes if there are any.
func emitRoutine(m machine, layout string, model model, source source, body func(fetchCodes func())) {
	const parameters = "sums, w, y, edge, x []float64, stride, strip int"
	name := layout + string(model) + string(source)
	if source == packed {
		m.function(name, "func("+parameters+")", "is a [routine].", func() { body(func() {}) })
		return
	}
	m.function(name, "func("+parameters+", ahead []byte, aheadStep int)", "is a [widenedRoutine].", func() {
		body(startPrefetching(m))
	})
}

// A kernel names the registers that both layouts use.
type kernel struct {
	*registerFile
	predict    func(z vector)
	fetchCodes func()
	scratch    []vector

	z [streams][]vector // z holds a cache line of scores for each strip.
	x []pointer         // x points to the current position in each strip.
	y pointer
}

func newKernel(f *registerFile, model model, fetchCodes func()) kernel {
	k := kernel{
		registerFile: f,
		predict:      func(vector) {},
		fetchCodes:   fetchCodes,
		x:            startStreams(f, "x", "stride", streams),
		y:            f.start("y"),
	}
	for s := range k.z {
		k.z[s] = f.take(f.vectorsPerLine())
	}
	k.scratch = f.take(4)
	if model == logistic {
		k.predict = newSigmoid(f, k.scratch)
	}
	return k
}

// startScores gives every lane of z the same value.
func (k kernel) startScores(value operand) {
	first := k.z[0][0]
	k.broadcast(first, value)
	for _, z := range slices.Concat(k.z[:]...)[1:] {
		k.load(z, first)
	}
}

func (k kernel) nextLine(pointers ...pointer) {
	for _, p := range pointers {
		k.advance(p, lineBytes)
	}
}

// startStreams returns pointers into a slice parameter, each a stride past the last.
func startStreams(m machine, slice, strideName string, count int) []pointer {
	x := []pointer{m.start(slice)}
	stride := m.bytes(strideName)
	for s := 1; s < count; s++ {
		x = append(x, m.newPointer())
		m.offset(x[s], x[s-1], stride)
	}
	return x
}
