package peers

import (
	"context"
	"fmt"
	"strings"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/bench"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/format"
)

// A member is a peer that has started. It has a process with one thread, and may
// have another with all, since not every library can change that while it runs.
type member struct {
	peer
	versions       string
	single, shared *process

	// singleLoses marks the problems on which one thread is not worth another trial.
	singleLoses map[problemKey]bool
}

type problemKey struct {
	model      vecgrad.Model
	n, columns int
}

func startMember(ctx context.Context, p peer, dir string) (*member, error) {
	m := &member{peer: p, singleLoses: map[problemKey]bool{}}
	var err error
	m.single, err = m.start(ctx, dir, 1)
	if err == nil && !p.interpreted && cpu.Cores() > 1 {
		m.shared, err = m.start(ctx, dir, cpu.Cores())
	}
	if err != nil {
		m.stop()
		return nil, err
	}
	return m, nil
}

// start starts one process, and waits until it is ready.
func (m *member) start(ctx context.Context, dir string, threads int) (*process, error) {
	p, err := startProcess(ctx, m.command, dir, threads)
	if err != nil {
		return nil, err
	}
	line, err := p.readLine(4 * replyTimeout) // Numba compiles first, beside all the others.
	if err != nil {
		return nil, err
	}
	versions, isReady := strings.CutPrefix(line, "ready ")
	if !isReady {
		p.stop()
		return nil, fmt.Errorf("it began with %q", format.Clip(line, 80))
	}
	m.versions = versions
	return p, nil
}

func (m *member) stop() {
	for _, p := range []*process{m.single, m.shared} {
		if p != nil {
			p.stop()
		}
	}
}

// load gives the problem to the member, and returns its faster process as a Runner.
func (m *member) load(p *vecgrad.Problem) (bench.Runner, error) {
	n, columns := p.X().Dims()
	const valuesPerTimeout = 5e6
	timeout := time.Duration(float64(replyTimeout) * (1 + float64(n)*float64(columns)/valuesPerTimeout))
	best, err := m.faster(problemKey{p.Model(), n, columns}, timeout)
	if err != nil {
		return bench.Runner{}, err
	}
	return bench.Runner{
		ManyCores: best == m.shared,
		Time: func(_ []float64, calls int) (time.Duration, error) {
			seconds, err := best.ask(timeout, 1, "time", calls)
			if err != nil {
				return 0, err
			}
			if !(seconds[0] > 0 && seconds[0] < timeout.Seconds()) {
				return 0, fmt.Errorf("it gave a time of %v seconds", seconds[0])
			}
			return time.Duration(seconds[0] * float64(time.Second)), nil
		},
		EndTurn: func(dst []float64) error {
			gradient, err := best.ask(timeout, columns, "gradient")
			if err != nil {
				return err
			}
			copy(dst, gradient)
			_, err = best.ask(timeout, 1, "rest")
			return err
		},
	}, nil
}

// faster loads the problem, and returns the process that was faster in a trial.
// The trial is repeated in each pass, since other cores can be busy for a while.
func (m *member) faster(key problemKey, timeout time.Duration) (*process, error) {
	trial := func(p *process) (float64, error) {
		seconds, err := p.ask(timeout, 1, "load", key.model, key.n, key.columns)
		if err != nil {
			return 0, err
		}
		_, err = p.ask(timeout, 1, "rest")
		return seconds[0], err
	}
	if m.shared == nil {
		_, err := trial(m.single)
		return m.single, err
	}
	sharedTime, err := trial(m.shared)
	if err != nil || m.singleLoses[key] {
		return m.shared, err
	}
	singleTime, err := trial(m.single)
	if err != nil {
		return nil, err
	}

	const clearLoss = 1.4
	m.singleLoses[key] = singleTime > clearLoss*sharedTime
	winner, loser := m.shared, m.single
	if singleTime < sharedTime {
		winner, loser = loser, winner
	}
	_, err = loser.ask(timeout, 1, "drop")
	return winner, err
}
