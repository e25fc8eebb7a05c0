package verify

import (
	"math"
	"testing"
)

func TestTheBoundGrowsOnlyWithTheSums(t *testing.T) {
	for want, got := range map[float64]float64{
		1e-13:    errorBound(500, 31),
		1.11e-10: errorBound(1_000_000, 31),
		2.22e-12: errorBound(1, 20_000),
	} {
		if math.Abs(got/want-1) > 0.01 {
			t.Errorf("got %g, want %g", got, want)
		}
	}
}
