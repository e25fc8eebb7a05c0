package dataset

import (
	"fmt"
	"math"
	"strconv"

	"example.com/vecgrad/internal/format"
)

// A table is a file's cells, before any has a role.
type table struct {
	path  string
	names []string // one for each column, "" if it has none
	named bool     // whether the file has a header
	rows  int
	at    func(row, column int) cell
	notes []string
	bytes float64 // This is about how much memory the table takes.

	// allNumbers marks columns that are known to hold nothing else.
	allNumbers []bool

	// These are empty for an IDX file.
	words []word
	lines []int32      // of each row in the file
	short map[int]bool // the rows that end early
}

// A word is a cell's text, as it was first spelled.
type word struct {
	text    string
	missing bool // such as "" or "NA"
}

// A cell is a finite number, or else a NaN whose spare bits say which of the
// table's words it is. So a table takes no more memory than its matrix.
type cell float64

const quietNaN = 0x7ff8 << 48

func wordCell(index int) cell { return cell(math.Float64frombits(quietNaN | uint64(index))) }
func (c cell) isNumber() bool { return !math.IsNaN(float64(c)) }
func (c cell) wordIndex() int { return int(math.Float64bits(float64(c)) &^ quietNaN) }
func (c cell) is(d cell) bool {
	return c == d || math.Float64bits(float64(c)) == math.Float64bits(float64(d))
}

func (t *table) note(text string, args ...any) { t.notes = append(t.notes, fmt.Sprintf(text, args...)) }

// gaps returns the rows that do not follow the one before on the next line.
func (t *table) gaps() (rows []int) {
	for row := 1; row < len(t.lines); row++ {
		if t.lines[row] != t.lines[row-1]+1 {
			rows = append(rows, row)
		}
	}
	return rows
}

func (t *table) isMissing(c cell) bool { return !c.isNumber() && t.words[c.wordIndex()].missing }

func (t *table) text(c cell) string {
	if c.isNumber() {
		return strconv.FormatFloat(float64(c), 'g', -1, 64)
	}
	return t.words[c.wordIndex()].text
}

// A column is one column of a table.
type column struct {
	*table
	index int
	name  string

	isCoded bool // whether it has two values, that stand for 0 and 1
	one     cell
}

func (t *table) column(index int) *column {
	c := &column{table: t, index: index, name: format.Line(t.names[index])}
	if c.name == "" {
		c.name = "column " + strconv.Itoa(index+1)
	}
	return c
}

func (c *column) cell(row int32) cell { return c.at(int(row), c.index) }

func (c *column) number(row int32) float64 {
	switch value := c.cell(row); {
	case !c.isCoded:
		return float64(value)
	case value.is(c.one):
		return 1
	}
	return 0
}

// String names the column in a message.
func (c *column) String() string {
	if c.names[c.index] == "" {
		return c.name
	}
	return fmt.Sprintf("column %d (%s)", c.index+1, format.Clip(c.name, 40))
}

// errorAt returns an error about one of the column's cells.
func (c *column) errorAt(row int32, text string, args ...any) error {
	place := fmt.Sprintf("item %d", row+1)
	if c.lines != nil {
		place = fmt.Sprintf("line %d", c.lines[row])
	}
	return fmt.Errorf("%s, %s, %v: %s", c.path, place, c, fmt.Sprintf(text, args...))
}

// quote shows a user's text in a message.
func quote(text string) string { return `"` + format.Clip(text, 40) + `"` }
