// Package dataset makes problems: seeded synthetic ones, and those in users' files.
//
// [Load] changes no value and loses no row without saying so. Where a file can be
// read in two ways it returns an error that names the cause and, by its flag in
// the vecgrad command, the option that settles it.
package dataset

import (
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/memory"
)

// Options says how to read a file. The zero value suits most.
type Options struct {
	// A column is given by its name in any letter case, or by its number from 1.
	// Features may also hold ranges such as "2-5".
	Target   string   // by default the last column
	Features []string // by default all others, less a first one that numbers the rows

	Labels      string         // a second file, which holds the target
	Model       *vecgrad.Model // by default logistic if the target has two values
	Classes     []string       // two of the target's values to keep; the second is positive
	DropMissing bool           // drop rows with a missing cell, and do not refuse them

	Skip    int   // lines to pass over at the start of the file
	Header  *bool // whether the first row names the columns; by default the file decides
	Decimal byte  // the decimal mark, '.' or ','; by default the file decides
}

// Data is a file as a problem, and what its parts are called.
type Data struct {
	Problem  *vecgrad.Problem
	Features []string
	Target   string

	// For a target with two values, those that became 0 and 1. Otherwise both are "".
	Negative, Positive string

	Why   string   // the reason for the model
	Notes []string // what was left out or recoded
}

// Load reads a table of text or an IDX file, gzipped or not.
func Load(path string, options Options) (*Data, error) {
	if err := options.check(); err != nil {
		return nil, err
	}
	l := loader{Options: options}
	if err := l.readColumns(path); err != nil {
		return nil, err
	}
	if err := l.chooseRows(); err != nil {
		return nil, err
	}
	if err := l.codeFeatures(); err != nil {
		return nil, err
	}
	const extraColumns = 3 // These are the ones, and the targets twice.
	matrix := 8 * float64(len(l.rows)) * float64(len(l.features)+extraColumns)
	if err := memory.Check(l.features[0].bytes + matrix); err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	model, y, err := l.codeTarget()
	if err != nil {
		return nil, err
	}
	l.data.Problem, err = vecgrad.NewProblem(model, samples{l.features, l.rows}, y)
	data := l.data // a copy, so that the loader's tables can be freed
	return &data, err
}

func (o Options) check() error {
	switch {
	case o.Skip < 0:
		return errors.New("--skip cannot be negative")
	case o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',':
		return errors.New("--decimal must be a point or a comma")
	case o.Classes != nil && len(o.Classes) != 2:
		return errors.New("--classes takes two values, such as --classes cat,dog")
	}
	return nil
}

// A loader takes a file through the steps of Load.
type loader struct {
	Options
	data     Data
	features []*column
	target   *column
	rows     []int32 // those of the table that are used
}

func (l *loader) note(text string, args ...any) {
	l.data.Notes = append(l.data.Notes, fmt.Sprintf(text, args...))
}

// readColumns reads the files, and picks the features and the target.
func (l *loader) readColumns(path string) error {
	t, err := readTable(path, l.Options)
	if err != nil {
		return err
	}
	targets := t
	if l.Labels != "" {
		if targets, err = l.readLabels(t); err != nil {
			return err
		}
		l.data.Notes = slices.Clone(targets.notes)
	}
	l.data.Notes = slices.Concat(t.notes, l.data.Notes)

	if l.target, err = l.pickTarget(t, targets); err != nil {
		return err
	}
	if l.features, err = l.pickFeatures(t); err != nil {
		return err
	}
	l.data.Target = l.target.name
	for _, feature := range l.features {
		l.data.Features = append(l.data.Features, feature.name)
	}
	return nil
}

// readLabels reads the second file, whose rows must match those of t.
func (l *loader) readLabels(t *table) (*table, error) {
	labels, err := readTable(l.Labels, Options{Decimal: l.Decimal})
	if l.Header != nil && (err != nil || labels.rows != t.rows) { // it settles a doubt here too
		labels, err = readTable(l.Labels, Options{Decimal: l.Decimal, Header: l.Header})
	}
	switch {
	case err != nil:
		return nil, err
	case labels.rows != t.rows:
		return nil, fmt.Errorf("%s has %s but %s has %s. If both begin with a header, pass --header",
			t.path, format.Plural(t.rows, "row"), l.Labels, format.Count(labels.rows))
	case t.gaps() != nil && labels.gaps() != nil && !slices.Equal(t.gaps(), labels.gaps()):
		return nil, fmt.Errorf("%s and %s have blank lines or comments between different rows, so their rows may not match. Write NA for a missing value, or remove those lines", t.path, l.Labels)
	}
	return labels, nil
}

// samples shows the chosen rows and columns as a matrix, without a copy.
type samples struct {
	features []*column
	rows     []int32
}

func (s samples) Dims() (n, m int)    { return len(s.rows), len(s.features) }
func (s samples) At(i, j int) float64 { return s.features[j].number(s.rows[i]) }
func (s samples) T() mat.Matrix       { return mat.Transpose{Matrix: s} }
