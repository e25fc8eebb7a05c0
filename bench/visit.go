package bench

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"example.com/vecgrad/internal/cpu"
)

// A visit is one setting up and timing of the contenders at one size.
type visit struct {
	race     Race
	schedule *schedule
	heat     *scheduledHeat
	checker  checker
	entrants []*entrant
}

// visit times each contender, and enters the times in the heat.
func (r Race) visit(ctx context.Context, s *schedule, heat *scheduledHeat) (err error) {
	defer recoverAsError(&err)
	start := cpu.Now()
	runtime.GC() // The last visit's data makes room for this one's.
	defer runtime.KeepAlive(shuffleHeap())

	lineup, err := r.Prepare(heat.Size)
	if err != nil {
		return err
	}
	v := visit{race: r, schedule: s, heat: heat, checker: checker{custom: lineup.Check}}
	if err := v.enter(ctx, lineup); err != nil {
		return err
	}
	runtime.GC() // A collection now will not come during a turn.
	cores := measureCores()
	if heat.Operations = lineup.Operations; heat.Operations > 0 {
		heat.Peak = max(heat.Peak, peakRate())
	}

	if err := v.round(ctx, heat.visits); err != nil {
		return err
	}
	minDuration := cpu.Now() - start
	if err := v.moreRounds(ctx, start+heat.visitTime); err != nil {
		return err
	}
	if err := v.forEach(0, v.checkAfterTiming); err != nil {
		return err
	}

	heat.record(s.pass, v.entrants, float64(lineup.Bytes), cores)
	if heat.visits == 1 { // The next visits will not wait for a contender that has proved too slow.
		staying := s.admit(heat, lineup.Contenders)
		for _, e := range v.entrants {
			if !e.isCeiling && !slices.ContainsFunc(staying, func(c Contender) bool { return c.Name == e.Name }) {
				minDuration -= 2 * e.lastTurn
			}
		}
	}
	heat.updateCost(minDuration)
	return nil
}

// recoverAsError turns a panic into an error that says where it happened, so that
// a fault in one contender does not cost all that has been measured.
func recoverAsError(err *error) {
	cause := recover()
	if cause == nil {
		return
	}
	calls := make([]uintptr, 32)
	frames := runtime.CallersFrames(calls[:runtime.Callers(2, calls)])
	frame, more := frames.Next()
	for more && strings.HasPrefix(frame.Function, "runtime.") {
		frame, more = frames.Next()
	}
	*err = fmt.Errorf("panic at %s:%d: %v", filepath.Base(frame.File), frame.Line, cause)
}

// enter starts each contender that has not retired, and checks its first output.
func (v *visit) enter(ctx context.Context, lineup Lineup) error {
	if len(lineup.Contenders) == 0 {
		return errors.New("a lineup needs contenders")
	}
	var names []string
	for _, contender := range lineup.Contenders {
		name := word(contender.Name) // This is how the results will spell it.
		if name == "" {
			return errors.New("a contender has no name")
		}
		if slices.Contains(names, name) {
			return fmt.Errorf("two contenders are named %s", name)
		}
		names = append(names, name)
	}
	for _, contender := range v.schedule.admit(v.heat, lineup.Contenders) {
		v.entrants = append(v.entrants, newEntrant(contender, lineup.Outputs))
	}
	if lineup.Bytes > 0 {
		ceiling := newEntrant(readCeiling(lineup.Bytes, names), 1)
		ceiling.isCeiling = true
		v.entrants = append(v.entrants, ceiling)
	}

	return v.forEach(0, func(e *entrant) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err := e.start(v.heat.Find(e.Name)); err != nil {
			return err
		}
		return v.check(e, "wrong output")
	})
}

// round gives each entrant a turn. The order rotates with the round's number.
func (v *visit) round(ctx context.Context, number int) error {
	return v.forEach(number, func(e *entrant) error {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		return e.takeTurn(v.race.Batch)
	})
}

// moreRounds fills the time until the deadline. Every entrant has had a turn by
// now, so an interrupt only ends the visit early, and its samples are kept.
func (v *visit) moreRounds(ctx context.Context, deadline time.Duration) error {
	for number := v.heat.visits + 1; ; number++ {
		end := cpu.Now()
		for _, e := range v.entrants {
			end += e.lastTurn
		}
		if end > deadline || len(v.entrants) == 0 {
			return nil
		}
		if err := v.round(ctx, number); err != nil {
			if ctx.Err() != nil {
				return nil
			}
			return err
		}
	}
}

func (v *visit) checkAfterTiming(e *entrant) error {
	return v.check(e, "wrong output after repeated calls")
}

// check judges an entrant's output. A wrong one takes the contender's earlier
// samples at this size with it, since they cannot be trusted either.
func (v *visit) check(e *entrant, failure string) error {
	if e.isCeiling {
		return nil
	}
	judge := &v.checker
	if e.Check != nil {
		judge = &checker{custom: e.Check}
	}
	deviation, err := judge.check(e.Name, e.output())
	if err != nil {
		v.heat.remove(e.Name)
		return fmt.Errorf("%s: %w", failure, err)
	}
	e.deviation = deviation
	fillWithNaN(e.dst)
	return nil
}

// forEach does a step for every entrant, beginning with the one at the given
// place. An optional entrant that fails leaves the race.
func (v *visit) forEach(first int, step func(*entrant) error) error {
	entrants := slices.Clone(v.entrants)
	for i := range entrants {
		e := entrants[(first+i)%len(entrants)]
		err := step(e)
		if err == nil {
			continue
		}
		if !e.Optional || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
			return fmt.Errorf("%s: %w", e.Name, err)
		}
		v.schedule.withdraw(e.Name, v.heat, err)
		v.entrants = slices.DeleteFunc(v.entrants, func(other *entrant) bool { return other == e })
	}
	return nil
}
