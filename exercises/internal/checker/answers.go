package main

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad"
	"example.com/vecgrad/verify"
)

// This file computes the right answers term by term. That also gives the sum of the
// terms' magnitudes, from which each entry's tolerance follows.

// sumOver returns the answer whose rows×columns entries are sums, over count values of i, of
// the terms that addTerms passes to add.
func sumOver(count, rows, columns int, addTerms func(i int, add func(entry int, term float64))) verify.Answer {
	answer := verify.Answer{Want: make([]float64, rows*columns), Size: make([]float64, rows*columns), Terms: count}
	if rows > 1 {
		answer.Columns = columns
	}
	for i := range count {
		addTerms(i, func(entry int, term float64) {
			answer.Want[entry] += term
			answer.Size[entry] += math.Abs(term)
		})
	}
	return answer
}

func gradientAnswer(model vecgrad.Model) func(*input) verify.Answer {
	return func(in *input) verify.Answer {
		p, err := vecgrad.NewProblem(model, in.x.Slice(0, in.n, 1, in.m), in.y)
		if err != nil {
			panic(err) // newInput makes only valid data.
		}
		return verify.Reference(p, in.w)
	}
}

func meansAnswer(in *input) verify.Answer {
	return sumOver(in.n, 1, in.m, func(i int, add func(int, float64)) {
		for j, x := range in.x.RawRowView(i) {
			add(j, x/float64(in.n))
		}
	})
}

// addSquare adds (a − b)² as a² + b² − 2ab, so that the tolerance allows an answer in that form.
func addSquare(add func(int, float64), entry int, a, b float64) {
	add(entry, a*a+b*b)
	add(entry, -2*a*b)
}

func viewsAnswer(in *input) verify.Answer {
	return sumOver(in.m, 1, in.n, func(j int, add func(int, float64)) {
		for i := range in.n {
			addSquare(add, i, in.x.At(i, j), in.w[j])
		}
	})
}

func weightsAnswer(in *input) verify.Answer {
	return sumOver(in.n, 1, in.m, func(i int, add func(int, float64)) {
		for j, x := range in.x.RawRowView(i) {
			add(j, x*in.s[i]*in.r[i])
		}
	})
}

func hessianAnswer(in *input) verify.Answer {
	return sumOver(in.n, in.m, in.m, func(i int, add func(int, float64)) {
		row := in.x.RawRowView(i)
		for entry := range in.m * in.m {
			add(entry, in.s[i]*row[entry/in.m]*row[entry%in.m])
		}
	})
}

func distancesAnswer(in *input) verify.Answer {
	return sumOver(in.m, in.n, in.n, func(j int, add func(int, float64)) {
		for entry := range in.n * in.n {
			addSquare(add, entry, in.x.At(entry/in.n, j), in.x.At(entry%in.n, j))
		}
	})
}

func stepsAnswer(in *input) verify.Answer {
	answer := verify.Answer{Want: make([]float64, in.m), Size: make([]float64, in.m), Terms: in.n}
	at := *in
	gradient := gradientAnswer(vecgrad.Linear)
	at.w = answer.Want
	for range stepCount {
		step := gradient(&at)
		floats.AddScaled(answer.Want, -in.rate(), step.Want)
		floats.AddScaled(answer.Size, in.rate(), step.Size)
	}
	return answer
}

func softmaxAnswer(in *input) verify.Answer {
	return sumOver(in.n, classCount, in.m, func(i int, add func(int, float64)) {
		row := in.x.RawRowView(i)
		probabilities := make([]float64, classCount)
		for c := range probabilities {
			probabilities[c] = math.Exp(floats.Dot(row, in.classes.RawRowView(c)))
		}
		floats.Scale(1/floats.Sum(probabilities), probabilities)
		for j, x := range row {
			add(in.labels[i]*in.m+j, -x/float64(in.n))
			for c, probability := range probabilities {
				add(c*in.m+j, probability*x/float64(in.n))
			}
		}
	})
}
