package dataset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/table"
)

// maxListedValues is the largest number of a column's values that a message lists.
const maxListedValues = 12

// distinct returns the column's different values in the given rows, sorted. If rows is nil, it looks
// at every row. It stops when it has found one more than maxListedValues.
func (c *column) distinct(rows []int32) []table.Cell { return c.distinctUpTo(maxListedValues, rows) }

func (c *column) distinctUpTo(limit int, rows []int32) (values []table.Cell) {
	count := len(rows)
	if rows == nil {
		count = c.Rows
	}
	for i := 0; i < count && len(values) <= limit; i++ {
		row := int32(i)
		if rows != nil {
			row = rows[i]
		}
		if value := c.cell(row); !c.IsMissing(value) && !slices.ContainsFunc(values, value.Equal) {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, func(a, b table.Cell) int {
		byText := strings.Compare(strings.ToLower(c.Text(a)), strings.ToLower(c.Text(b)))
		return cmp.Or(cmp.Compare(a, b), byText)
	})
	return values
}

func (c *column) list(values []table.Cell) string {
	var texts []string
	for _, value := range values[:min(len(values), maxListedValues)] {
		texts = append(texts, table.Quote(c.Text(value)))
	}
	if len(values) > maxListedValues {
		texts = append(texts, "more")
	}
	return cmp.Or(format.List(texts), "no values")
}

// withSymbol matches an amount of money or a percentage.
var withSymbol = regexp.MustCompile(`^-?\p{Sc} ?-?[\d.,]+$|^-?[\d.,]+ ?[\p{Sc}%]$`)

// isText reports whether the column holds text in the given rows. A little text
// among numbers, or numbers beside one word, is an error.
func (c *column) isText(rows []int32) (bool, error) {
	if c.AllNumbers(c.index) {
		return false, nil
	}
	var texts []int32
	for _, row := range rows {
		if !c.cell(row).IsNumber() {
			texts = append(texts, row)
		}
	}
	if len(texts) > 0 && withSymbol.MatchString(c.Text(c.cell(texts[0]))) {
		return false, c.errorAt(texts[0], "%s is not a plain number: save the column without its symbol",
			c.quoted(texts[0]))
	}
	if len(texts) == 0 || len(texts) == len(rows) || 2*len(texts) > len(rows) && len(c.distinct(rows)) > 2 {
		return len(texts) > 0, nil
	}
	return false, c.errorAt(texts[0], "%s is not a number", c.quoted(texts[0]))
}

// codeFeatures turns text with two values into 0 and 1, and refuses other text.
func (l *loader) codeFeatures() error {
	var usable []*column
	var refused []string
	for _, c := range l.features {
		isText, err := c.isText(l.rows)
		if err != nil {
			return err
		}
		if isText {
			values := c.distinct(l.rows)
			if len(values) != 2 {
				first := l.rows[0]
				example := fmt.Sprintf("%v, such as %s on line %d", c, c.quoted(first), c.Line(int(first)))
				refused = append(refused, example)
				continue
			}
			c.isCoded = true
			c.positive = values[1]
			l.note("%v: %s is 0 and %s is 1", c, table.Quote(c.Text(values[0])), table.Quote(c.Text(values[1])))
		}
		usable = append(usable, c)
	}
	if len(refused) == 0 {
		return nil
	}
	advice := "Choose other columns with --features"
	if len(usable) > 0 {
		advice = "To use the rest, pass --features " + featuresFlag(usable)
	}
	return fmt.Errorf("%s has text or dates in %s. A feature must be numbers, or text with two values. %s",
		l.features[0].Path, format.Clip(strings.Join(refused, "; in "), 600), advice)
}

// codeTarget chooses the model and returns the targets for it.
func (l *loader) codeTarget() (vecgrad.Model, []float64, error) {
	c := l.target
	values := c.distinct(l.rows)
	isText := l.Classes != nil
	if !isText {
		var err error
		isText, err = c.isText(l.rows)
		if err != nil {
			return 0, nil, err
		}
	}

	model := vecgrad.Linear
	l.data.Why = "the target has more than two values"
	if len(values) == 2 {
		model = vecgrad.Logistic
		l.data.Why = "the target has two values"
	}
	if l.Model != nil {
		model = *l.Model
		l.data.Why = "chosen with --model"
	}

	var needsTwo bool
	switch model {
	case vecgrad.Linear:
		needsTwo = isText
	case vecgrad.Logistic:
		needsTwo = true
	default:
		return 0, nil, fmt.Errorf("vecgrad: unknown model %d", int(model))
	}

	switch {
	case len(values) == 1 && (needsTwo || l.Model == nil):
		return 0, nil, c.nothingToLearn(values)
	case len(values) > 2 && needsTwo:
		return 0, nil, fmt.Errorf("%s: the target, %v, has %s: %s. "+
			"Choose two with --classes A,B, or another target with --target",
			c.Path, c, countClasses(values), c.list(values))
	case needsTwo:
		if l.Classes != nil && values[0].Equal(c.positive) {
			slices.Reverse(values)
		}
		c.isCoded = true
		c.positive = values[1]
		l.data.Negative = format.Line(c.Text(values[0]))
		l.data.Positive = format.Line(c.Text(values[1]))
	}

	y := make([]float64, len(l.rows))
	for i, row := range l.rows {
		y[i] = c.number(row)
	}
	return model, y, nil
}

func (c *column) nothingToLearn(values []table.Cell) error {
	return fmt.Errorf("%s: the target, %v, is %s in every row, so there is nothing to learn. "+
		"Choose another with --target", c.Path, c, c.list(values))
}

func countClasses(values []table.Cell) string {
	if len(values) > maxListedValues {
		return "many values"
	}
	return fmt.Sprintf("%d classes", len(values))
}
