package pool

import "time"

const (
	// Sharing may lose this much time, plus the time of warmUpRounds rounds, before
	// a pause begins. The first rounds are slow because they must fill the caches.
	allowedLoss  = 500 * time.Microsecond
	warmUpRounds = 8

	// maxSaved limits the saved time that can make up for later losses. It is
	// more than one short interruption by the operating system costs.
	maxSaved = 10 * time.Millisecond

	minPause = 5 * time.Millisecond
	maxPause = 320 * time.Millisecond
)

// A backoff decides when to stop sharing work, by exponential back-off. It counts
// the time that sharing has saved. When other programs use the other cores, helpers
// only slow the caller down and the count falls below zero. The caller then works
// alone for a pause, which doubles each time that this happens again.
type backoff struct {
	serialTime time.Duration // serialTime is the least time for a round on one core, or 0 if unknown.
	saved      time.Duration // saved is negative if sharing has lost time.
	pause      time.Duration // pause is the length of the latest pause.
	pauseEnd   time.Duration
}

func (b *backoff) allowsSharing(now time.Duration) bool { return now >= b.pauseEnd }

// recordSerial records how long a round takes, or would take, when the caller works alone.
func (b *backoff) recordSerial(elapsed time.Duration) {
	if b.serialTime == 0 || elapsed < b.serialTime {
		b.serialTime = elapsed
	}
}

// recordShared records a shared round that has just ended, and may begin a pause.
func (b *backoff) recordShared(elapsed, now time.Duration) {
	// A usual round on one core is slower than the fastest one, so add an eighth.
	b.saved += b.serialTime + b.serialTime/8 - elapsed
	switch {
	case b.saved >= maxSaved:
		b.saved = maxSaved
		b.pause = 0
	case b.saved < -allowedLoss-warmUpRounds*b.serialTime:
		b.pause = min(max(2*b.pause, minPause), maxPause)
		b.pauseEnd = now + b.pause
		b.saved = 0
		b.serialTime = 0
	}
}
