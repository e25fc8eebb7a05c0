package solutions

import (
	"math/bits"

	"gonum.org/v1/gonum/mat"
)

// Flags packs each column into words of 64 bits, with a bit for each row. The product of
// two flags is their AND, so one AND does 64 multiplications, and counting its bits does
// 64 additions. Nothing is rounded: the words hold exactly what the float64s held.
//
// Most of the time now goes into packing, which reads x once. Data that is used again
// and again should be packed once and kept, as rung 7 does in New.
func Flags(dst, x *mat.Dense) {
	n, m := x.Dims()
	words := make([]uint64, m) // words[j] holds column j of 64 rows.
	counts := make([]int, m*m)
	for first := 0; first < n; first += 64 {
		clear(words)
		for i := first; i < min(first+64, n); i++ {
			for j, flag := range x.RawRowView(i) {
				words[j] = words[j]<<1 | uint64(int64(flag))
			}
		}
		for j, a := range words {
			for k, b := range words {
				counts[j*m+k] += bits.OnesCount64(a & b)
			}
		}
	}
	dst.Apply(func(j, k int, _ float64) float64 { return float64(counts[j*m+k]) }, dst)
}
