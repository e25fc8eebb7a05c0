package table

import (
	"bufio"
	"cmp"
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// A separator is what stands between cells.
type separator byte

const (
	oneColumn separator = 0
	spaces    separator = ' ' // This stands for any run of spaces and tabs.
)

var errOpenQuote = errors.New("a quote is never closed")

// A splitter cuts lines into cells, without their quotes and outer spaces.
type splitter struct {
	separator
	cells  []string     // Each call of split reuses this slice.
	buffer bufio.Reader // Each csv.Reader reuses this buffer.
}

func (s *splitter) split(text string) (cells []string, err error) {
	switch {
	case strings.IndexByte(text, '"') >= 0:
		s.cells, err = s.splitQuoted(text)
	case strings.IndexByte(text, '\'') >= 0:
		// An apostrophe without a partner is part of the text, not a quote.
		s.cells, err = s.splitQuoted(swapQuotes(text))
		if err != nil {
			s.cells = s.splitPlain(text)
			err = nil
			break
		}
		for i, cell := range s.cells {
			s.cells[i] = swapQuotes(cell)
		}
	default:
		s.cells = s.splitPlain(text)
	}
	for i, cell := range s.cells {
		s.cells[i] = strings.TrimSpace(cell)
	}
	return s.cells, err
}

var swapQuotes = strings.NewReplacer(`'`, `"`, `"`, `'`).Replace

func (s *splitter) splitPlain(text string) []string {
	switch s.separator {
	case oneColumn:
		return append(s.cells[:0], text)
	case spaces:
		isBlank := func(r rune) bool { return r == ' ' || r == '\t' }
		return slices.AppendSeq(s.cells[:0], strings.FieldsFuncSeq(text, isBlank))
	}
	return slices.AppendSeq(s.cells[:0], strings.SplitSeq(text, string(s.separator)))
}

func (s *splitter) splitQuoted(text string) ([]string, error) {
	if s.separator == spaces {
		text = strings.ReplaceAll(text, "\t", " ")
	}
	text = strings.Trim(text, " ")
	read := func(lazy bool) ([]string, error) {
		s.buffer.Reset(strings.NewReader(text))
		r := csv.NewReader(&s.buffer)
		r.Comma = cmp.Or(rune(s.separator), '\x1f')
		r.TrimLeadingSpace = s.separator != '\t'
		r.LazyQuotes = lazy
		return r.Read()
	}

	cells, err := read(false)
	if errors.Is(err, csv.ErrQuote) && strings.Count(text, `"`)%2 == 1 {
		return nil, errOpenQuote
	}
	if errors.Is(err, csv.ErrQuote) { // The cause may be spaces after a closing quote.
		text = spaceAfterQuote.ReplaceAllString(text, `"$1`)
	}
	if err != nil { // The cause may be a quote inside a cell, as in 5" disk.
		cells, err = read(true)
	}
	return cells, err
}

var spaceAfterQuote = regexp.MustCompile(`" +([,;|\t])`)

// cellsOf splits a line, with as many of the next lines as a quoted cell runs over.
func (r *lineReader) cellsOf(l line, s *splitter) ([]string, error) {
	const maxLinesInCell = 100
	cells, err := s.split(l.text)
	for range maxLinesInCell {
		if !errors.Is(err, errOpenQuote) || len(l.text) >= maxLineBytes {
			break
		}
		more, ok := r.next()
		if !ok {
			break
		}
		l.text += " " + more.text
		cells, err = s.split(l.text)
	}
	if err != nil {
		return nil, errorOnLine(l.number, "%v", err)
	}
	return cells, nil
}
