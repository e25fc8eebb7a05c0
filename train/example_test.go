package train_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/optimize"

	"example.com/vecgrad"
	"example.com/vecgrad/impl3_matrix"
	"example.com/vecgrad/impl6_parallel"
	"example.com/vecgrad/train"
)

// exams is the hours that eight students worked, and whether each passed.
func exams() *vecgrad.Problem {
	hours := mat.NewDense(8, 1, []float64{1, 2, 3, 4, 5, 6, 7, 8})
	p, err := vecgrad.NewProblem(vecgrad.Logistic, hours, []float64{0, 0, 1, 0, 1, 0, 1, 1})
	if err != nil {
		log.Fatal(err)
	}
	return p
}

func ExampleDescend() {
	w := make([]float64, 2)
	train.Descend(impl3_matrix.New(exams()), w, 0.2, 5000)
	fmt.Printf("%.3f\n", w)
	// Output: [-2.673 0.594]
}

func ExampleResult_Predict() {
	trainer, err := train.New(exams(), train.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fit, err := trainer.Fit(impl6_parallel.New)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("chance of passing after 4½ hours: %.2f\n", fit.Predict([]float64{4.5}))
	// Output: chance of passing after 4½ hours: 0.50
}

// Loss and Grad are what gonum's optimizers ask for.
func Example_lbfgs() {
	p := exams()
	problem := optimize.Problem{Func: p.Loss, Grad: impl6_parallel.New(p).Grad}
	settings := &optimize.Settings{GradientThreshold: 1e-7}
	found, err := optimize.Minimize(problem, make([]float64, 2), settings, &optimize.LBFGS{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.3f\n", found.X)
	// Output: [-2.673 0.594]
}
