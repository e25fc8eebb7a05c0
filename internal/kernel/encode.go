package kernel

import (
	"math"
	"slices"
	"unsafe"

	"example.com/vecgrad"
	"example.com/vecgrad/internal/cpu"
	"example.com/vecgrad/internal/pool"
)

// A Coding says how a column is stored. Each value equals (code + Offset) / Scale, where
// the code is an unsigned integer of 1, 2 or 4 bytes. With 8 bytes the value is stored as it is.
type Coding struct {
	Bytes         int
	Offset, Scale float64
}

// An encoding says how the codes of a panel lie in memory: one group after another.
type encoding struct {
	groups     []codeGroup
	panelBytes int
	runWidened widenedRoutine
}

// A codeGroup is the columns whose codes have one size. They are neighbours in a strip.
type codeGroup struct {
	bytes   int
	columns []int // columns holds the numbers that the group's columns have in X.
	widen   widenRoutine
	bias    []float64 // bias has an entry for each value that the group has in a strip.

	// The group begins at firstValue in a strip, and at firstByte in the codes of a panel.
	firstValue, firstByte int
}

// size returns the bytes that the group takes in one panel.
func (g *codeGroup) size() int { return streams * len(g.bias) * g.bytes }

// Encode is like [Pack], but it stores each column of X by its coding. The set must be one
// that [CanWiden].
//
// The kernel then sees other columns than those of X. Column j is multiplied by its
// Scale, so that it is whole numbers, and it is moved to places[j]. Any other place holds zeros.
func Encode(p *vecgrad.Problem, set InstructionSet, codings []Coding) (panels Panels, places []int) {
	n, columns := p.X().Dims()
	wide := chooseLayout(n, columns, p.Model(), set).wide
	e, l, places := newEncoding(set.code().widening, p.Model(), codings, wide)
	panels = newPanels(p, l)
	words := Allocate(panels.count() * e.panelBytes / 8)
	panels.encoding, panels.codes = e, viewAs[byte](words)

	count, parts := panels.count(), 4*cpu.Cores()
	pool.New(cpu.Cores(), parts, func(_, part int, _ []float64) {
		for panel := part * count / parts; panel < (part+1)*count/parts; panel++ {
			panels.encodePanel(panel, p.X().RawMatrix().Data, codings)
		}
	}).Run(nil)
	return panels, places
}

// newEncoding sorts the columns into groups, and returns the layout that they have when widened.
func newEncoding(code *widening, model vecgrad.Model, codings []Coding, wide bool) (*encoding, layout, []int) {
	e, l := &encoding{runWidened: code.wide.forModel(model)}, layout{wide: wide}
	if !wide {
		e.runWidened = code.tall.forModel(model)
		l.columns = 1 // The tall layout does not store the ones, which keep the first place.
	}
	firstStored, places := l.columns, make([]int, len(codings))
	for _, bytes := range []int{1, 2, 4, 8} {
		group := codeGroup{bytes: bytes, widen: code.widen[bytes], firstValue: l.stripLength(), firstByte: e.panelBytes}
		var bias []float64
		for j := firstStored; j < len(codings); j++ {
			if codings[j].Bytes == bytes {
				places[j] = l.columns
				l.columns++
				group.columns = append(group.columns, j)
				bias = append(bias, slices.Repeat([]float64{twoTo52 - codings[j].Offset}, l.stripRows())...)
			}
		}
		for len(bias)%lineLength != 0 { // A line of the wide layout has codes of only one size.
			l.columns++
			bias = append(bias, twoTo52)
		}
		if bias != nil {
			group.bias = Allocate(len(bias))
			copy(group.bias, bias)
			e.groups = append(e.groups, group)
			e.panelBytes += group.size()
		}
	}
	return e, l, places
}

// encodePanel writes the codes of one panel of x.
func (p *Panels) encodePanel(panel int, x []float64, codings []Coding) {
	first := panel * p.panelRows()
	rows := x[first*len(codings) : min(first+p.panelRows(), p.rows)*len(codings)]
	for i := range p.groups {
		switch g, codes := &p.groups[i], p.codes[panel*p.panelBytes+p.groups[i].firstByte:]; g.bytes {
		case 1:
			encodeGroup(codes, g, rows, codings, p.wide)
		case 2:
			encodeGroup(viewAs[uint16](codes), g, rows, codings, p.wide)
		case 4:
			encodeGroup(viewAs[uint32](codes), g, rows, codings, p.wide)
		default:
			encodeGroup(viewAs[uint64](codes), g, rows, codings, p.wide)
		}
	}
}

type codeType interface {
	uint8 | uint16 | uint32 | uint64
}

// encodeGroup writes a group's codes in the order of a [widenRoutine].
func encodeGroup[T codeType](codes []T, g *codeGroup, rows []float64, codings []Coding, wide bool) {
	lastLine := len(g.bias)/lineLength - 1
	for c, j := range g.columns {
		// The lines go backwards. Four tall lines hold one column of 32 rows, and four wide
		// ones hold eight columns of 4 rows. The step leads from one row to the next.
		at, step := (lastLine-c)*streams*lineLength, 1
		if wide {
			at, step = (lastLine-c/lineLength)*streams*lineLength+c%lineLength, lineLength
		}
		scale, offset := codings[j].Scale, codings[j].Offset
		for i := j; i < len(rows); i += len(codings) {
			if unsafe.Sizeof(T(0)) == 8 {
				codes[at] = T(math.Float64bits(rows[i]))
			} else { // The product is within ¼ of a whole number, so adding ½ and cutting off rounds it.
				codes[at] = T(int64(rows[i]*scale - offset + 0.5))
			}
			at += step
		}
	}
}

// viewAs returns the same memory as a slice of another type.
func viewAs[To, From any](s []From) []To {
	var from From
	var to To
	return unsafe.Slice((*To)(unsafe.Pointer(&s[0])), len(s)*int(unsafe.Sizeof(from))/int(unsafe.Sizeof(to)))
}
