// Package output writes a run's files, each whole or not at all.
package output

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Folder returns a folder that exists and can be written: dir, or if that is
// empty, a new one under results/ that is named after the time.
func Folder(dir string) (string, error) {
	var err error
	if dir == "" {
		dir, err = newFolder("results")
	} else {
		err = os.MkdirAll(dir, 0o777)
	}
	if err == nil {
		probe := temporaryName(dir)
		err = os.WriteFile(probe, nil, 0o666)
		if err == nil {
			err = os.Remove(probe)
		}
	}
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return "", fmt.Errorf("cannot write to the folder %q: %w", dir, cause.Err)
	}
	return dir, err
}

func newFolder(parent string) (string, error) {
	if err := os.MkdirAll(parent, 0o777); err != nil {
		return parent, err
	}
	first := filepath.Join(parent, time.Now().Format("2006-01-02_15-04-05")) // Windows allows no colon in a name.
	for dir, next := first, 2; ; dir, next = fmt.Sprintf("%s_%d", first, next), next+1 {
		if err := os.Mkdir(dir, 0o777); !errors.Is(err, fs.ErrExist) {
			return dir, err
		}
	}
}

// Write puts data in the file at path. If it fails, the file is as it was.
func Write(path string, data []byte) error {
	temporary := temporaryName(filepath.Dir(path))
	err := os.WriteFile(temporary, data, 0o666)
	if err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		_ = os.Remove(temporary) // The file may never have been made.
		return fmt.Errorf("cannot write %q: %w", path, errors.Unwrap(err))
	}
	return nil
}

func temporaryName(dir string) string { return filepath.Join(dir, ".vecgrad-"+rand.Text()) }
