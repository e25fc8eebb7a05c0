package ladder

import (
	"errors"
	"strings"
	"testing"
	"time"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/impl5_simd"
	"example.com/vecgrad/verify"
)

type doubled struct{ vecgrad.Gradient }

func (g doubled) Grad(dst, w []float64) {
	g.Gradient.Grad(dst, w)
	for j := range dst {
		dst[j] *= 2
	}
}

func TestAWrongRungFailsTheRun(t *testing.T) {
	wrong := Rung{Name: "wrong", New: func(p *vecgrad.Problem) vecgrad.Gradient { return doubled{Rungs()[0].New(p)} }}
	plan := Plan{Models: vecgrad.Models(), Shapes: []Shape{{N: 9, M: 2}}, Rungs: []Rung{wrong}, Set: impl5_simd.PlainGo}
	race, err := plan.Race(0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := race.Run(t.Context()); err == nil || !strings.Contains(err.Error(), "factor of 2") {
		t.Errorf("got error %v", err)
	}
}

func TestARungThatDeclinesIsLeftOut(t *testing.T) {
	choosy := Rungs()[1]
	choosy.Declines = func(p *vecgrad.Problem) bool { return len(p.Y()) < 10 }
	plan := Plan{
		Models: []vecgrad.Model{vecgrad.Linear},
		Shapes: []Shape{{N: 9, M: 2}, {N: 10, M: 2}},
		Rungs:  []Rung{Rungs()[0], choosy},
	}
	race, err := plan.Race(0)
	if err != nil {
		t.Fatal(err)
	}
	for i, size := range race.Sizes {
		if lineup, err := race.Prepare(size); err != nil || len(lineup.Contenders) != i+1 {
			t.Errorf("at %v there are %d contenders, and the error %v", size, len(lineup.Contenders), err)
		}
	}
}

func TestTheSameLineIsNotDrawnTwice(t *testing.T) {
	small, _, err := Plan{}.Problem(vecgrad.Linear, Shape{N: 10, M: 2, ValueBytes: 1})
	if err != nil {
		t.Fatal(err)
	}
	for chosen, want := range map[string]string{"6,7": "parallel", "7": "parallel", "1,7": "loops,parallel"} {
		rungs, _ := Select(strings.Split(chosen, ","), impl5_simd.InstructionSets()[0])
		var names []string
		for _, rung := range Takers(rungs, small) {
			names = append(names, rung.Name)
		}
		if got := strings.Join(names, ","); got != want {
			t.Errorf("of the rungs %s, got %s", chosen, got)
		}
	}
}

func TestTraitsReachTheRace(t *testing.T) {
	shape := Shape{N: 10_000, M: 31}
	problem, w, err := Plan{}.Problem(vecgrad.Linear, shape)
	if err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]struct {
		manyCores bool
		copies    float64
	}{"matrix": {false, 0}, "simd": {false, 1}, "parallel": {true, 1}} {
		rung, _ := Find(name)
		setUp := func() vecgrad.Gradient { return rung.New(problem) }
		runner, err := (&trial{shape: shape}).contender(entry{rung, setUp}, w).Start()
		copies := (Plan{Rungs: []Rung{rung}}.bytesAt(shape) - Plan{}.bytesAt(shape)) / shape.Bytes()
		if err != nil || runner.ManyCores != want.manyCores || copies != want.copies {
			t.Errorf("%s: got ManyCores %v, %v copies and the error %v", name, runner.ManyCores, copies, err)
		}
	}
}

func TestTheStandardSweepFitsInTwoGigabytes(t *testing.T) {
	for _, shape := range append(standardSweep(), Wide()) {
		if bytes := (Plan{Rungs: Rungs()}).bytesAt(shape); bytes > 1.8e9 {
			t.Errorf("%v takes %g bytes", shape, bytes)
		}
	}
}

func TestAnOverflowIsNotBlamedOnARung(t *testing.T) {
	x := mat.NewDense(2, 1, []float64{1e160, 2e160})
	problem, err := vecgrad.NewProblem(vecgrad.Linear, x, []float64{3e160, 1e160})
	if err != nil {
		t.Fatal(err)
	}
	plan := Plan{Rungs: Rungs()}
	if err := plan.UseData("huge", problem, nil); err != nil {
		t.Fatal(err)
	}
	race, err := plan.Race(0)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := race.Run(t.Context()); !errors.Is(err, verify.ErrOverflow) || strings.Contains(err.Error(), "wrong") {
		t.Errorf("got error %v", err)
	}
}

func TestRepeatedRowsPassTheCheck(t *testing.T) {
	const n = 300_000 // The samples are of six kinds, sorted by label.
	x, y := mat.NewDense(n, 1, nil), make([]float64, n)
	for i := range y {
		x.Set(i, 0, 0.1*float64(i%3))
		if i > n*9/10 {
			y[i] = 1
		}
	}
	for _, model := range vecgrad.Models() {
		problem, err := vecgrad.NewProblem(model, x, y)
		if err != nil {
			t.Fatal(err)
		}
		plan := Plan{Rungs: Rungs()}
		if err := plan.UseData("survey", problem, []int{n}); err != nil {
			t.Fatal(err)
		}
		race, err := plan.Race(0)
		if err == nil {
			race.Budget = time.Millisecond
			_, err = race.Run(t.Context())
		}
		if err != nil {
			t.Error(err)
		}
	}
}
