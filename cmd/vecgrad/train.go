package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"regexp"
	"time"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/output"
	"example.com/vecgrad/internal/progress"
	"example.com/vecgrad/internal/report"
	"example.com/vecgrad/ladder"
	"example.com/vecgrad/plots"
	"example.com/vecgrad/train"
)

type trainCommand struct {
	Path    string         `arg:"" name:"file" help:"A table of text or an IDX file, gzipped or not."`
	Model   *vecgrad.Model `help:"linear or logistic (default: logistic if the target has two values)."`
	Rate    *float64       `placeholder:"A" help:"Take the textbook's plain steps at this rate (default: a safe rate, with momentum)."`
	Steps   *float64       `placeholder:"N" help:"Take exactly N steps (default: until converged)."`
	NoScale bool           `help:"Train on the features as they are, not standardized."`
	L2      float64        `name:"l2" placeholder:"L" help:"Add (L/2)·‖w‖² to the loss, the intercept excepted."`
	Impl    []string       `default:"${top}" placeholder:"RUNG" help:"Rungs to train with: ${rungs}, or all (default: ${top})."`
	isaFlag
	JSON bool   `help:"Print one JSON object."`
	Out  string `placeholder:"DIR" help:"Draw charts of the loss and the fit in this folder."`
	SVG  bool   `help:"Draw SVG in place of PNG."`

	File fileFlags `embed:"" group:"Reading the file"`
}

func (trainCommand) Help() string {
	return `Examples:

	vecgrad train exams.csv
	vecgrad train houses.csv --target price --features area,rooms --impl all --out charts
	vecgrad train x.dat --labels y.dat --no-scale --rate 0.01 --steps 1500`
}

func (c trainCommand) Run() error {
	options, err := c.options()
	if err != nil {
		return err
	}
	rungs, err := c.rungs(c.Impl)
	if err != nil {
		return err
	}
	if c.Out != "" {
		if _, err := output.Folder(c.Out); err != nil {
			return err
		}
	}

	training := report.Training{}
	if training.Data, err = c.File.load(c.Path, c.Model); err != nil {
		return err
	}
	options.Names = training.Data.Features
	trainer, err := train.New(training.Data.Problem, options)
	if err != nil {
		return err
	}
	printNotes(trainer.Notes)
	if training.Fits, err = fitEach(trainer, rungs); err != nil {
		return err
	}
	return c.publish(training)
}

func (c trainCommand) options() (train.Options, error) {
	options := train.Options{NoScale: c.NoScale, L2: c.L2}
	if c.Rate != nil {
		if options.Rate = *c.Rate; options.Rate == 0 {
			return options, errors.New("--rate must be above 0")
		}
	}
	if c.Steps != nil {
		if *c.Steps != math.Trunc(math.Abs(*c.Steps)) || *c.Steps > math.MaxInt32 {
			return options, errors.New("--steps must be a whole number, from 0 to two billion")
		}
		options.Steps = new(int(*c.Steps))
	}
	return options, nil
}

func fitEach(trainer *train.Trainer, rungs []ladder.Rung) (fits []plots.Fit, err error) {
	meter := progress.New(time.Second)
	defer meter.Clear()
	for i, rung := range rungs {
		trainer.Progress = func(step, limit int) {
			if meter.Due() {
				meter.Show((float64(i)+float64(step)/float64(limit))/float64(len(rungs)),
					fmt.Sprintf("%s: step %s of at most %s", rung.Name, format.Count(step), format.Count(limit)))
			}
		}
		result, err := trainer.Fit(rung.New)
		if err != nil {
			return nil, err
		}
		fits = append(fits, plots.Fit{Rung: rung.Name, Result: result})
	}
	return fits, nil
}

func (c trainCommand) publish(training report.Training) error {
	write, aside := training.WriteText, os.Stdout
	if c.JSON {
		write, aside = training.WriteJSON, os.Stderr
	}
	if training.Fits[0].Converged && training.Disagreement() > report.Agreement {
		training.WriteCosts(os.Stderr)
		return errors.New("the rungs converged on different weights")
	}
	writeErr := write(os.Stdout) // A closed pipe must not cost the charts.
	if len(training.Fits) > 1 {
		training.WriteCosts(aside)
	}
	if c.Out == "" {
		return writeErr
	}
	return cmp.Or(c.draw(aside, training), writeErr)
}

var trainingChart = regexp.MustCompile(`^(fit|loss-steps|loss-seconds)\.(png|svg)$`)

func (c trainCommand) draw(terminal io.Writer, training report.Training) error {
	charts, err := plots.DrawTraining(plots.Options{SVG: c.SVG, Rungs: ladder.Names()}, training.Data, training.Fits)
	if err != nil {
		return err
	}
	kept, err := output.Archive(c.Out, trainingChart.MatchString)
	if err != nil {
		return err
	}
	if err := plots.Save(c.Out, charts); err != nil {
		return err
	}
	fmt.Fprintf(terminal, "\nWrote %s to %s\n", format.Plural(len(charts), "chart"), c.Out)
	if kept != "" {
		fmt.Fprintf(terminal, "Moved the earlier charts to %s\n", kept)
	}
	return nil
}
