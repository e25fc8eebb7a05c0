package ladder

import (
	"cmp"
	"fmt"
	"slices"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/peers"
)

// This file has the sizes and the findings of the races on data with few digits.

const compact = "compact"

// fewDigits names the synthetic data whose values fit in so many bytes.
var fewDigits = []struct {
	bytes int
	name  string
}{{1, "pixels (1 byte each)"}, {2, "prices (2 bytes each)"}, {4, "measurements (4 bytes each)"}}

// PixelSweep returns pictures of 16 × 16 pixels, from a quarter of the last cache to well past it.
func PixelSweep() []Shape {
	const m = 256
	var shapes []Shape
	for _, caches := range []float64{0.25, 0.5, 1.1, 2} {
		shapes = append(shapes, Shape{N: int(caches*float64(cpu.LastCache())/8/m) / 100 * 100, M: m})
	}
	return WithValueBytes(append(shapes, beyondCache(m)), []int{1})
}

// AddPixelSweep adds [PixelSweep] to the plan, if it has the rung that gains on pixels.
func (p *Plan) AddPixelSweep() {
	if p.Set != impl5_simd.PlainGo && slices.ContainsFunc(p.Rungs, func(r Rung) bool { return r.Name == compact }) {
		p.PixelShapes = PixelSweep()
	}
}

// CompactComparison returns the shapes on which the peers race data with few digits,
// unless others are asked for. All are over 64 MB.
func CompactComparison() []Shape {
	return []Shape{{N: 1_000_000, M: 15}, {N: 250_000, M: 54}, {N: 20_000, M: 784}}
}

// WithValueBytes returns each shape with each size of value. A size of 8 is full precision.
func WithValueBytes(shapes []Shape, sizes []int) (all []Shape) {
	if len(sizes) == 0 {
		return shapes
	}
	for _, shape := range shapes {
		for _, size := range sizes {
			shape.ValueBytes = size % 8
			all = append(all, shape)
		}
	}
	return all
}

// fewDigitGroups returns the names of a model's jobs on data with few digits.
func fewDigitGroups(model vecgrad.Model) (groups []bench.Group) {
	for _, data := range fewDigits {
		groups = append(groups, bench.Group{
			Name:  Size(model, Shape{ValueBytes: data.bytes}).Group,
			Key:   fmt.Sprintf("%v bytes%d", model, data.bytes),
			Title: fmt.Sprintf("The %v gradient on %s", model, data.name),
		})
	}
	return groups
}

// largestWith returns the largest heat that has all of the contenders, with them in that order.
func largestWith(sweep bench.Sweep, impls ...string) (heat bench.Heat, ok bool) {
	heats := sweep.With(impls...)
	if len(heats) == 0 {
		return heat, false
	}
	return slices.MaxFunc(heats, func(a, b bench.Heat) int { return cmp.Compare(a.Bytes(), b.Bytes()) }), true
}

// dataName returns the name of the data of a heat in which rung 7 ran.
func dataName(run *bench.Results, heat bench.Heat) string {
	for _, model := range vecgrad.Models() {
		for _, data := range fewDigits {
			if heat.Group == Size(model, Shape{ValueBytes: data.bytes}).Group {
				return data.name
			}
		}
	}
	return run.Config["data"]
}

// pastTheCeiling returns a sentence on rung 7 and the ceiling in any of the run's jobs, or "".
func pastTheCeiling(j bench.Job) string {
	ceiling, _ := j.Sweep.Ceiling()
	heat, ok := largestWith(j.Sweep, compact, ceiling)
	if !ok {
		heat, ok = largestWith(j.Run.Heats, compact, ceiling)
	}
	if !ok {
		return ""
	}
	verdict := heat.Series[0].Over(heat.Series[1]).Phrase("that loop")
	return fmt.Sprintf(" On %s, compact %s.", dataName(j.Run, heat), verdict)
}

func fewerBytes(j bench.Job) bench.Section {
	section := bench.Section{
		Question: "What do fewer bytes add?",
		Chart:    bench.TimeChart, Code: []string{compact},
		Reading: "chapter 7b of the course, docs/course/07b-bytes.md",
	}
	heat, ok := largestWith(j.Sweep, compact, "parallel")
	if !ok {
		return section
	}
	verdict := heat.Series[0].Compare(heat.Series[1])
	section.Answer = fmt.Sprintf("At %v of %s, %s.", heat, dataName(j.Run, heat), verdict)
	for _, peer := range peers.OnFewerBytes() {
		if leads := j.Sweep.Leads(compact, peer); len(leads) > 0 {
			section.Answer += fmt.Sprintf(" It runs at %s the speed of %s.", format.Times(bench.MeanLead(leads)), peer)
		}
	}
	section.Finding = section.Answer
	return section
}
