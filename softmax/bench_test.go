package softmax_test

import (
	"flag"
	"strings"
	"testing"

	"gonum.org/v1/gonum/blas/blas64"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/verify"
)

var blasFlag = flag.String("blas", string(ladder.DefaultBLAS()), "the `library` behind gonum: gonum or simd")

// BenchmarkGradient races the rungs against n and against the number of classes.
func BenchmarkGradient(b *testing.B) {
	defer blas64.Use(blas64.Implementation())
	if err := ladder.BLAS(*blasFlag).Use(); err != nil {
		b.Fatal(err)
	}
	alongN := ladder.SoftmaxGrid([]int{30, 300, 3000, 30_000}, nil, nil)
	for _, shape := range append(alongN, ladder.SoftmaxGrid(nil, nil, []int{3, 26, 100})...) {
		p, w := synthetic(b, shape.N, shape.M, shape.K)
		answer := verify.Softmax(p, w)
		for _, rung := range ladder.Rungs() {
			if rung.Softmax == nil {
				continue
			}
			b.Run(strings.TrimPrefix(bench.Name("", rung.Name, ladder.SoftmaxSize(shape)), "/"), func(b *testing.B) {
				g := rung.Softmax(p)
				dst, err := answer.Run(g, w)
				if err != nil {
					b.Fatal(err)
				}
				b.SetBytes(int64(shape.Bytes()))
				b.ReportAllocs()
				for b.Loop() {
					g.Grad(dst, w)
				}
			})
		}
	}
}
