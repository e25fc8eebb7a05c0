package impl7_compact_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/impl7_compact"
)

func Example() {
	x := mat.NewDense(3, 2, []float64{
		1, 2,
		3, 1,
		2, 4,
	})
	p, err := vecgrad.NewProblem(vecgrad.Logistic, x, []float64{0, 1, 1})
	if err != nil {
		log.Fatal(err)
	}

	grad := make([]float64, 3)
	impl7_compact.New(p).Grad(grad, []float64{-1, 0.5, 0.25})
	fmt.Printf("%.4f\n", grad)
	// Output: [-0.0299 -0.3334 -0.1322]
}
