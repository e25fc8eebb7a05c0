package chart

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot/font"
)

// A StandIn is a short mark that is drawn in place of letters that the font lacks.
type StandIn struct{ Mark, Text string }

// String returns the stand-in's line of a key.
func (s StandIn) String() string { return s.Mark + " is " + s.Text }

// A key gives the same text the same mark, in every figure.
type key struct {
	marks map[string]string
	used  []StandIn // These are the stand-ins of the figure at hand.
}

// canDraw reports whether the font has a letter. It has Hebrew, but would write
// it backwards.
func canDraw(r rune) bool {
	if r <= unicode.MaxASCII {
		return true
	}
	glyph, err := font.DefaultCache.Lookup(typeface, 10).Face.GlyphIndex(nil, r)
	return err == nil && glyph != 0 && !unicode.Is(unicode.Hebrew, r)
}

// replace returns the text with a mark for each run of letters that cannot be
// drawn. A run goes on over the spaces between its words, and over the _ that go
// test puts in their place.
func (k *key) replace(text string) string {
	start := strings.IndexFunc(text, func(r rune) bool { return !canDraw(r) })
	if start < 0 {
		return text
	}
	run := text[start:]
	if end := strings.IndexFunc(run, func(r rune) bool { return r != ' ' && r != '_' && canDraw(r) }); end >= 0 {
		run = run[:end]
	}
	run = strings.TrimRight(run, " _")

	if k.marks[run] == "" {
		k.marks[run] = "[" + strconv.Itoa(len(k.marks)+1) + "]"
	}
	if standIn := (StandIn{k.marks[run], run}); !slices.Contains(k.used, standIn) {
		k.used = append(k.used, standIn)
	}
	return text[:start] + k.marks[run] + k.replace(text[start+len(run):])
}

// apply returns a copy of the figure that can be drawn, and the stand-ins in it.
func (k *key) apply(f Figure) (Figure, []StandIn) {
	k.used = nil
	text := func(s *string) { *s = k.replace(*s) }
	text(&f.Title)
	edit(&f.Subtitles, text)
	edit(&f.Legend, func(s *Style) { text(&s.Label) })
	edit(&f.Panels, func(p *Panel) {
		edit(&p.Heading, text)
		for _, axis := range []*Axis{&p.X, &p.Y} {
			text(&axis.Label)
			edit(&axis.Names, text)
		}
		edit(&p.Curves, func(c *Curve) { text(&c.Label) })
		edit(&p.Cells, func(c *Cell) {
			text(&c.Label)
			text(&c.Detail)
		})
	})
	return f, k.used
}

// edit replaces a slice by a copy in which each item has been changed.
func edit[T any](items *[]T, change func(*T)) {
	*items = slices.Clone(*items)
	for i := range *items {
		change(&(*items)[i])
	}
}
