package table

import (
	"errors"
	"math"
	"net/netip"
	"regexp"
	"strconv"
	"strings"
)

// A kind is what a cell's text turns out to be.
type kind int

const (
	textKind kind = iota
	missingKind
	numberKind
)

// A number is a cell's value, and what its spelling says of the decimal mark.
type number struct {
	value float64
	mark  byte // mark is '.' or ',', or 0 if the number shows neither.

	// ambiguous is true if the mark may separate thousands, as in "1,234".
	// The value treats it as a decimal mark.
	ambiguous bool
}

var missingWords = map[string]bool{
	"": true, "?": true, "-": true, ".": true, "na": true, "n/a": true, "<na>": true, "null": true, "none": true,
}

// spreadsheetError matches what a spreadsheet writes for a formula that failed.
var spreadsheetError = regexp.MustCompile(`^#(N/[AD]\b|NV\b|[A-Z][A-Z/0]+[!?])`)

// grouped matches a number with marks between its thousands.
var grouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}(?:([.,' ’\x{a0}\x{202f}])\d{3})+(?:([.,])\d*)?$`)

// ParseNumber returns the value of text, and whether it is a finite number. It reads "1,234" as 1.234.
func ParseNumber(text string) (value float64, ok bool) {
	n, kind := parse(text)
	return n.value, kind == numberKind
}

// parse reads a cell in the spelling of any country.
func parse(text string) (number, kind) {
	if n, kind := parseUngrouped(text); kind != textKind {
		return n, kind
	}
	if missingWords[strings.ToLower(text)] || spreadsheetError.MatchString(text) || strings.HasPrefix(text, "###") {
		return number{}, missingKind
	}
	if rest, ok := strings.CutPrefix(text, "−"); ok && !strings.HasPrefix(rest, "−") {
		return parse("-" + rest)
	}

	match := grouped.FindStringSubmatch(text)
	if match == nil || match[1] == match[2] {
		return number{}, textKind
	}
	if _, err := netip.ParseAddr(text); err == nil { // 192.168.100.200 is an address.
		return number{}, textKind
	}
	n, kind := parseUngrouped(strings.ReplaceAll(text, match[1], ""))
	n.ambiguous = false
	if match[1] == "." || match[1] == "," {
		n.mark = otherMark(match[1][0])
	}
	return n, kind
}

func parseUngrouped(text string) (number, kind) {
	mark := byte('.')
	if strings.IndexByte(text, ',') >= 0 {
		mark = ','
	}
	if n, length := scanPlain(text, mark); length == len(text) && length > 0 {
		return n, numberKind
	}

	var n number
	if place := strings.IndexByte(text, mark); place >= 0 {
		n.mark = mark
		if mark == ',' {
			text = text[:place] + "." + text[place+1:]
		}
	}
	value, err := strconv.ParseFloat(text, 64)
	n.value = value
	// ParseFloat accepts 1_000 and 0x1p2, which are numbers in Go but not in a data file.
	isGoSyntax := strings.Contains(text, "_") || strings.ContainsAny(text[:min(len(text), 3)], "xX")
	switch {
	case errors.Is(err, strconv.ErrSyntax), isGoSyntax:
		return number{}, textKind
	case !isFinite(n.value):
		return number{}, missingKind
	}
	return n, numberKind
}

// scanPlain reads the commonest kind of number from the start of text: a sign and
// up to 15 digits, with at most one mark. Those digits and their power of ten are
// exact, so one division rounds correctly. The length is 0 if there is no such number.
func scanPlain(text string, mark byte) (n number, length int) {
	sign := 1.0
	digits := 0
	whole := int64(0)
	if strings.HasPrefix(text, "-") {
		sign = -1
		length = 1
	} else if strings.HasPrefix(text, "+") {
		length = 1
	}
	scanDigits := func() {
		for ; length < len(text) && text[length]-'0' <= 9; length++ {
			digits++
			whole = 10*whole + int64(text[length]-'0')
		}
	}
	scanDigits()
	before := digits
	if length < len(text) && text[length] == mark {
		n.mark = mark
		length++
		scanDigits()
	}
	if digits < 1 || digits > 15 {
		return number{}, 0
	}
	n.value = sign * float64(whole) / math.Pow10(digits-before)
	n.ambiguous = digits-before == 3 && 1 <= before && before <= 3 && float64(whole) >= math.Pow10(digits-1)
	return n, length
}

func isFinite(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) }

func otherMark(mark byte) byte { return '.' + ',' - mark }

func kindOf(text string) kind {
	_, kind := parse(text)
	return kind
}
