package ladder

import (
	"testing"

	"gonum.org/v1/gonum/blas/blas64"

	"example.com/vecgrad/simdblas"
)

func TestTheDefaultBLASHasVectorCodeIfAnyHas(t *testing.T) {
	defer blas64.Use(blas64.Implementation())
	if err := DefaultBLAS().Use(); err != nil {
		t.Fatal(err)
	}
	config := Plan{}.Config()
	want := "gonum"
	if config["gonum"] == "go" && simdblas.Accelerated() {
		want = "simd"
	}
	if config["blas"] != want {
		t.Errorf("the run records %v, want the BLAS %s", config, want)
	}
}
