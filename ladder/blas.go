package ladder

import (
	"fmt"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/blas/gonum"

	"example.com/vecgrad/simdblas"
)

// A BLAS is a library of matrix routines that can stand behind gonum, and so behind
// the rungs that call it.
type BLAS string

// These are the libraries.
const (
	GonumBLAS BLAS = "gonum"
	SIMDBLAS  BLAS = "simd"
)

// DefaultBLAS returns gonum's own where that has assembly. Elsewhere its products are
// plain loops, which would hide what the matrix form is for, so it returns ours.
func DefaultBLAS() BLAS {
	if !gonumHasAssembly && simdblas.Accelerated() {
		return SIMDBLAS
	}
	return GonumBLAS
}

// Use puts the library behind gonum, for the whole program.
func (b BLAS) Use() error {
	switch b {
	case GonumBLAS:
		blas64.Use(gonum.Implementation{})
		return nil
	case SIMDBLAS:
		if !simdblas.Accelerated() {
			return fmt.Errorf("this CPU or build has no vector code for the BLAS %q", b)
		}
		blas64.Use(simdblas.Implementation{})
		return nil
	}
	return fmt.Errorf("unknown BLAS %q: choose %s or %s", b, GonumBLAS, SIMDBLAS)
}

// blasInUse returns the name of the library that is behind gonum now.
func blasInUse() BLAS {
	if _, isOurs := blas64.Implementation().(simdblas.Implementation); isOurs {
		return SIMDBLAS
	}
	return GonumBLAS
}
