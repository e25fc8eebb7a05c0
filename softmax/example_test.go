package softmax_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad/softmax"
)

func Example() {
	x := mat.NewDense(4, 1, []float64{1, 2, 3, 6})
	p, err := softmax.NewProblem(x, []int{0, 1, 1, 2}, 3)
	if err != nil {
		log.Fatal(err)
	}

	w := make([]float64, 3*2) // Each class has an intercept and one weight.
	grad := make([]float64, len(w))
	softmax.Parallel(p).Grad(grad, w)
	fmt.Printf("loss %.4f, gradient %.4f\n", p.Loss(w), grad)
	// Output: loss 1.0986, gradient [0.0833 0.7500 -0.1667 -0.2500 0.0833 -0.5000]
}
