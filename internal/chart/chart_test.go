package chart

import (
	"slices"
	"testing"

	"gonum.org/v1/plot"

	"example.com/vecgrad/internal/format"
)

func TestEveryAxisHasAFewLabels(t *testing.T) {
	spans := []span{{1, 1, true}, {3, 4, true}, {1.01, 1.02, true}, {1e-9, 1e9, true}, {1e-200, 1e200, true}, {}}
	for _, s := range spans {
		for _, linear := range []bool{false, true} {
			var got plot.Axis
			Axis{Tick: format.Seconds, span: s, Linear: linear}.apply(&got, 8)
			ticks := got.Tick.Marker.Ticks(got.Min, got.Max)
			if len(ticks) < 2 || len(ticks) > 9 || s.isSet && (got.Min >= s.low || got.Max <= s.high) {
				t.Errorf("%+v, linear %v: from %v to %v with the ticks %v", s, linear, got.Min, got.Max, ticks)
			}
		}
	}
}

func TestLettersThatTheFontLacksGetStandIns(t *testing.T) {
	k := key{marks: map[string]string{}}
	for _, test := range [][2]string{
		{"Größe × 2 µs, Ωμέγα, Сумма", "Größe × 2 µs, Ωμέγα, Сумма"},
		{"面积 (m²)", "[1] (m²)"},
		{"빠른 정렬 and 面积", "[2] and [1]"},
		{"ترتيب_سريع/क्रम/מיון", "[3]/[4]/[5]"},
	} {
		if got := k.replace(test[0]); got != test[1] {
			t.Errorf("%s became %s, want %s", test[0], got, test[1])
		}
	}
}

func TestEveryTextOfAFigureGetsStandIns(t *testing.T) {
	figure := Figure{Title: "一", Subtitles: []string{"二"}, Legend: []Style{Plain("三")}, Panels: []Panel{{
		Heading: []string{"四"}, X: Axis{Label: "五", Names: []string{"a"}}, Y: Axis{Names: []string{"六"}},
		Curves: []Curve{{Style: Plain("七")}}, Cells: []Cell{{Style: Plain("八"), Detail: "九"}},
	}}}
	pictures, err := Render([]Figure{figure}, false)
	if err != nil {
		t.Fatal(err)
	}
	got := pictures[0].StandIns
	if len(got) != 9 || !slices.Contains(got, StandIn{"[6]", "六"}) || figure.Subtitles[0] != "二" {
		t.Errorf("got the stand-ins %v", got)
	}
}
