package impl1_loops

import "example.com/vecgrad"

// New returns the gradient of p, computed by nested loops.
func New(p *vecgrad.Problem) vecgrad.Gradient { return gradient{p} }

type gradient struct{ *vecgrad.Problem }

func (g gradient) Grad(dst, w []float64) {
	g.CheckArgs(dst, w)
	dst = dst[:len(w)] // Equal lengths let the compiler remove bounds checks.
	clear(dst)
	for i, y := range g.Y() {
		x := g.X().RawRowView(i)[:len(w)]
		z := 0.0
		for j := range x {
			z += x[j] * w[j]
		}
		r := g.Model().Predict(z) - y
		for j := range x {
			dst[j] += r * x[j]
		}
	}
	c := g.Scale()
	for j := range dst {
		dst[j] *= c
	}
}
