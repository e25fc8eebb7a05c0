package verify

import (
	"math"
	"testing"
)

func TestTheBoundGrowsOnlyWithTheSums(t *testing.T) {
	for want, got := range map[float64]float64{
		1e-13:    Bound(500, 31),
		1.11e-10: Bound(1_000_000, 31),
		2.22e-12: Bound(1, 20_000),
	} {
		if math.Abs(got/want-1) > 0.01 {
			t.Errorf("got %g, want %g", got, want)
		}
	}
}
