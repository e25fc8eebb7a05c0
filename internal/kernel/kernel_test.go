package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/verify"
)

func forEachSet(t *testing.T, test func(*testing.T, kernel.InstructionSet)) {
	for _, set := range kernel.Available() {
		t.Run(string(set), func(t *testing.T) { test(t, set) })
	}
}

// Where Pack changes layout depends on the machine, so both must suit any shape.
func TestBothLayoutsAtEveryRemainder(t *testing.T) {
	forEachSet(t, func(t *testing.T, set kernel.InstructionSet) {
		for _, model := range vecgrad.Models() {
			for n := 1; n <= 70; n++ {
				m := 1 + n*7%18
				p, w, err := dataset.Synthetic(model, n, m, 1)
				if err != nil {
					t.Fatal(err)
				}
				for _, wide := range []bool{false, true} {
					got := make([]float64, m+1)
					for _, part := range kernel.PackAs(p, set, wide).Cut(1 + n%3) {
						sum := part.NewSums(1)[0]
						kernel.New(part).Run(sum, &part, w)
						floats.AddScaled(got, p.Scale(), sum)
					}
					if err := verify.Reference(p, w).Check(got); err != nil {
						t.Fatalf("%v, n=%d, m=%d, wide=%v: %v", model, n, m, wide, err)
					}
				}
			}
		}
	})
}

// exactSigmoid returns σ(z), correctly rounded: for one sample with label 0, σ(z)
// is the derivative of the loss with respect to the intercept.
func exactSigmoid(t *testing.T) func(z float64) float64 {
	p, err := vecgrad.NewProblem(vecgrad.Logistic, mat.NewDense(1, 1, []float64{1}), []float64{0})
	if err != nil {
		t.Fatal(err)
	}
	return func(z float64) float64 { return verify.Reference(p, []float64{0, z}).Want[0] }
}

func TestSigmoidIsWithinFourULP(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	exact := exactSigmoid(t)
	var z, want []float64
	for range 20_000 {
		// The remainder r of the range reduction is largest at odd multiples of ½ ln 2.
		edge := (float64(random.IntN(1000)-990) + 0.5) * math.Ln2
		z = append(z,
			-690+730*random.Float64(),
			5*random.NormFloat64(),
			math.Ldexp(random.NormFloat64(), -random.IntN(70)),
			edge+0.01*random.NormFloat64())
	}
	for _, z := range z {
		want = append(want, exact(z))
	}

	forEachSet(t, func(t *testing.T, set kernel.InstructionSet) {
		got := make([]float64, len(z))
		worst := 0.0
		kernel.Sigmoid(set, got, z)
		for i := range z {
			ulps := math.Abs(got[i]-want[i]) / (math.Nextafter(want[i], 2) - want[i])
			if !(ulps < 4) { // The bound is strict because want is itself rounded, by up to half an ulp.
				t.Fatalf("σ(%v) = %v, want %v", z[i], got[i], want[i])
			}
			worst = max(worst, ulps)
		}
		t.Logf("at worst %v ulp from the rounded value", worst)
	})
}

func TestSigmoidSaturatesAndPassesNaN(t *testing.T) {
	forEachSet(t, func(t *testing.T, set kernel.InstructionSet) {
		for _, size := range []float64{750, 1e3, 1e12, 0x1p52, 1e300, math.MaxFloat64, math.Inf(1)} {
			z := []float64{size, -size, math.NaN(), 0, 38, math.Copysign(math.NaN(), -1), -711, 5e-324}
			want := []float64{1, 0, math.NaN(), 0.5, 1, math.NaN(), 0, 0.5}
			got := make([]float64, len(z))
			kernel.Sigmoid(set, got, z)
			if !floats.Same(got, want) {
				t.Errorf("σ(%v) = %v, want %v", z, got, want)
			}
		}
	})
}

func TestReadReadsEveryValueOnce(t *testing.T) {
	forEachSet(t, func(t *testing.T, set kernel.InstructionSet) {
		var x []float64
		for n := range 300 {
			if got, want := kernel.Read(set, slices.Clip(x)), float64(n*(n+1)/2); got != want {
				t.Fatalf("1 + … + %d = %v, want %v", n, got, want)
			}
			x = append(x, float64(n+1))
		}
	})
}

func TestUnknownInstructionSet(t *testing.T) {
	err := kernel.InstructionSet("mmx").Check()
	if err == nil || !strings.Contains(err.Error(), string(kernel.Best())) {
		t.Errorf("got error %v, want one that offers %s", err, kernel.Best())
	}
}

// The peak rate is only true if the routine does all the multiply-adds that it counts.
func TestMultiplyAddsCountsWhatItDid(t *testing.T) {
	forEachSet(t, func(t *testing.T, set kernel.InstructionSet) {
		if got := kernel.MultiplyAdds(set); got != 200*192 {
			t.Errorf("the sums of 1·1 come to %v", got)
		}
	})
}
