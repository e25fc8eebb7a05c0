package bench

import (
	"errors"
	"math"
	"time"

	"example.com/vecgrad/internal/cpu"
)

const (
	// wakeTime is long enough for sleeping cores to wake and to fill their caches.
	wakeTime = 1500 * time.Microsecond

	// A turn has this many batches, and the first of them warms the caches. Where
	// calls are slow, the turn ends after longTurn instead.
	batchesPerTurn = 4
	longTurn       = 2 * time.Millisecond

	maxCalls = 10_000_000
)

// An entrant is a contender during one visit.
type entrant struct {
	Contender
	isCeiling bool
	runner    Runner
	dst       []float64
	deviation float64

	calls    int           // This many calls make a batch.
	lastTurn time.Duration // This is how long the last turn took.

	// best is the seconds per call in the fastest batch, which is all that counts.
	// Other programs can slow a batch, but they cannot speed it up.
	best float64
}

func newEntrant(contender Contender, outputs int) *entrant {
	e := &entrant{
		Contender: contender,
		dst:       make([]float64, max(outputs, 0)),
		deviation: math.NaN(),
		calls:     1,
		best:      math.Inf(1),
	}
	fillWithNaN(e.dst)
	return e
}

// fillWithNaN makes any entry show that the next call does not overwrite.
func fillWithNaN(dst []float64) {
	for i := range dst {
		dst[i] = math.NaN()
	}
}

// start sets the contender up and calls it once. The series has its samples from
// earlier passes, or is nil.
func (e *entrant) start(earlier *Series) (err error) {
	if e.runner, err = e.Start(); err != nil {
		return err
	}
	if len(e.dst) == 0 && e.runner.output == nil {
		return errors.New("it writes to dst, so the lineup must say how many Outputs there are")
	}
	took, err := e.runner.Time(e.dst, 1)
	if err != nil {
		return err
	}
	if took >= longTurn { // A slow call is too costly to go unused.
		e.best = took.Seconds()
	}
	if earlier != nil {
		e.calls = earlier.Calls
	}
	return e.endTurn()
}

// takeTurn times a few batches in a row, each of about the given length.
func (e *entrant) takeTurn(batch time.Duration) error {
	var warmUp, total time.Duration
	if e.runner.ManyCores {
		warmUp = wakeTime
	}
	start := cpu.Now()
	for batches := 0; batches < batchesPerTurn && total < warmUp+longTurn; {
		took, err := e.runner.Time(e.dst, e.calls)
		if err != nil {
			return err
		}
		took = max(took, time.Nanosecond)
		if took < batch/2 && e.calls < maxCalls { // This is too short to count.
			growth := min(float64(batch)/float64(took), 100)
			e.calls = min(int(float64(e.calls)*growth), maxCalls)
			continue
		}
		e.best = min(e.best, took.Seconds()/float64(e.calls))
		if total >= warmUp {
			batches++
		}
		total += took
	}
	err := e.endTurn()
	e.lastTurn = cpu.Now() - start
	return err
}

// output returns what the last call computed.
func (e *entrant) output() output {
	if e.runner.output != nil {
		return e.runner.output()
	}
	return output{values: e.dst, tolerance: float64Tolerance}
}

func (e *entrant) endTurn() error {
	if e.runner.EndTurn == nil {
		return nil
	}
	return e.runner.EndTurn(e.dst)
}
