package dataset

import (
	"fmt"
	"slices"

	"example.com/vecgrad/internal/format"
)

// maxClasses is the most classes that a file's target may have.
const maxClasses = 1000

// codeClasses numbers the target's values in order, and returns each row's number.
func (l *loader) codeClasses() ([]int, error) {
	c := l.target
	if l.Classes == nil {
		if _, err := c.isText(l.rows); err != nil { // A stray word among numbers is not a class.
			return nil, err
		}
	}
	values := c.distinctUpTo(maxClasses, l.rows)
	switch {
	case len(values) == 1:
		return nil, c.nothingToLearn(values)
	case len(values) > maxClasses:
		return nil, fmt.Errorf("%s: the target, %v, has more than the limit of %s classes. Choose another with --target",
			c.Path, c, format.Count(maxClasses))
	}
	for _, value := range values {
		l.data.Classes = append(l.data.Classes, format.Line(c.Text(value)))
	}
	l.data.Why = "chosen with --model"

	labels := make([]int, len(l.rows))
	for i, row := range l.rows {
		labels[i] = slices.IndexFunc(values, c.cell(row).Equal)
	}
	return labels, nil
}
