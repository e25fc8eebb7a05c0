package table

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"regexp"
	"strings"

	"example.com/vecgrad/internal/format"
)

// A line is a line of a file that is not blank.
type line struct {
	number int
	text   string
}

// tooNarrow matches a row whose first cell a spreadsheet had no room to show.
var tooNarrow = regexp.MustCompile(`^#{3,}[,;\t]`)

func (l line) isComment() bool {
	text := strings.TrimLeft(l.text, " \t")
	return text[0] == '#' && !spreadsheetError.MatchString(text) && !tooNarrow.MatchString(text)
}

// A lineReader reads lines that end in LF, CR LF or CR.
type lineReader struct {
	scanner *bufio.Scanner
	count   int
	unread  []line // These lines are returned before any more are scanned.
}

func newLineReader(r io.Reader, skip int) *lineReader {
	lines := &lineReader{scanner: bufio.NewScanner(r)}
	lines.scanner.Buffer(make([]byte, 64<<10), maxLineBytes)
	lines.scanner.Split(splitLines)
	for lines.count < skip && lines.scanner.Scan() {
		lines.count++
	}
	return lines
}

func splitLines(data []byte, atEOF bool) (advance int, token []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	// A CR at the end of the data may be the first half of a CR LF.
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 && cr < end-1 {
		return cr + 1, data[:cr], nil
	}
	return bufio.ScanLines(data, atEOF)
}

func (r *lineReader) next() (line, bool) {
	if len(r.unread) > 0 {
		first := r.unread[0]
		r.unread = r.unread[1:]
		return first, true
	}
	for r.scanner.Scan() {
		r.count++
		// A spreadsheet saves an empty row as only separators. A line with only "" is not empty:
		// pandas saves a missing value that way when there is one column.
		if text := r.scanner.Text(); strings.TrimLeft(text, " \t,;\"\u00a0\x1a") != "" || text == `""` {
			return line{r.count, strings.TrimSuffix(text, "\x1a")}, true
		}
	}
	return line{}, false
}

func (r *lineReader) err() error {
	if errors.Is(r.scanner.Err(), bufio.ErrTooLong) {
		return errorOnLine(r.count+1, "it is longer than the limit of %s", format.CacheSize(maxLineBytes))
	}
	return r.scanner.Err()
}
