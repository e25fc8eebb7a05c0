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
	"example.com/vecgrad/internal/table"
	"example.com/vecgrad/softmax"
)

// Options says how to read a file. The zero value suits most files.
//
// A column is given by its name in any letter case, or by its number, counted from 1.
type Options struct {
	// Target is the column to predict. By default it is the last column.
	Target string
	// Features lists columns, or ranges such as "2-5". By default it is every column except the target
	// and a first column that only numbers the rows.
	Features []string

	Labels      string         // Labels is the path of a second file, which holds the target.
	Model       *vecgrad.Model // Model is by default logistic if the target has two values, and else linear.
	Softmax     bool           // Softmax asks for softmax regression, with a class for each of the target's values.
	Classes     []string       // Classes names the values to keep: for logistic, negative and then positive.
	DropMissing bool           // DropMissing drops rows with a missing cell, which are otherwise an error.

	Skip    int   // Skip is the number of lines to ignore at the start of the file.
	Header  *bool // Header says whether the first row names the columns. By default this is detected.
	Decimal byte  // Decimal is the decimal mark, '.' or ','. By default it is detected.
}

// Data is a file as a problem, and what its parts are called.
type Data struct {
	Problem  *vecgrad.Problem // Problem is nil for softmax.
	Softmax  *softmax.Problem // Softmax is nil for the other models.
	Features []string
	Target   string

	// Negative and Positive are the target's values that became 0 and 1. Both are "" if it was not recoded.
	Negative, Positive string

	// Classes has the target's value for each class of a softmax problem, in order.
	Classes []string

	Why   string   // Why gives the reason for the choice of model.
	Notes []string // Notes says what was left out or recoded.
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
	if err := memory.Check(l.features[0].Bytes + matrix); err != nil {
		return nil, fmt.Errorf("%s %w", path, err)
	}
	if err := l.makeProblem(); err != nil {
		return nil, err
	}
	data := l.data // Returning a copy lets the loader's tables be freed.
	return &data, nil
}

func (l *loader) makeProblem() error {
	x := samples{l.features, l.rows}
	if l.Softmax {
		labels, err := l.codeClasses()
		if err == nil {
			l.data.Softmax, err = softmax.NewProblem(x, labels, len(l.data.Classes))
		}
		return err
	}
	model, y, err := l.codeTarget()
	if err == nil {
		l.data.Problem, err = vecgrad.NewProblem(model, x, y)
	}
	return err
}

func (o Options) check() error {
	switch {
	case o.Skip < 0:
		return errors.New("--skip cannot be negative")
	case o.Decimal != 0 && o.Decimal != '.' && o.Decimal != ',':
		return errors.New("--decimal must be a point or a comma")
	case o.Softmax && o.Model != nil:
		return errors.New("softmax and another model cannot both be chosen")
	case o.Classes != nil && (len(o.Classes) < 2 || len(o.Classes) > 2 && !o.Softmax):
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
	rows     []int32 // These are the rows of the table that are used.
}

func (l *loader) note(text string, args ...any) {
	l.data.Notes = append(l.data.Notes, fmt.Sprintf(text, args...))
}

// readColumns reads the files, and picks the features and the target.
func (l *loader) readColumns(path string) error {
	t, err := table.Read(path, table.Options{
		Skip:           l.Skip,
		Header:         l.Header,
		Decimal:        l.Decimal,
		MayBeOneColumn: l.Labels != "",
	})
	if err != nil {
		return err
	}
	targets := t
	if l.Labels != "" {
		if targets, err = l.readLabels(t); err != nil {
			return err
		}
		l.data.Notes = slices.Clone(targets.Notes)
	}
	l.data.Notes = slices.Concat(t.Notes, l.data.Notes)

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
func (l *loader) readLabels(t *table.Table) (*table.Table, error) {
	labels, err := table.Read(l.Labels, table.Options{Decimal: l.Decimal})
	if l.Header != nil && (err != nil || labels.Rows != t.Rows) {
		// The header of the labels may be ambiguous too, so the same option is applied to it.
		labels, err = table.Read(l.Labels, table.Options{Decimal: l.Decimal, Header: l.Header})
	}
	switch {
	case err != nil:
		return nil, err
	case labels.Rows != t.Rows:
		return nil, fmt.Errorf("%s has %s but %s has %s. If both begin with a header, pass --header",
			t.Path, format.Plural(t.Rows, "row"), l.Labels, format.Count(labels.Rows))
	case t.Gaps() != nil && labels.Gaps() != nil && !slices.Equal(t.Gaps(), labels.Gaps()):
		return nil, fmt.Errorf("%s and %s have blank lines or comments between different rows, "+
			"so their rows may not match. Write NA for a missing value, or remove those lines", t.Path, l.Labels)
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
