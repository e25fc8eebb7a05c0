package main

import (
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"gonum.org/v1/gonum/floats"

	"example.com/vecgrad/bench"
	"example.com/vecgrad/exercises/internal/starters"
	"example.com/vecgrad/exercises/solutions"
)

// These tests leave the folder yours alone, so they pass whatever state it is in.

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"exercises": func() {
		exercises[0].yours = func(dst []float64, in *input) {
			println("debugging")
			exercises[0].solution(dst, in)
			dst[0] = 0
		}
		exercises[1].yours = func([]float64, *input) {
			go panic("elsewhere")
			time.Sleep(time.Minute)
		}
		main()
	}})
}

func TestCommand(t *testing.T) { testscript.Run(t, testscript.Params{Dir: "testdata"}) }

func TestStartersAndSolutionsAreRight(t *testing.T) {
	for _, e := range exercises {
		t.Run(e.name, func(t *testing.T) {
			t.Parallel()
			if err := e.check(e.starter, 1); err != nil {
				t.Errorf("starter: %v", err)
			}
			if err := e.check(e.solution, 2); err != nil {
				t.Errorf("solution: %v", err)
			}
		})
	}
}

func TestUsualMistakesAreCaught(t *testing.T) {
	for _, e := range exercises {
		for want, mistake := range map[string]attempt{
			"sign is flipped": func(dst []float64, in *input) {
				e.solution(dst, in)
				floats.Scale(-1, dst)
			},
			"factor of 2": func(dst []float64, in *input) {
				e.solution(dst, in)
				floats.Scale(2, dst)
			},
			"changed its input": func(dst []float64, in *input) {
				e.solution(dst, in)
				in.x.Scale(2, in.x)
			},
			"panicked: runtime": func(dst []float64, _ *input) { clear(dst[:cap(dst)+1]) },
			", want ": func(dst []float64, in *input) {
				e.solution(dst, in)
				dst[1] = float64(float32(dst[1]))
			},
			"dst is not cleared": func(dst []float64, in *input) {
				fresh := make([]float64, len(dst))
				e.solution(fresh, in)
				floats.Add(dst, fresh)
			},
		} {
			if err := e.check(mistake, 1); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got error %v, want %q", e.name, err, want)
			}
		}
	}
}

func TestTheFirstThreePassWhenTheLoopIsGone(t *testing.T) {
	for _, e := range exercises[:3] {
		e.yours = e.starter // These exercises are not graded on speed, so any right answer will do.
		if v := e.grade(e.source(starters.Files), 1, time.Millisecond); v.Status != stillLoops {
			t.Errorf("%s, the starter's text: %+v", e.name, v)
		}
		if v := e.grade(e.source(solutions.Files), 1, time.Millisecond); !v.Passed {
			t.Errorf("%s, the solution's text: %+v", e.name, v)
		}
	}
}

func TestThePassMark(t *testing.T) {
	for slowdown, want := range map[float64]status{0.5: passed, 1.45: passed, 1.55: tooSlow, 40: tooSlow} {
		heat := bench.Heat{Series: []bench.Series{
			{Impl: "solution", Seconds: []float64{2}},
			{Impl: "yours", Seconds: []float64{2 * slowdown}},
		}}
		if got, message := judgeSpeed(heat); got != want {
			t.Errorf("at %v times the solution's time, got %q, want %q: %s", slowdown, got, want, message)
		}
	}
}

// Each solution that is graded on speed should be at least twice as fast as its starter.
func BenchmarkSolutionOverStarter(b *testing.B) {
	for _, e := range exercises {
		b.Run(e.name, func(b *testing.B) {
			e.yours = e.solution
			for b.Loop() {
				heat, err := e.race(1, raceBudget)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(heat.Find("solution").Over(*heat.Find("starter")).Median, "speed-up")
				b.ReportMetric(0, "ns/op")
			}
		})
	}
}
