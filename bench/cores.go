package bench

import (
	"sync"
	"sync/atomic"
	"time"

	"example.com/vecgrad/internal/cpu"
)

// measureCores is a variable so that a test can know what it gives.
var measureCores = effectiveCores

// effectiveCores measures how many cores' worth of arithmetic the machine gives
// at this moment. That is less than its number of cores when other programs are
// busy, or when two of its cores are really one.
func effectiveCores() float64 {
	cores := cpu.Cores()
	if cores == 1 {
		return 1
	}
	counters := make([]counter, cores)
	alone := arithmeticRate(counters)

	var stop atomic.Bool
	var helpers sync.WaitGroup
	for i := 1; i < cores; i++ {
		helpers.Go(func() {
			for !stop.Load() {
				counters[i].compute()
			}
		})
	}
	// The other cores get as long to wake as a contender's would.
	together := 0.0
	for start := cpu.Now(); cpu.Now()-start < wakeTime && together < 0.9*float64(cores)*alone; {
		together = max(together, arithmeticRate(counters))
	}
	stop.Store(true)
	helpers.Wait()

	alone = max(alone, arithmeticRate(counters))
	return min(max(together/alone, 1), float64(cores))
}

// arithmeticRate computes for a moment, and returns how many blocks of arithmetic
// all cores finished in each second of it.
func arithmeticRate(counters []counter) float64 {
	const moment = 150 * time.Microsecond
	total := func() (blocks int64) {
		for i := range counters {
			blocks += counters[i].blocks.Load()
		}
		return blocks
	}
	start := cpu.Now()
	before := total()
	for ok := true; ok; ok = cpu.Now()-start < moment {
		counters[0].compute()
	}
	return float64(total()-before) / (cpu.Now() - start).Seconds()
}

// A counter counts the blocks of arithmetic that one core has done.
type counter struct {
	blocks atomic.Int64
	result float64   // Storing the result keeps the compiler from removing the work.
	_      [128]byte // This prevents false sharing.
}

// compute does about a microsecond of arithmetic in registers. Its many
// independent sums keep a core's arithmetic units full, so a second thread on the
// same core has nothing to add.
func (c *counter) compute() {
	const factor = 0.5
	s0, s1, s2, s3, s4, s5 := 0.1, 0.2, 0.3, 0.4, 0.5, 0.6
	s6, s7, s8, s9, s10, s11 := 0.7, 0.8, 0.9, 1.1, 1.2, 1.3
	for range 400 {
		s0, s1, s2, s3 = s0*factor+1, s1*factor+1, s2*factor+1, s3*factor+1
		s4, s5, s6, s7 = s4*factor+1, s5*factor+1, s6*factor+1, s7*factor+1
		s8, s9, s10, s11 = s8*factor+1, s9*factor+1, s10*factor+1, s11*factor+1
	}
	c.result = s0 + s1 + s2 + s3 + s4 + s5 + s6 + s7 + s8 + s9 + s10 + s11
	c.blocks.Add(1)
}
