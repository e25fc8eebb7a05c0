package impl7_compact

import (
	"math"
	"slices"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/kernel"
	"example.com/vecgrad/internal/pool"
)

const (
	maxScale = 1e15 // This allows 15 decimals.

	// Up to maxWhole, rounding x·scale gives the right whole number. So a value that is
	// exact with some decimals is also exact with more.
	maxWhole = 1 << 50
)

// A column is what is known of one column of X, from the values that have been seen.
type column struct {
	least, greatest float64

	// scale is the least power of ten that makes every value a whole number. It is more
	// than maxScale if there is none.
	scale float64
}

// see takes one more value into account.
func (c *column) see(x float64) {
	for c.scale <= maxScale && math.RoundToEven(x*c.scale)/c.scale != x {
		c.scale *= 10
	}
	if x < c.least {
		c.least = x
	}
	if x > c.greatest {
		c.greatest = x
	}
}

// coding returns the smallest coding that holds every value that has been seen.
func (c *column) coding() kernel.Coding {
	least, greatest := math.RoundToEven(c.least*c.scale), math.RoundToEven(c.greatest*c.scale)
	if c.scale <= maxScale && -least < maxWhole && greatest < maxWhole {
		for _, bytes := range []int{1, 2, 4} {
			if greatest-least < math.Ldexp(1, 8*bytes) {
				return kernel.Coding{Bytes: bytes, Offset: least, Scale: c.scale}
			}
		}
	}
	return kernel.Coding{Bytes: 8, Scale: 1}
}

// findCodings returns the smallest coding of each column of x. It returns nil as soon as
// it is clear that the features of a row need more than limit bytes.
func findCodings(x *mat.Dense, limit int) []kernel.Coding {
	n, width := x.Dims()
	isTooLarge := func(columns []column) bool {
		bytes := 0
		for _, c := range columns[1:] {
			bytes += c.coding().Bytes
		}
		return bytes > limit
	}

	// Each core looks at a part of the rows. More values can only make a coding larger.
	var hopeless atomic.Bool
	parts := make([][]column, min(cpu.Cores(), n))
	pool.New(len(parts), len(parts), func(_, part int, _ []float64) {
		columns := slices.Repeat([]column{{least: math.Inf(1), greatest: math.Inf(-1), scale: 1}}, width)
		first, end := part*n/len(parts), (part+1)*n/len(parts)
		for i := first; i < end && !hopeless.Load(); i++ {
			for j, value := range x.RawRowView(i) {
				columns[j].see(value)
			}
			// The first check comes after two rows, so that full float64s are refused at once.
			const rowsBetweenChecks = 256
			if (i-first)%rowsBetweenChecks == 1 && isTooLarge(columns) {
				hopeless.Store(true)
			}
		}
		parts[part] = columns
	}).Run(nil)
	if hopeless.Load() {
		return nil
	}

	columns, codings := parts[0], make([]kernel.Coding, width)
	for j := range columns {
		for _, part := range parts[1:] {
			columns[j].see(part[j].least)
			columns[j].see(part[j].greatest)
			columns[j].scale = max(columns[j].scale, part[j].scale)
		}
		codings[j] = columns[j].coding()
	}
	if isTooLarge(columns) {
		return nil
	}
	return codings
}
