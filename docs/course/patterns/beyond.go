package patterns

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const window = 32

// beyondProducts has the patterns on vectors that are neither products nor element by element.
var beyondProducts = []pattern{{
	name: "mask", outputs: one,
	loop: func(dst []float64, in *input) {
		sum, b := 0.0, in.b[:len(in.a)]
		for i, a := range in.a {
			if a > 0 {
				sum += b[i]
			}
		}
		dst[0] = sum
	},
	rewritten: maskedSum,
}, {
	name: "argmin", outputs: one,
	loop: func(dst []float64, in *input) {
		place, least := 0, math.Inf(1)
		for i, a := range in.a {
			if a < least {
				place, least = i, a
			}
		}
		dst[0] = float64(place)
	},
	rewritten: func(dst []float64, in *input) { dst[0] = float64(floats.MinIdx(in.a)) },
}, {
	name: "prefix_sums", outputs: eachRow,
	loop: func(dst []float64, in *input) {
		sum := 0.0
		for i, a := range in.a[:len(dst)] {
			sum += a
			dst[i] = sum
		}
	},
	rewritten: func(dst []float64, in *input) { floats.CumSum(dst, in.a) },
}, {
	// Each window ends at i, so the first ones are short.
	name: "window_sum", outputs: eachRow,
	loop: func(dst []float64, in *input) {
		for i := range dst {
			sum := 0.0
			for _, a := range in.a[max(i+1-window, 0) : i+1] {
				sum += a
			}
			dst[i] = sum
		}
	},
	rewritten: func(dst []float64, in *input) {
		floats.CumSum(dst, in.a)
		for i := len(dst) - 1; i >= window; i-- {
			dst[i] -= dst[i-window]
		}
	},
}, {
	name: "window_weights", outputs: eachRow,
	loop: func(dst []float64, in *input) {
		weights := in.w.RawRowView(0)[:window]
		for i := range dst {
			part := in.a[i:min(i+window, in.n)]
			dst[i] = dot(part, weights)
		}
	},
	rewritten: func(dst []float64, in *input) { convolve(dst, in.a, in.w.RawRowView(0)[:min(window, in.n)]) },
}}

// maskedSum turns the condition into a 1 or a 0. Go compiles such a small if
// between two integers to an instruction that needs no jump.
func maskedSum(dst []float64, in *input) {
	sum, b := 0.0, in.b[:len(in.a)]
	for i, a := range in.a {
		keep := 0
		if a > 0 {
			keep = 1
		}
		sum += float64(keep) * b[i]
	}
	dst[0] = sum
}

// convolve sets dst[i] to the sum of weights[k]·a[i+k]. It takes one weight at a
// time, and adds a shifted copy of all of a.
func convolve(dst, a, weights []float64) {
	clear(dst)
	for k, weight := range weights {
		floats.AddScaled(dst[:len(a)-k], weight, a[k:])
	}
}

// step is one step of a recurrence. It needs the result of the step before.
func step(state, x float64) float64 { return x + state/(1+state*state) }

// recurrenceInTurn runs the recurrence along each row of x, and adds up the final states.
func recurrenceInTurn(dst []float64, in *input) {
	for i := range in.states {
		state := 0.0
		for _, x := range in.x.RawRowView(i) {
			state = step(state, x)
		}
		in.states[i] = state
	}
	dst[0] = floats.Sum(in.states)
}

// recurrenceSideBySide advances up to eight rows together, since no row needs another.
func recurrenceSideBySide(dst []float64, in *input) {
	clear(in.states)
	rows := entries(in.x)
	for states := range slices.Chunk(in.states, 8) {
		for j := range columns {
			for i, state := range states {
				states[i] = step(state, rows[i*columns+j])
			}
		}
		rows = rows[len(states)*columns:]
	}
	dst[0] = floats.Sum(in.states)
}
