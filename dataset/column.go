package dataset

import (
	"fmt"

	"example.com/vecgrad/internal/table"
)

// A column is one column of a table, with the coding that turns its cells into numbers.
type column struct {
	*table.Table
	index int
	name  string

	isCoded  bool       // isCoded is true if the column has two values, which stand for 0 and 1.
	positive table.Cell // positive is the value that stands for 1.
}

func newColumn(t *table.Table, index int) *column {
	return &column{Table: t, index: index, name: t.ColumnName(index)}
}

func (c *column) cell(row int32) table.Cell { return c.At(int(row), c.index) }

// quoted returns one of the column's cells as it is shown in a message.
func (c *column) quoted(row int32) string { return table.Quote(c.Text(c.cell(row))) }

func (c *column) number(row int32) float64 {
	switch value := c.cell(row); {
	case !c.isCoded:
		return float64(value)
	case value.Equal(c.positive):
		return 1
	}
	return 0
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
