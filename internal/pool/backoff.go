package pool

import "time"

const (
	openingCredit = 500 * time.Microsecond
	fullCredit    = 10 * time.Millisecond // more than one hiccup of the machine costs
	coldRounds    = 8                     // of credit besides, as the first rounds must fill the caches
	shortestPause = 5 * time.Millisecond
	longestPause  = 320 * time.Millisecond
)

// A ledger keeps count of the time that sharing has saved. When other programs
// have the other cores, helpers only get in the caller's way. The count then runs
// out, and the caller works alone for a while, longer each time that it recurs.
type ledger struct {
	alone   time.Duration // the least that a round would take alone; 0 if unknown
	balance time.Duration // over the opening credit
	pause   time.Duration
	until   time.Duration // the end of the pause
}

func (l *ledger) allowsSharing(now time.Duration) bool { return now >= l.until }

// observe takes note of how long a round would take alone at the caller's pace.
func (l *ledger) observe(alone time.Duration) {
	if l.alone == 0 || alone < l.alone {
		l.alone = alone
	}
}

// charge enters a shared round that ended now.
func (l *ledger) charge(took, now time.Duration) {
	// The least time is better than the usual one, so allow an eighth more.
	l.balance += l.alone + l.alone/8 - took
	switch {
	case l.balance >= fullCredit:
		l.balance, l.pause = fullCredit, 0
	case l.balance < -openingCredit-coldRounds*l.alone:
		l.pause = min(max(2*l.pause, shortestPause), longestPause)
		l.until, l.balance, l.alone = now+l.pause, 0, 0
	}
}
