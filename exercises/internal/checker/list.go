package main

import (
	"fmt"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/exercises/internal/starters"
	"example.com/vecgrad/exercises/solutions"
	"example.com/vecgrad/exercises/yours"
)

const gradientArguments = "dst and w have {m} entries, and y has {n}"

func callGradient(f func([]float64, *mat.Dense, []float64, []float64), dst []float64, in *input) {
	f(dst, in.x, in.y, in.w)
}

var exercises = []exercise{{
	number: 1, name: "partial", title: "From loops to one sample at a time",
	versions: bind(callGradient, yours.Partial, starters.Partial, solutions.Partial),
	answer:   gradientAnswer(vecgrad.Logistic), raceShape: shape{2000, 64},
	arguments: gradientArguments, form: oneLoop, anySpeed: true,
	hints: []string{
		"Say what each loop over j does to whole vectors. The first makes one number out of two vectors.",
		"The three are a dot product, adding a scaled vector, and scaling a vector. " +
			"Run: go doc gonum.org/v1/gonum/floats",
		"Import floats, and use floats.Dot(row, w), floats.AddScaled(dst, r, row) and floats.Scale.",
	},
}, {
	number: 2, name: "matrix", title: "From one sample at a time to Xᵀr",
	versions: bind(callGradient, yours.Matrix, starters.Matrix, solutions.Matrix),
	answer:   gradientAnswer(vecgrad.Logistic), raceShape: shape{2000, 64},
	arguments: gradientArguments, form: wholeMatrix, anySpeed: true,
	hints: []string{
		"Split the loop in three: all the dot products, then all the residuals, then the sum.",
		"A dot product with every row is Xw. A sum of the rows, each scaled by r[i], is Xᵀr.",
		"mat.NewVecDense(len(w), w) views a slice as a vector. " +
			"With var r mat.VecDense, r.MulVec(x, v) multiplies, and x.T() transposes.",
	},
}, {
	number: 3, name: "linear", title: "The linear gradient, unaided",
	versions: bind(callGradient, yours.Linear, starters.Linear, solutions.Linear),
	answer:   gradientAnswer(vecgrad.Linear), raceShape: shape{2000, 64},
	arguments: gradientArguments, form: wholeMatrix, anySpeed: true,
	hints: []string{
		"Write the vector of all the errors e first. " +
			"What shape must the other factor have to turn it into one number for each column?",
		"It is (2/n) Xᵀ(Xw − y). A VecDense has MulVec, SubVec and ScaleVec.",
	},
}, {
	number: 4, name: "hoist", title: "A dot product in the inner loop",
	versions: bind(callGradient, yours.Hoist, starters.Hoist, solutions.Hoist),
	answer:   gradientAnswer(vecgrad.Logistic), raceShape: shape{1000, 32},
	arguments: gradientArguments,
	hints: []string{
		"Which part of the inner line does not depend on j?",
		"Swap the loops, so that each residual is computed once and used for every j. Now dst must start at zero.",
	},
}, {
	number: 5, name: "means", title: "Column means, in the wrong order",
	versions: bind(func(f func([]float64, *mat.Dense), dst []float64, in *input) { f(dst, in.x) },
		yours.Means, starters.Means, solutions.Means),
	answer: meansAnswer, raceShape: shape{2000, 1024},
	arguments: "dst has {m} entries",
	hints: []string{
		"A mat.Dense is stored row by row. How far apart are two numbers that the inner loop reads in turn?",
		"Keep a running sum for every column at once, in dst, and add one whole row at a time.",
	},
}, {
	number: 6, name: "views", title: "Views that allocate",
	versions: bind(func(f func([]float64, *mat.Dense, []float64), dst []float64, in *input) { f(dst, in.x, in.w) },
		yours.Views, starters.Views, solutions.Views),
	answer: viewsAnswer, raceShape: shape{5000, 4},
	arguments: "dst has {n} entries, and p has {m}",
	hints: []string{
		"Count what is allocated for each row. Run: go doc gonum.org/v1/gonum/mat Dense.RawRowView",
		"RawRowView returns a plain slice and allocates nothing. " +
			"Reuse one slice for the differences, or write the short loop yourself. " +
			"(floats.Distance is slow: it guards against overflow.)",
	},
}, {
	number: 7, name: "weights", title: "Sample weights through a diagonal matrix",
	versions: bind(func(f func([]float64, *mat.Dense, []float64, []float64), dst []float64, in *input) {
		f(dst, in.x, in.s, in.r)
	}, yours.Weights, starters.Weights, solutions.Weights),
	answer: weightsAnswer, raceShape: shape{1000, 64},
	arguments: "dst has {m} entries, and s and r have {n}",
	hints: []string{
		"Write out Sr for n = 3. How many of the multiplications are by zero?",
		"Entry i of Sr is s[i]·r[i]. floats.MulTo computes that; " +
			"give it a new slice, as s and r are not yours to change.",
	},
}, {
	number: 8, name: "hessian", title: "The Hessian XᵀSX",
	versions: bind(func(f func(_, _ *mat.Dense, _ []float64), dst []float64, in *input) {
		f(mat.NewDense(in.m, in.m, dst), in.x, in.s)
	}, yours.Hessian, starters.Hessian, solutions.Hessian),
	answer: hessianAnswer, raceShape: shape{1000, 64},
	arguments: "dst is {m} × {m}, and s has {n} entries", form: matrixProduct,
	hints: []string{
		"Without s, the sum over i would be entry (j, k) of XᵀX. Which factor can take s in?",
		"SX is X with row i scaled by s[i]. Make it from mat.DenseCopyOf(x), and finish with dst.Mul.",
	},
}, {
	number: 9, name: "distances", title: "Pairwise distances",
	versions: bind(func(f func(_, _ *mat.Dense), dst []float64, in *input) { f(mat.NewDense(in.n, in.n, dst), in.x) },
		yours.Distances, starters.Distances, solutions.Distances),
	answer: distancesAnswer, raceShape: shape{128, 256},
	arguments: "dst is {n} × {n}", form: matrixProduct, extreme: nearRows,
	hints: []string{
		"Multiply out (a − b)·(a − b).",
		"You need the dot product of every row with every row, itself included. That is XXᵀ.",
	},
}, {
	number: 10, name: "steps", title: "Many steps on the same data",
	versions: bind(func(f func([]float64, *mat.Dense, []float64, float64, int), dst []float64, in *input) {
		f(dst, in.x, in.y, in.rate(), stepCount)
	}, yours.Steps, starters.Steps, solutions.Steps),
	answer: stepsAnswer, raceShape: shape{1000, 16},
	arguments: "dst has {m} entries, and y has {n}",
	hints: []string{
		"Multiply out Xᵀ(Xw − y). Which parts are the same in every step?",
		"Compute XᵀX and Xᵀy before the loop. Inside it, nothing then has n rows.",
	},
}, {
	number: 11, name: "softmax", title: "Softmax regression as a product of matrices",
	versions: bind(func(f func(_, _ *mat.Dense, _ []int, _ *mat.Dense), dst []float64, in *input) {
		f(mat.NewDense(classCount, in.m, dst), in.x, in.labels, in.classes)
	}, yours.Softmax, starters.Softmax, solutions.Softmax),
	answer: softmaxAnswer, raceShape: shape{500, 256},
	arguments: fmt.Sprintf("dst and w are %d × {m}", classCount), form: matrixProduct, extreme: largeScores,
	hints: []string{
		"Collect z for all samples in a matrix Z, with a row for each sample and a column for each class. " +
			"Which product has that shape?",
		"Z = XWᵀ. Turn each row of Z into residuals in place, which makes R.",
		"The gradient has a row for each class and a column for each feature. " +
			"The one product of R and X with that shape is RᵀX.",
	},
}}

func find(name string) (exercise, error) {
	var names []string
	for _, e := range exercises {
		if number, _ := strconv.Atoi(name); strings.EqualFold(name, e.name) || number == e.number {
			return e, nil
		}
		names = append(names, e.name)
	}
	return exercise{}, fmt.Errorf("there is no exercise %q: choose from %s", name, strings.Join(names, ", "))
}
