package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"example.com/vecgrad/internal/format"
	"example.com/vecgrad/internal/memory"
)

// These are roughly the bytes that a row and a word take, besides their cells and
// their letters. They allow for the copying of slices and maps as they grow.
const bytesPerRow, bytesPerWord = 32, 160

// A textReader fills a table from lines of text.
type textReader struct {
	table
	source *lineReader
	splitter
	width int

	// Cells are kept in blocks, since one slice would be copied as it grew.
	blocks    [][]cell
	blockRows int // a power of two, as its logarithm

	wordIndex map[string]int // by their text in lower case
	marks     marks
}

// readText reads a table of text. It calls checkSize once it knows the width.
func readText(text io.Reader, options Options, checkSize func(width int) error) (*table, error) {
	r := &textReader{source: newLineReader(text, options.Skip), wordIndex: map[string]int{}, marks: marks{given: options.Decimal}}
	r.short = map[int]bool{}
	err := r.readHead(options)
	if err == nil {
		err = checkSize(r.width)
	}
	if err == nil {
		err = r.readRows()
	}
	// A file that breaks off ends in a broken line, which is not the cause.
	if err = cmp.Or(r.source.err(), err); err != nil {
		return nil, err
	}
	if r.rows == 0 {
		return nil, errors.New("has a header but no rows of data")
	}
	r.at = func(row, column int) cell { return *r.cellAt(row, column) }
	return &r.table, r.settleMarks()
}

// readHead finds the separator and the header, and leaves the rows to be read.
func (r *textReader) readHead(options Options) error {
	sample := r.source.sample()
	var records []record
	r.separator, records, r.width = findSeparator(sample, options.Decimal)
	switch {
	case len(records) == 0 && options.Skip > 0:
		return fmt.Errorf("has nothing after the %s that --skip passes over", format.Plural(options.Skip, "line"))
	case len(records) == 0:
		return errors.New("is empty: it has no rows of data")
	case r.width > maxColumns:
		return errTooManyColumns
	}

	h := newHead(records, r.width, r.separator)
	names, top, first, err := h.find(options.Header)
	if err != nil {
		return err
	}
	if top > 0 {
		r.note("passed over %s of title, from line %d: %s", format.Plural(top, "line"), records[0].number, quote(records[0].text))
	}
	if first > top+1 {
		r.note("passed over line %d, a second header: %s", records[top+1].number, quote(records[top+1].text))
	}
	if names == nil && commonestWidth(records) > r.width {
		r.note("left out what follows column %d, which is empty", r.width)
	}
	r.source.unread = nil
	if first < len(records) {
		start := slices.Index(sample, records[first].line)
		r.source.unread = sample[start:]
		if names == nil && start > 0 && sample[start-1].isComment() && (options.Header == nil || *options.Header) {
			if names = h.namesInComment(sample[start-1]); names == nil {
				r.source.unread = sample[start-1:] // it may be a row that was commented out
			}
		}
		if options.Labels != "" && options.Decimal == 0 && names == nil && couldBeOneColumn(records[first:]) {
			return errorOnLine(records[first].number, "%s could be two columns or one number. Pass --decimal point for two, or --decimal comma for one", quote(records[first].text))
		}
	}
	r.named, r.names = names != nil, make([]string, r.width)
	copy(r.names, names)
	r.allNumbers = slices.Repeat([]bool{true}, r.width)
	return nil
}

func (r *textReader) readRows() error {
	for r.width<<r.blockRows < 1<<14 {
		r.blockRows++
	}
	var rowsInComments []int
	for {
		l, ok := r.source.next()
		if !ok {
			break
		}
		if l.isComment() {
			if r.couldBeARow(l) {
				rowsInComments = append(rowsInComments, l.number)
			}
			continue
		}
		if err := r.addRow(l); err != nil {
			return err
		}
	}
	if len(rowsInComments) > 0 {
		r.note("passed over %s with # in front, the first on line %d", format.Plural(len(rowsInComments), "row"), rowsInComments[0])
	}
	return nil
}

// couldBeARow reports whether a comment has the width of the table and is no prose.
func (r *textReader) couldBeARow(comment line) bool {
	cells, _ := r.split(strings.TrimLeft(comment.text, " \t#"))
	isProse := record{cells: cells}.count(numberKind) == 0 && (r.width == 1 || strings.Contains(comment.text, " "))
	return len(cells) >= r.width && !isProse
}

func (r *textReader) addRow(l line) error {
	if r.rows >= maxCells/r.width || l.number >= math.MaxInt32 {
		return errTooManyCells
	}
	if r.rows>>r.blockRows == len(r.blocks) {
		if err := memory.Check(r.bytes + float64(8*r.width<<r.blockRows)); err != nil {
			return err
		}
		r.bytes += float64((8*r.width + bytesPerRow) << r.blockRows)
		r.blocks = append(r.blocks, make([]cell, r.width<<r.blockRows))
	}
	row := r.blocks[len(r.blocks)-1][r.rows&(1<<r.blockRows-1)*r.width:][:r.width]
	if !r.fillPlain(row, l.text) {
		if err := r.fill(row, l); err != nil {
			return err
		}
	}
	r.lines, r.rows = append(r.lines, int32(l.number)), r.rows+1
	return nil
}

// fillPlain is a short cut for most lines of a large file: plain numbers and single
// separators, which tell nothing new of the decimal mark.
func (r *textReader) fillPlain(row []cell, text string) bool {
	for column := range row {
		n, length := scanPlain(text, '.')
		if length == 0 || n.mark != 0 && r.marks.point.sure == nil {
			return false
		}
		row[column], text = cell(n.value), text[length:]
		if column < len(row)-1 {
			if text == "" || text[0] != byte(r.separator) {
				return false
			}
			text = text[1:]
		}
	}
	return text == ""
}

func (r *textReader) fill(row []cell, l line) error {
	cells, err := r.source.cellsOf(l, &r.splitter)
	if err != nil {
		return err
	}
	if count := filled(cells); count > r.width {
		return errorOnLine(l.number, "it has %d cells, but the table has %s: column %d holds %s",
			count, format.Plural(r.width, "column"), count, quote(cells[count-1]))
	}
	if len(cells) < r.width {
		r.short[r.rows] = true
	}
	for column := range row {
		row[column] = r.convert(record{cells: cells}.cell(column), column)
	}
	return nil
}

func (r *textReader) cellAt(row, column int) *cell {
	return &r.blocks[row>>r.blockRows][row&(1<<r.blockRows-1)*r.width+column]
}

func (r *textReader) convert(text string, column int) cell {
	n, kind := parse(text)
	if kind == numberKind {
		r.marks.see(n, place{int32(r.rows), int32(column)}, text)
		return cell(n.value)
	}
	r.allNumbers[column] = false
	key := strings.ToLower(text)
	index, ok := r.wordIndex[key]
	if !ok {
		index = len(r.words)
		r.bytes += float64(2*len(text) + bytesPerWord)
		r.words = append(r.words, word{text: strings.Clone(text), missing: kind == missingKind})
		r.wordIndex[strings.Clone(key)] = index
	}
	return wordCell(index)
}
