package dataset

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/table"
)

// A column is one column of a table, with the coding that turns its cells into numbers.
type column struct {
	*table.Table
	index int
	name  string

	// levels lists the values of a column of categories or classes. It is nil for one of numbers.
	levels []table.Cell

	noneIsValue bool // In a column of text, "None" is a value like any other, and not a missing one.
}

func newColumn(t *table.Table, index int) *column {
	return &column{Table: t, index: index, name: t.ColumnName(index)}
}

func (c *column) cell(row int32) table.Cell { return c.At(int(row), c.index) }

// quoted returns one of the column's cells as it is shown in a message.
func (c *column) quoted(row int32) string { return table.Quote(c.Text(c.cell(row))) }

func (c *column) isMissing(value table.Cell) bool {
	return c.IsMissing(value) && (!c.noneIsValue || !strings.EqualFold(c.Text(value), "none"))
}

// level returns the place of a row's value among the levels, or −1.
func (c *column) level(row int32) int { return slices.IndexFunc(c.levels, c.cell(row).Equal) }

// has reports whether any of the column's cells passes a test.
func (c *column) has(test func(table.Cell) bool) bool {
	for row := range int32(c.Rows) {
		if test(c.cell(row)) {
			return true
		}
	}
	return false
}

// find returns the column's cell that is the same number or, in any letter case, the same text.
func (c *column) find(text string) (found table.Cell, ok bool) {
	number, isNumber := table.ParseNumber(text)
	ok = c.has(func(value table.Cell) bool {
		found = value
		if value.IsNumber() {
			return isNumber && float64(value) == number
		}
		return strings.EqualFold(c.Text(value), text)
	})
	return found, ok
}

// isWords reports whether the column has text, and no number.
func (c *column) isWords() bool {
	return !c.has(table.Cell.IsNumber) && c.has(func(value table.Cell) bool { return !c.IsMissing(value) })
}

func (c *column) isEmpty() bool {
	return !c.has(func(value table.Cell) bool { return value.IsNumber() || c.Text(value) != "" })
}

// distinct returns the column's different values in the given rows, sorted. If rows is nil, it looks
// at every row. It stops when it has found one more than limit.
func (c *column) distinct(limit int, rows []int32) (values []table.Cell) {
	count := len(rows)
	if rows == nil {
		count = c.Rows
	}
	for i := 0; i < count && len(values) <= limit; i++ {
		row := int32(i)
		if rows != nil {
			row = rows[i]
		}
		if value := c.cell(row); !c.isMissing(value) && !slices.ContainsFunc(values, value.Equal) {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, func(a, b table.Cell) int {
		byText := strings.Compare(strings.ToLower(c.Text(a)), strings.ToLower(c.Text(b)))
		return cmp.Or(cmp.Compare(a, b), byText)
	})
	return values
}

// maxListedValues is the largest number of a column's values that a message lists.
const maxListedValues = 12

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
	present := c.present(rows)
	texts := slices.DeleteFunc(slices.Clone(present), func(row int32) bool { return c.cell(row).IsNumber() })
	if len(texts) > 0 && withSymbol.MatchString(c.Text(c.cell(texts[0]))) {
		return false, c.errorAt(texts[0], "%s is not a plain number: save the column without its symbol",
			c.quoted(texts[0]))
	}
	if len(texts) == 0 || len(texts) == len(present) || 2*len(texts) > len(present) && len(c.distinct(2, rows)) > 2 {
		return len(texts) > 0, nil
	}
	return false, c.errorAt(texts[0], "%s is not a number", c.quoted(texts[0]))
}

// present returns those of the rows in which the column has a value.
func (c *column) present(rows []int32) []int32 {
	return slices.DeleteFunc(slices.Clone(rows), func(row int32) bool { return c.isMissing(c.cell(row)) })
}

// String names the column in a message.
func (c *column) String() string { return c.DescribeColumn(c.index) }

// errorAt returns an error about one of the column's cells.
func (c *column) errorAt(row int32, text string, args ...any) error {
	place := fmt.Sprintf("item %d", row+1)
	if !c.IsIDX() {
		place = fmt.Sprintf("line %d", c.Line(int(row)))
	}
	return fmt.Errorf("%s, %s, %v: %s", c.Path, place, c, fmt.Sprintf(text, args...))
}
