package softmax

import "example.com/vecgrad"

// Loops returns the gradient of p as three nested loops, one number at a time.
func Loops(p *Problem) vecgrad.Gradient { return loops{p, make([]float64, p.classes)} }

type loops struct {
	*Problem
	r []float64 // r has an entry for each class.
}

func (g loops) Grad(dst, w []float64) {
	g.checkArgs(dst, w)
	clear(dst)
	for i, label := range g.labels {
		x := g.X().RawRowView(i)
		for c := range g.r {
			weights, z := w[c*len(x):][:len(x)], 0.0
			for j := range x {
				z += x[j] * weights[j]
			}
			g.r[c] = z
		}
		toResiduals(g.r, label)
		for c, r := range g.r {
			sums := dst[c*len(x):][:len(x)]
			for j := range x {
				sums[j] += r * x[j]
			}
		}
	}
	scale := g.scale()
	for j := range dst {
		dst[j] *= scale
	}
}
