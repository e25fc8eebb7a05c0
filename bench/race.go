// Package bench races functions that do the same job, over sizes of input.
//
// A race makes several passes over its sizes. Each visit to a size starts from
// fresh buffers and another position of the stack, checks the contenders'
// outputs, lets them take turns, and checks them again. A contender's fastest
// batch of calls in a pass is one sample. So intervals and verdicts come from the
// spread between passes, and not from one moment of the machine.
//
// Results are read and written in Go's benchmark format. Package plots draws them.
package bench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"example.com/vecgrad/internal/format"
)

// These are the defaults of a [Race].
const (
	defaultBudget = 10 * time.Second
	defaultBatch  = 100 * time.Microsecond
)

// A Race is a job, the sizes to do it at, and the functions that do it.
type Race struct {
	Name  string // Name is the name of the job, as in BenchmarkName.
	Sizes []Size

	// Prepare makes the input of one size and the contenders that work on it. It
	// is called again for each visit, and should make the same input in new buffers.
	Prepare func(Size) (Lineup, error)

	// Budget is how long the whole race takes, Prepare included. The default is
	// ten seconds. To keep it, a contender that has grown too slow retires, and the
	// largest sizes get fewer passes or none. No call is interrupted, and the
	// smallest size is always timed.
	Budget time.Duration

	// Batch is how long a contender is called between two readings of the clock.
	// The default is 100 µs, since short batches often escape other programs. Make
	// it longer to include a cost that comes only now and then, such as that of
	// garbage collection.
	Batch time.Duration

	// Progress, if set, is called before each visit to a size.
	Progress func(Progress)
}

// Progress tells how far a race has come.
type Progress struct {
	Pass, Passes int // Pass counts from 1.
	Next         Size

	// Results holds what has been measured so far. The race does not change it
	// later, so another goroutine may save it.
	Results *Results
}

// A Size is one input of a race.
type Size struct {
	N     int
	M     int    // M is a second dimension, or 0 for none.
	K     int    // K is a third dimension, or 0 for none. It needs an M.
	Group string // Group tells the size from others with the same dimensions, as "model=linear" does.
}

// Sizes returns sizes of one dimension.
func Sizes(ns ...int) []Size {
	sizes := make([]Size, len(ns))
	for i, n := range ns {
		sizes[i].N = n
	}
	return sizes
}

// String returns "n = 1,000", "1,000 × 15" or "1,000 × 15 × 3".
func (s Size) String() string {
	if s.M == 0 {
		return "n = " + format.Count(s.N)
	}
	text := format.Count(s.N) + " × " + format.Count(s.M)
	if s.K > 0 {
		text += " × " + format.Count(s.K)
	}
	return text
}

// work is taken to be proportional to the time that a size needs.
func (s Size) work() float64 { return float64(s.N) * float64(s.M+1) * float64(max(s.K, 1)) }

// Run runs the race on the calling goroutine. A wrong output ends it with an
// error, and so does the end of ctx. The results are never nil: they hold what
// was measured until then.
func (r Race) Run(ctx context.Context) (*Results, error) {
	config := Machine()
	isInvalid := func(s Size) bool { return s.N < 1 || s.M < 0 || s.K < 0 || s.K > 0 && s.M == 0 }
	if r.Prepare == nil || len(r.Sizes) == 0 || slices.ContainsFunc(r.Sizes, isInvalid) {
		err := errors.New("bench: a race needs a Prepare function, and sizes with N of 1 or more")
		return &Results{Config: config}, err
	}
	r.Batch = cmp.Or(r.Batch, defaultBatch)

	s := newSchedule(cmp.Or(r.Budget, defaultBudget), r.emptyHeats())
	for heat := range s.visits() {
		if r.Progress != nil {
			r.Progress(Progress{Pass: s.pass + 1, Passes: s.passes, Next: heat.Size, Results: s.results(config)})
		}
		var err error
		callAtDepth(stackDepth(heat.visits), func() { err = r.visit(ctx, s, heat) })
		if ctx.Err() != nil {
			return s.results(config), ctx.Err()
		}
		if err != nil {
			return s.results(config), fmt.Errorf("%s at %v: %w", heat.Title(), heat.Size, err)
		}
	}
	return s.results(config), nil
}

// emptyHeats returns a heat for each distinct size, from the smallest up.
func (r Race) emptyHeats() []Heat {
	var heats []Heat
	for i, size := range r.Sizes {
		if slices.Index(r.Sizes, size) == i {
			heats = append(heats, Heat{Benchmark: r.Name, Size: size})
		}
	}
	slices.SortStableFunc(heats, func(a, b Heat) int { return cmp.Compare(a.work(), b.work()) })
	return heats
}
