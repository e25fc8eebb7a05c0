package course_test

import (
	"fmt"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

func Example_floats() {
	a, b := []float64{1, 2}, []float64{10, 20}
	floats.Add(a, b) // This changes a.
	sum := make([]float64, 2)
	floats.AddTo(sum, a, b) // This changes only sum.
	fmt.Println(a, sum)
	// Output: [11 22] [21 42]
}

func Example_receiver() {
	x := mat.NewDense(3, 2, []float64{
		1, 2,
		3, 4,
		5, 6,
	})
	var product mat.Dense // It is empty, so it takes any shape.
	product.Mul(x.T(), x)
	fmt.Println(product.Dims())

	defer func() { fmt.Println(recover()) }()
	product.Mul(x, x.T()) // Now it is 2 × 2, and this result is 3 × 3.
	// Output:
	// 2 2
	// mat: dimension mismatch
}

func Example_views() {
	numbers := []float64{
		1, 2, 3,
		4, 5, 6,
	}
	x := mat.NewDense(2, 3, numbers)
	x.RawRowView(0)[0] = 10
	right := x.Slice(0, 2, 1, 3).(*mat.Dense) // These are rows 0 and 1, and columns 1 and 2.
	right.Set(1, 0, 50)
	mat.DenseCopyOf(x).Zero() // Only the copy changes.
	fmt.Println(numbers, right.RawMatrix().Stride)
	// Output: [10 2 3 4 50 6] 3
}

func Example_intoSlice() {
	x := mat.NewDense(3, 2, []float64{1, 2, 3, 4, 5, 6})
	r, dst := []float64{1, 0, 1}, make([]float64, 2)
	mat.NewVecDense(len(dst), dst).MulVec(x.T(), mat.NewVecDense(len(r), r))
	fmt.Println(dst)
	// Output: [6 8]
}

func Example_aliasing() {
	numbers := []float64{1, 2, 3}
	front, back := mat.NewVecDense(2, numbers[:2]), mat.NewVecDense(2, numbers[1:])
	front.ScaleVec(10, front) // The receiver may be one of the arguments.
	fmt.Println(numbers)

	defer func() { fmt.Println(recover()) }()
	back.ScaleVec(10, front) // It may not be another view of the same numbers.
	// Output:
	// [10 20 3]
	// mat: bad region: overlap
}
