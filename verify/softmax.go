package verify

import (
	"math"
	"sync"

	"example.com/vecgrad/softmax"
)

// Softmax returns the right answer for the gradient of p at w. Like [Reference], it
// works in about twice the precision of a float64 and shares no code with any rung.
//
// With Sₖ = Σ|x·w| for class k, the size of the entry for one class and column j is
// the mean over samples of
//
//	(p + y + Σₖ |∂p/∂zₖ|·Sₖ) · |xⱼ|
//
// The tolerance is [Bound] with m + K for m, since the probabilities add up K terms.
//
// Softmax panics if w has the wrong length.
func Softmax(p *softmax.Problem, w []float64) Answer {
	n, columns := p.X().Dims()
	if len(w) != p.Classes()*columns {
		panic("verify: w must have an intercept and a weight for each feature, for every class")
	}
	// This is K times the work of the other models, so a few goroutines share it.
	const parts = 4
	var shares [parts]softmaxSums
	var group sync.WaitGroup
	for part := range shares {
		group.Go(func() { shares[part] = sumSoftmax(p, w, part, parts) })
	}
	group.Wait()

	answer := Answer{Terms: n, Columns: columns, roundingsPerTerm: columns - 1 + p.Classes()}
	for entry := range w {
		var sum doubleDouble
		size := 0.0
		for _, share := range shares {
			sum = sum.plus(share.sums[entry])
			size += share.sizes[entry]
		}
		answer.Want = append(answer.Want, sum.dividedBy(doubleDouble{hi: float64(n)}).hi)
		answer.Size = append(answer.Size, size/float64(n))
	}
	return answer
}

// softmaxSums holds (P − Y)ᵀX for some rows, and the sizes of its terms.
type softmaxSums struct {
	sums  []doubleDouble
	sizes []float64
}

func sumSoftmax(p *softmax.Problem, w []float64, first, step int) softmaxSums {
	s := softmaxSums{make([]doubleDouble, len(w)), make([]float64, len(w))}
	h, sizeOfZ := make([]doubleDouble, p.Classes()), make([]float64, p.Classes())
	for i := first; i < len(p.Labels()); i += step {
		x := p.X().RawRowView(i)
		for c := range h {
			h[c], sizeOfZ[c] = dot(x, w[c*len(x):])
		}
		best := toProbabilities(h)

		// 1 − p and a sum without the best class would cancel, so both are added up directly.
		var others, weightedOthers float64
		for c := range h {
			if c != best {
				others += h[c].hi
				weightedOthers += h[c].hi * sizeOfZ[c]
			}
		}
		for c := range h {
			pc := h[c].hi
			fromScores := others*sizeOfZ[c] + weightedOthers
			if c != best {
				fromScores = (1-2*pc)*sizeOfZ[c] + weightedOthers + h[best].hi*sizeOfZ[best]
			}
			r, sizeOfR := h[c], pc+underflow+pc*fromScores
			if c == p.Labels()[i] {
				r = r.plus(doubleDouble{hi: -1})
				sizeOfR++
			}
			addScaledRow(s.sums[c*len(x):], s.sizes[c*len(x):], x, r, sizeOfR)
		}
	}
	return s
}

// toProbabilities replaces scores with their softmax, and returns the place of the largest.
func toProbabilities(z []doubleDouble) (best int) {
	for c := range z {
		if z[c].hi > z[best].hi || z[c].hi == z[best].hi && z[c].lo > z[best].lo {
			best = c
		}
	}
	minusLargest := z[best].scaled(-1)
	var total doubleDouble
	for c := range z {
		if math.IsInf(z[c].hi+minusLargest.hi, -1) {
			z[c] = doubleDouble{}
			continue
		}
		z[c] = exp(z[c].plus(minusLargest))
		total = total.plus(z[c])
	}
	for c := range z {
		z[c] = z[c].dividedBy(total)
	}
	return best
}
