package bench

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// FileName is what a run's results are called in its folder.
const FileName = "results.txt"

// FilePath returns path, or the path of the [FileName] in it if it is a folder.
func FilePath(path string) string {
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return filepath.Join(path, FileName)
	}
	return path
}

// ReadFiles reads each path, or the [FileName] in it if it is a folder. It names
// the runs by as much of their paths as tells them apart.
func ReadFiles(paths ...string) ([]*Results, error) {
	var all []*Results
	for i, name := range shortNames(paths) {
		path := paths[i]
		path = FilePath(path)
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		runs, err := Read(file, path)
		_ = file.Close() // it was only read
		if err != nil {
			return nil, err
		}
		for _, run := range runs {
			run.Name = name + strings.TrimPrefix(run.Name, path)
		}
		all = append(all, runs...)
	}
	return all, nil
}

// shortNames turns "class/ada.txt" and "old/results.txt" into "ada" and "old".
func shortNames(paths []string) []string {
	names := make([]string, len(paths))
	for i, path := range paths {
		if dir := filepath.Dir(path); filepath.Base(path) == FileName && dir != "." {
			path = dir
		}
		names[i] = strings.TrimSuffix(filepath.Base(path), ".txt")
	}
	if len(slices.Compact(slices.Sorted(slices.Values(names)))) < len(names) {
		return paths
	}
	return names
}
