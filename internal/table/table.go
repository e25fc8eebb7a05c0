// Package table reads a file into a grid of cells.
//
// The file may be delimited text or IDX, gzipped or not. [Read] detects the separator, the header and the
// decimal mark. If a file can be read in two ways, the error names the flag that chooses between them.
package table

import (
	"fmt"
	"math"
	"strconv"

	"example.com/vecgrad/internal/format"
)

// A Table holds the cells of a file. Rows and columns count from 0.
type Table struct {
	Path      string   // Path is the file that was read.
	Names     []string // Names has one entry for each column. It is "" if the column has no name.
	HasHeader bool     // HasHeader reports whether the names came from the file.
	Rows      int      // Rows is the number of rows of data.
	Notes     []string // Notes tells the user what was skipped or read in a special way.
	Bytes     float64  // Bytes is about how much memory the table takes.

	// PictureWidth is the length of a row of pixels, if the file says that its samples are pictures.
	PictureWidth int

	// At returns one cell. It is a field because each file format stores its cells differently.
	At func(row, column int) Cell

	allNumbers []bool       // allNumbers marks the columns that are known to hold only numbers.
	words      []word       // words holds each distinct text that is not a number.
	lines      []int32      // lines holds the line number of each row. It is nil for an IDX file.
	short      map[int]bool // short marks the rows that have too few cells.
}

// A word is a cell's text, as it was first spelled.
type word struct {
	text    string
	missing bool // missing is true for text such as "" or "NA".
}

// A Cell is a finite number, or else a NaN whose spare bits hold the index of one of the table's words.
// This is called NaN boxing. With it, a table takes no more memory than its matrix.
type Cell float64

const quietNaN = 0x7ff8 << 48

func wordCell(index int) Cell { return Cell(math.Float64frombits(quietNaN | uint64(index))) }
func (c Cell) wordIndex() int { return int(math.Float64bits(float64(c)) &^ quietNaN) }

// IsNumber reports whether the cell is a number. If it is, float64(c) is its value.
func (c Cell) IsNumber() bool { return !math.IsNaN(float64(c)) }

// Equal reports whether two cells of one table are the same number or the same word.
func (c Cell) Equal(d Cell) bool {
	return c == d || math.Float64bits(float64(c)) == math.Float64bits(float64(d))
}

func (t *Table) note(text string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(text, args...))
}

// IsIDX reports whether the file is an IDX file, which has no lines and no header.
func (t *Table) IsIDX() bool { return t.lines == nil }

// Line returns the number of the line on which a row begins. It panics for an IDX file.
func (t *Table) Line(row int) int { return int(t.lines[row]) }

// AllNumbers reports whether a column is known to hold only numbers.
func (t *Table) AllNumbers(column int) bool { return t.allNumbers[column] }

// IsShort reports whether a row has fewer cells in the file than the table has columns.
func (t *Table) IsShort(row int) bool { return len(t.short) > 0 && t.short[row] }

// ColumnName returns a column's name on one line, or a name such as "column 3" if it has none.
func (t *Table) ColumnName(column int) string {
	if name := format.Line(t.Names[column]); name != "" {
		return name
	}
	return "column " + strconv.Itoa(column+1)
}

// DescribeColumn names a column in a message, for example as "column 3 (price)".
func (t *Table) DescribeColumn(column int) string {
	name := t.ColumnName(column)
	if t.Names[column] == "" {
		return name
	}
	return fmt.Sprintf("column %d (%s)", column+1, format.Clip(name, 40))
}

// Gaps returns the rows that do not begin on the line after the previous row.
func (t *Table) Gaps() (rows []int) {
	for row := 1; row < len(t.lines); row++ {
		if t.lines[row] != t.lines[row-1]+1 {
			rows = append(rows, row)
		}
	}
	return rows
}

// IsMissing reports whether a cell stands for a missing value.
func (t *Table) IsMissing(c Cell) bool { return !c.IsNumber() && t.words[c.wordIndex()].missing }

// MarkPresent makes every cell equal to c an ordinary value, even if its text usually means "missing".
func (t *Table) MarkPresent(c Cell) {
	if !c.IsNumber() {
		t.words[c.wordIndex()].missing = false
	}
}

// Text returns a cell as text.
func (t *Table) Text(c Cell) string {
	if c.IsNumber() {
		return strconv.FormatFloat(float64(c), 'g', -1, 64)
	}
	return t.words[c.wordIndex()].text
}

// Quote returns a user's text for a message, in quotation marks and shortened if it is long.
func Quote(text string) string { return `"` + format.Clip(text, 40) + `"` }
