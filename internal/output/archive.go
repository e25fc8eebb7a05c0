package output

import (
	"os"
	"path/filepath"
)

// Archive moves each file of dir whose name matches into a new folder under
// dir/earlier. It returns that folder, or "" if no file matched.
func Archive(dir string, matches func(name string) bool) (kept string, err error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	for _, entry := range entries {
		if entry.IsDir() || !matches(entry.Name()) {
			continue
		}
		if kept == "" {
			if kept, err = newFolder(filepath.Join(dir, "earlier")); err != nil {
				return "", err
			}
		}
		if err := os.Rename(filepath.Join(dir, entry.Name()), filepath.Join(kept, entry.Name())); err != nil {
			return kept, err
		}
	}
	return kept, nil
}

// SameFile reports whether two paths lead to one file.
func SameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
