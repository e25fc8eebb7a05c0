package impl7_compact_test

import (
	"fmt"
	"testing"

	"example.com/vecgrad"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/impl7_compact"
)

// BenchmarkNew times New on 128 MB. With 8 bytes it declines, so that is the time of rung 6's New.
func BenchmarkNew(b *testing.B) {
	for _, m := range []int{15, 784} {
		for _, bytes := range []int{1, 2, 4, 8} {
			b.Run(fmt.Sprintf("m=%d/bytes=%d", m, bytes), func(b *testing.B) {
				p, _, err := dataset.SyntheticDigits(vecgrad.Logistic, 16_000_000/(m+1), m, bytes, 1)
				if err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					impl7_compact.New(p)
				}
			})
		}
	}
}
