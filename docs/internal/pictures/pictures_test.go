package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestPicturesAreFresh(t *testing.T) {
	for name, draw := range pictures {
		saved, err := os.ReadFile(filepath.Join("..", "..", "course", "pictures", name))
		if err != nil || string(saved) != draw().svg() {
			t.Errorf("%s is stale: run go generate ./docs", name)
		}
	}
}
