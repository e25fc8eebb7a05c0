package patterns

import "gonum.org/v1/gonum/floats"

// onMatrices has the patterns whose input is a matrix x of n rows.
var onMatrices = []pattern{{
	name: "row_dots", outputs: eachRow,
	loop: func(dst []float64, in *input) {
		x, w := entries(in.x), in.w.RawRowView(0)
		for i := range dst {
			dst[i] = dot(row(x, i), w)
		}
	},
	rewritten: func(dst []float64, in *input) { asVector(dst).MulVec(in.x, asVector(in.w.RawRowView(0))) },
}, {
	name: "scaled_rows", outputs: eachColumn,
	loop: func(dst []float64, in *input) {
		clear(dst)
		for i, a := range in.a {
			addScaled(dst, a, in.x.RawRowView(i))
		}
	},
	rewritten: func(dst []float64, in *input) { asVector(dst).MulVec(in.x.T(), asVector(in.a)) },
}, {
	name: "column_sums", outputs: eachColumn,
	loop: func(dst []float64, in *input) {
		clear(dst)
		for i := range in.n {
			add(dst, in.x.RawRowView(i))
		}
	},
	rewritten: func(dst []float64, in *input) {
		clear(dst)
		for i := range in.n {
			floats.Add(dst, in.x.RawRowView(i))
		}
	},
}, {
	name: "subtract_row", outputs: func(n int) int { return n * columns },
	loop: func(dst []float64, in *input) {
		w := row(entries(in.w), 0)
		for i := range in.n {
			to, x := row(dst, i), row(entries(in.x), i)
			for j := range to {
				to[j] = x[j] - w[j]
			}
		}
	},
	rewritten: func(dst []float64, in *input) {
		for i := range in.n {
			floats.SubTo(row(dst, i), in.x.RawRowView(i), in.w.RawRowView(0))
		}
	},
}, {
	name: "scale_rows", outputs: func(n int) int { return n * columns },
	loop: func(dst []float64, in *input) {
		for i, a := range in.a {
			to, x := row(dst, i), row(entries(in.x), i)
			for j := range to {
				to[j] = a * x[j]
			}
		}
	},
	rewritten: func(dst []float64, in *input) {
		for i, a := range in.a {
			floats.ScaleTo(row(dst, i), a, in.x.RawRowView(i))
		}
	},
}, {
	name: "outer_products", outputs: func(int) int { return columns * columns },
	loop: func(dst []float64, in *input) {
		clear(dst)
		for i := range in.n {
			x := in.x.RawRowView(i)
			for j, xj := range x {
				addScaled(row(dst, j), xj, x)
			}
		}
	},
	rewritten: func(dst []float64, in *input) { asMatrix(dst, columns).Mul(in.x.T(), in.x) },
}, {
	name: "all_pairs", outputs: func(n int) int { return n * n },
	loop: func(dst []float64, in *input) {
		for i := range in.n {
			for k := range in.n {
				dst[i*in.n+k] = dot(in.x.RawRowView(i), in.x.RawRowView(k))
			}
		}
	},
	rewritten: func(dst []float64, in *input) { asMatrix(dst, in.n).Mul(in.x, in.x.T()) },
}, {
	name: "class_scores", outputs: func(n int) int { return n * classes },
	loop: func(dst []float64, in *input) {
		for i := range in.n {
			for c := range classes {
				dst[i*classes+c] = dot(in.x.RawRowView(i), in.w.RawRowView(c))
			}
		}
	},
	rewritten: func(dst []float64, in *input) { asMatrix(dst, in.n).Mul(in.x, in.w.T()) },
}, {
	// To gather is to read from the places that an index names. Whole rows are still vectors.
	name: "gather", outputs: func(n int) int { return n * columns },
	loop: func(dst []float64, in *input) {
		for i, label := range in.labels {
			to, w := row(dst, i), row(entries(in.w), label)
			for j := range columns {
				to[j] = w[j]
			}
		}
	},
	rewritten: func(dst []float64, in *input) {
		for i, label := range in.labels {
			copy(row(dst, i), in.w.RawRowView(label))
		}
	},
}, {
	// To scatter is to write to the places that an index names.
	name: "scatter", outputs: func(int) int { return classes * columns },
	loop: func(dst []float64, in *input) {
		clear(dst)
		for i, label := range in.labels {
			add(row(dst, label), in.x.RawRowView(i))
		}
	},
	rewritten: func(dst []float64, in *input) {
		clear(dst)
		for i, label := range in.labels {
			floats.Add(row(dst, label), in.x.RawRowView(i))
		}
	},
}, {
	name: "recurrence", outputs: one,
	loop: recurrenceInTurn, rewritten: recurrenceSideBySide,
}}
