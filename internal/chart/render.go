package chart

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"unicode"

	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/memory"
)

// A Picture is a figure that has been drawn.
type Picture struct {
	File     string // File is its name, with .png or .svg.
	Data     []byte
	StandIns []StandIn
}

// Render draws the figures, on every core. An SVG needs no stand-ins, since the
// program that shows it brings its own fonts.
func Render(figures []Figure, svg bool) ([]Picture, error) {
	const bytesPerDrawing = 48e6
	if err := memory.Check(bytesPerDrawing); err != nil {
		return nil, fmt.Errorf("drawing the charts %w", err)
	}
	extension := ".png"
	if svg {
		extension = ".svg"
	}
	pictures := make([]Picture, len(figures))
	errs := make([]error, len(figures))
	uses := map[string]int{}
	standIns := key{marks: map[string]string{}}
	cores := make(chan struct{}, int(min(float64(cpu.Cores()), memory.Available()/bytesPerDrawing)))
	var drawing sync.WaitGroup
	for i, f := range figures {
		name := fileName(f.Name)
		uses[name]++
		if uses[name] > 1 {
			name += fmt.Sprintf("_%d", uses[name])
		}
		pictures[i].File = name + extension
		if !svg {
			f, pictures[i].StandIns = standIns.apply(f)
		}
		cores <- struct{}{}
		drawing.Go(func() {
			pictures[i].Data, errs[i] = f.render(svg)
			<-cores
		})
	}
	drawing.Wait()
	return pictures, errors.Join(errs...)
}

// fileName keeps of a name only what every system allows.
func fileName(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	name = strings.Join(words, "-")
	return name[:min(len(name), 80)]
}

// Key returns a sentence that explains the stand-ins, or "" if there are none.
func Key(standIns []StandIn) string {
	var lines []string
	seen := map[StandIn]bool{}
	for _, s := range standIns {
		if !seen[s] {
			seen[s] = true
			lines = append(lines, s.String())
		}
	}
	if lines == nil {
		return ""
	}
	return "The charts' font lacks some letters, so " + strings.Join(lines, "; ") + "."
}
