package bench

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"example.com/vecgrad/internal/format"
)

// A Table is a row of headings, and then a row for each size.
type Table [][]string

// String lays the table out for a terminal.
func (t Table) String() string {
	var text strings.Builder
	columns := tabwriter.NewWriter(&text, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, row := range t {
		fmt.Fprintln(columns, strings.Join(row, "\t")+"\t")
	}
	_ = columns.Flush() // Writing to a strings.Builder cannot fail.
	return text.String()
}

// Times returns each contender's time per call, such as "33.8 µs ±2%".
func (s Sweep) Times() Table {
	return s.table(s.Impls(), func(_ Heat, series Series) string {
		return format.Seconds(series.Time().Median) + series.Time().plusMinus()
	})
}

// Speedups returns each other contender's speed-up over base. See [Speedup.String].
func (s Sweep) Speedups(base string) Table {
	others := slices.DeleteFunc(s.Impls(), func(impl string) bool { return impl == base })
	return s.table(others, func(heat Heat, series Series) string {
		if base := heat.Find(base); base != nil {
			return series.Over(*base).String()
		}
		return absent
	})
}

const absent = "-"

func (s Sweep) table(impls []string, cell func(Heat, Series) string) Table {
	corner := "n × m"
	if len(s) > 0 && s[len(s)-1].M == 0 {
		corner = "size"
	} else if len(s) > 0 && s[len(s)-1].K > 0 {
		corner += " × k"
	}
	table := Table{append([]string{corner}, impls...)}
	for _, heat := range s {
		row := []string{heat.String()}
		for _, impl := range impls {
			text := absent
			if series := heat.Find(impl); series != nil {
				text = cell(heat, *series)
			}
			row = append(row, text)
		}
		table = append(table, row)
	}
	if len(s) == 1 && !s[0].HasSize() {
		return table.byContender()
	}
	return table
}

// byContender turns a table of a single heat on its side.
func (t Table) byContender() Table {
	turned := Table{{"benchmark", "result"}}
	for i := 1; i < len(t[0]); i++ {
		turned = append(turned, []string{t[0][i], t[1][i]})
	}
	return turned
}

// String returns "1.5× ±2%" for a real difference, "~" for a tie, and "1.5×?"
// where there is too little evidence for either.
func (s Speedup) String() string {
	switch {
	case s.Real:
		return format.Times(s.Median) + s.plusMinus()
	case s.IsTie():
		return "~"
	}
	return s.Brief()
}

// Brief returns the ratio alone, with a ? if it is neither a real difference nor a tie.
func (s Speedup) Brief() string {
	if s.Real || s.IsTie() {
		return format.Times(s.Median)
	}
	return format.Times(s.Median) + "?"
}

func (e Estimate) plusMinus() string {
	if !e.HasInterval() {
		return ""
	}
	return " ±" + format.Percent(e.margin())
}
