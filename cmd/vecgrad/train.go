package main

import (
	"cmp"
	"errors"
	"math"
	"os"

	"example.com/vecgrad"
	"example.com/vecgrad/cmd/vecgrad/internal/training"
	"example.com/vecgrad/internal/output"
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

	File fileFlags `embed:"" group:"file"`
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

	data, err := c.File.load(c.Path, model{first: c.Model})
	if err != nil {
		return err
	}
	options.Names = data.Features
	trainer, err := train.New(data.Problem, options)
	if err != nil {
		return err
	}
	printNotes(trainer.Notes)
	t, err := training.Run(data, trainer, rungs)
	if err != nil {
		return err
	}
	return c.publish(t)
}

func (c trainCommand) options() (train.Options, error) {
	options := train.Options{NoScale: c.NoScale, L2: c.L2}
	if c.Rate != nil {
		options.Rate = *c.Rate
		if options.Rate == 0 {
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

func (c trainCommand) publish(t training.Training) error {
	write := t.WriteText
	aside := os.Stdout
	if c.JSON {
		write = t.WriteJSON
		aside = os.Stderr
	}
	if err := t.Check(); err != nil {
		t.WriteCosts(os.Stderr)
		return err
	}
	writeErr := write(os.Stdout) // A closed pipe must not cost the charts.
	t.WriteCosts(aside)
	if c.Out == "" {
		return writeErr
	}
	return cmp.Or(t.Draw(aside, c.Out, c.SVG), writeErr)
}
