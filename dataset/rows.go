package dataset

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/table"
)

// chooseRows keeps the rows of the wanted classes that have every cell.
func (l *loader) chooseRows() error {
	classes, err := l.findClasses()
	if err != nil {
		return err
	}
	t := l.features[0].Table
	used := append(slices.Clone(l.features), l.target)
	if err := checkForTotals(t); err != nil {
		return err
	}

	var dropped, otherClass int
	l.rows = make([]int32, 0, t.Rows)
	for row := range int32(t.Rows) {
		label := l.target.cell(row)
		if classes != nil && !l.target.IsMissing(label) && !slices.ContainsFunc(classes, label.Equal) {
			otherClass++
			continue
		}
		switch missing := firstMissing(used, row); {
		case missing == nil:
			l.rows = append(l.rows, row)
		case l.DropMissing:
			dropped++
		default:
			return missing.missingValueError(row)
		}
	}

	if otherClass > 0 {
		l.note("left out %s of other classes", format.Plural(otherClass, "row"))
	}
	if dropped > 0 {
		l.note("dropped %s with missing values", format.Plural(dropped, "row"))
	}
	if len(l.rows) == 0 {
		return fmt.Errorf("every row of %s has a missing value: leave out the empty columns with --features", t.Path)
	}
	return nil
}

// firstMissing returns the first column in which the row has no value, or nil. A short row always counts
// as missing a value, even if the columns in use are filled, because its cells may have shifted.
func firstMissing(columns []*column, row int32) *column {
	for _, c := range columns {
		if !c.AllNumbers(c.index) && c.IsMissing(c.cell(row)) {
			return c
		}
	}
	for _, c := range []*column{columns[0], columns[len(columns)-1]} {
		if c.IsShort(int(row)) {
			return newColumn(c.Table, len(c.Names)-1)
		}
	}
	return nil
}

func (c *column) missingValueError(row int32) error {
	cause := c.quoted(row) + " is a missing or non-finite value"
	if c.IsShort(int(row)) {
		cause = "the row is too short"
	} else if c.Text(c.cell(row)) == "" {
		cause = "the cell is empty"
	}
	return c.errorAt(row, "%s. Mend it, or pass --drop-missing to leave out such rows", cause)
}

var summaryLabel = regexp.MustCompile(`(?i)^((grand )?totals?|sum|mean|median|average|avg|sd|std|stdev):?$`)

// checkForTotals refuses a row near the end that sums up the others.
func checkForTotals(t *table.Table) error {
	const lastRows = 8
	first := newColumn(t, 0)
	labels := map[string]int{}
	for row := 0; row < t.Rows && !t.AllNumbers(0); row++ {
		if c := first.cell(int32(row)); !c.IsNumber() {
			labels[t.Text(c)]++
		}
	}
	for row := int32(max(t.Rows-lastRows, 0)); int(row) < t.Rows; row++ {
		if label := t.Text(first.cell(row)); labels[label] == 1 && summaryLabel.MatchString(label) {
			return first.errorAt(row, "%s looks like a row of totals or statistics, not a sample. Remove it",
				table.Quote(label))
		}
	}
	return nil
}

// findClasses returns the target's cells that --classes names, or nil without it.
func (l *loader) findClasses() (classes []table.Cell, err error) {
	for _, name := range l.Classes {
		name = strings.TrimSpace(name)
		number, isNumeric := table.ParseNumber(name)
		row := int32(0)
		for ; int(row) < l.target.Rows; row++ {
			c := l.target.cell(row)
			sameNumber := c.IsNumber() && isNumeric && float64(c) == number
			sameText := !c.IsNumber() && strings.EqualFold(l.target.Text(c), name)
			if sameNumber || sameText {
				break
			}
		}
		if int(row) == l.target.Rows {
			return nil, fmt.Errorf("%s has no class %s in %v: it has %s",
				l.target.Path, table.Quote(name), l.target, l.target.list(l.target.distinct(nil)))
		}
		class := l.target.cell(row)
		if slices.ContainsFunc(classes, class.Equal) {
			return nil, errors.New("--classes needs different values")
		}
		l.target.MarkPresent(class) // Even "-" or "None" is a class if the user asks for it.
		classes = append(classes, class)
	}
	if classes != nil {
		l.target.positive = classes[1]
	}
	return classes, nil
}
