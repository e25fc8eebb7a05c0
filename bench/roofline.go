package bench

import "slices"

// A Roofline is the two limits of a machine, and the heats that can be set against them.
type Roofline struct {
	Peak     float64 // Peak is in floating-point operations a second.
	ReadRate float64 // ReadRate is in bytes a second.

	// Heats are those of any job whose data is about the largest in the run. How fast
	// data can be read depends on its size, so smaller data would need another roof.
	Heats []Heat
}

// Roofline returns the run's roofline, if it recorded operations and a read ceiling.
func (r *Results) Roofline() (roof Roofline, ok bool) {
	const aboutAsLarge = 0.75
	largest := 0.0
	ceilingOf := func(h Heat) int { return slices.IndexFunc(h.Series, func(s Series) bool { return s.IsCeiling }) }
	heats := Sweep(r.Heats).Where(func(h Heat) bool { return h.Operations > 0 && h.Bytes() > 0 && ceilingOf(h) >= 0 })
	for _, heat := range heats {
		largest = max(largest, heat.Bytes())
		roof.Peak = max(roof.Peak, heat.Peak)
	}
	roof.Heats = heats.Where(func(h Heat) bool { return h.Bytes() >= aboutAsLarge*largest })
	for _, heat := range roof.Heats {
		roof.ReadRate = max(roof.ReadRate, heat.Series[ceilingOf(heat)].Throughput().Median)
	}
	return roof, len(heats) > 0
}

// At returns the most operations in a second that a job can do, if it does so many for each byte.
func (r Roofline) At(intensity float64) float64 { return min(r.Peak, intensity*r.ReadRate) }

// Intensity returns the heat's operations for each byte of its data.
func (h Heat) Intensity() float64 { return h.Operations / h.Bytes() }

// Rate returns the operations that a series of the heat does in a second.
func (h Heat) Rate(s Series) Estimate {
	s.Bytes = h.Operations
	return s.Throughput()
}
