// Package training fits a file with one or more rungs, and shows the result as
// text, as JSON and as charts.
package training

import (
	"errors"
	"fmt"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/cmd/vecgrad/internal/progress"
	"example.com/vecgrad/dataset"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/train"
)

// A Training is one or more fits of the same data.
type Training struct {
	data *dataset.Data
	fits []fit
}

// A fit is the result of training with one rung.
type fit struct {
	rung string
	*train.Result
}

// Run fits the data with each rung that accepts it, and shows its progress.
func Run(data *dataset.Data, trainer *train.Trainer, rungs []ladder.Rung) (Training, error) {
	t := Training{data: data}
	rungs = ladder.Takers(rungs, data.Problem)
	if len(rungs) == 0 {
		return t, errors.New("--impl: every rung that was chosen declines this data")
	}
	meter := progress.New("Training", time.Second)
	defer meter.Clear()
	for i, rung := range rungs {
		trainer.Progress = func(step, limit int) {
			if meter.Due() {
				done := (float64(i) + float64(step)/float64(limit)) / float64(len(rungs))
				meter.Show(done, fmt.Sprintf("%s: step %s of %s", rung.Name, format.Count(step), format.Count(limit)))
			}
		}
		result, err := trainer.Fit(rung.New)
		if err != nil {
			return t, err
		}
		t.fits = append(t.fits, fit{rung.Name, result})
	}
	return t, nil
}

// shown returns the fit whose weights are shown, which is the highest rung's.
func (t Training) shown() fit { return t.fits[len(t.fits)-1] }

func (t Training) results() (results []*train.Result) {
	for _, f := range t.fits {
		results = append(results, f.Result)
	}
	return results
}

// Check returns an error if the rungs converged, but not on the same weights.
func (t Training) Check() error {
	if _, agree := train.Agreement(t.results()); t.fits[0].Converged && !agree {
		return errors.New("the rungs converged on different weights")
	}
	return nil
}

func (t Training) isClassifier() bool {
	switch t.data.Problem.Model() {
	case vecgrad.Linear:
		return false
	case vecgrad.Logistic:
		return true
	}
	panic("vecgrad: unknown model")
}
