package table

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
)

// A file is an open file whose content is decompressed, if necessary, as it is read.
type file struct {
	*bufio.Reader
	disk *os.File

	// maxSize is an upper bound on the size of the content. It is 0 if the file can be read only once.
	maxSize int64
}

func open(path string) (*file, error) {
	disk, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &file{Reader: bufio.NewReaderSize(disk, 64<<10), disk: disk}
	if info, err := disk.Stat(); err == nil && info.Mode().IsRegular() {
		f.maxSize = info.Size()
	}
	if f.maxSize > maxBytes {
		f.close()
		return nil, errTooManyBytes
	}

	content := io.Reader(f.Reader)
	if start, _ := f.Peek(2); string(start) == "\x1f\x8b" {
		if content, err = gzip.NewReader(content); err != nil {
			f.close()
			return nil, fmt.Errorf("is damaged: %w", err)
		}
		f.maxSize *= 1032 // This is the highest compression ratio that gzip can reach.
	}
	f.Reader = bufio.NewReader(&limitedReader{Reader: content})
	return f, nil
}

func (f *file) close() { _ = f.disk.Close() } // The file was only read, so no data can be lost.

// checkLineCount refuses a file with too many lines of the given width, before
// their cells take any memory. Counting them costs little beside parsing them.
func (f *file) checkLineCount(width int) error {
	const bytesPerCell = 2 // A cell takes at least a digit and a separator.
	if f.maxSize < bytesPerCell*maxCells {
		return nil
	}
	again, err := open(f.disk.Name())
	if err != nil {
		return err
	}
	defer again.close()

	var lineFeeds, carriageReturns int
	for buffer := make([]byte, 256<<10); err == nil; {
		var n int
		n, err = again.Read(buffer)
		lineFeeds += bytes.Count(buffer[:n], []byte("\n"))
		carriageReturns += bytes.Count(buffer[:n], []byte("\r"))
		if max(lineFeeds, carriageReturns)-1 > maxCells/width {
			return errTooManyCells
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// A limitedReader fails after maxBytes. Its errors are worded to follow the file's name.
type limitedReader struct {
	io.Reader
	total int64
}

func (l *limitedReader) Read(p []byte) (int, error) {
	n, err := l.Reader.Read(p)
	l.total += int64(n)
	if l.total > maxBytes {
		return 0, errTooManyBytes
	}
	if err != nil && !errors.Is(err, io.EOF) {
		err = fmt.Errorf("is damaged or cut short: %w", err)
	}
	return n, err
}
