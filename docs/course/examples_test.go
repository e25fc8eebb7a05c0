package course_test

import (
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
)

func Example_scores() {
	x := mat.NewDense(3, 3, []float64{
		1, 1, 2,
		1, 3, 1,
		1, 2, 4,
	})
	w := mat.NewVecDense(3, []float64{-1, 0.5, 0.25})

	var z mat.VecDense
	z.MulVec(x, w)
	fmt.Println(z.RawVector().Data)
	// Output: [0 0.75 1]
}

func Example_exponent() {
	for _, x := range []float64{1, 8, 0.25, 12} {
		bits := math.Float64bits(x)
		fmt.Printf("%4v has exponent bits %d, and fraction bits %04b…\n", x, bits>>52, bits>>48&0b1111)
	}
	fmt.Println(math.Float64frombits((1023 + 10) << 52))
	// Output:
	//    1 has exponent bits 1023, and fraction bits 0000…
	//    8 has exponent bits 1026, and fraction bits 0000…
	// 0.25 has exponent bits 1021, and fraction bits 0000…
	//   12 has exponent bits 1026, and fraction bits 1000…
	// 1024
}

func Example_order() {
	a, b, c := 1e16, -1e16, 1.0
	fmt.Println((a+b)+c, a+(b+c))
	// Output: 1 0
}

func Example_fused() {
	x := 0.1
	twice := float64(x*10) - 1 // The conversion makes Go round the product.
	once := math.FMA(x, 10, -1)
	fmt.Println(twice, once)
	// Output: 0 5.551115123125783e-17
}

func Example_saturation() {
	h := vecgrad.Logistic.Predict(40)
	fmt.Println(h, -math.Log(1-h), 40+math.Log1p(math.Exp(-40)))
	// Output: 1 +Inf 40
}

func sumOfSquares(x []float64) (sum float64) {
	for _, v := range x {
		sum += v * v
	}
	return sum
}

var kept float64

func BenchmarkSquares(b *testing.B) {
	x := floats.Span(make([]float64, 1000), 0, 1)
	b.Run("impl=discarded/n=1000", func(b *testing.B) {
		for range b.N {
			sumOfSquares(x)
		}
	})
	b.Run("impl=kept/n=1000", func(b *testing.B) {
		for range b.N {
			kept = sumOfSquares(x)
		}
	})
}
