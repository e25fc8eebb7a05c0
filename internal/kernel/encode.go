package kernel

import (
	"encoding/binary"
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
	columns []int // columns holds their numbers in X.
	widen   widenRoutine
	bias    []float64 // bias has an entry for each value that they have in a strip.

	// They begin at firstValue in a strip, and at firstByte in the codes of a panel.
	firstValue, firstByte int
}

func (g *codeGroup) size() int { return streams * len(g.bias) * g.bytes }

// Encode is like [Pack], but it stores each column of X by its coding. The set must be one
// that [CanWiden].
//
// The kernel then sees other columns than those of X. Column j is multiplied by its
// Scale, so that it is whole numbers, and it is moved to places[j]. Any other place holds zeros.
func Encode(p *vecgrad.Problem, set InstructionSet, codings []Coding) (panels Panels, places []int) {
	n, columns := p.X().Dims()
	return encode(p, set, codings, chooseLayout(n, columns, p.Model(), set).wide)
}

func encode(p *vecgrad.Problem, set InstructionSet, codings []Coding, wide bool) (panels Panels, places []int) {
	e, l, places := newEncoding(set.code().widening, p.Model(), codings, wide)
	panels = newPanels(p, l)
	words := Allocate(panels.count() * e.panelBytes / 8)
	panels.encoding, panels.codes = e, unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), 8*len(words))

	n, parts := len(p.Y()), 4*cpu.Cores()
	pool.New(cpu.Cores(), parts, func(_, part int, _ []float64) {
		for i := part * n / parts; i < (part+1)*n/parts; i++ {
			panels.encodeRow(i, p.X().RawRowView(i), codings)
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

// encodeRow writes the codes of row i.
func (p *Panels) encodeRow(i int, values []float64, codings []Coding) {
	panel, row := i/p.panelRows(), i%p.panelRows()
	for g := range p.groups {
		group := &p.groups[g]
		codes := p.codes[panel*p.panelBytes+group.firstByte:]
		lastLine := len(group.bias)/lineLength - 1
		for c, j := range group.columns {
			line, inLine := c, row
			if p.wide {
				line, inLine = c/lineLength, row*lineLength+c%lineLength
			}
			at := (lastLine-line)*streams*lineLength + inLine
			codings[j].put(codes[at*group.bytes:], values[j])
		}
	}
}

// put writes the code of x at the start of dst.
func (c *Coding) put(dst []byte, x float64) {
	code := int64(math.RoundToEven(x*c.Scale) - c.Offset)
	switch c.Bytes {
	case 1:
		dst[0] = byte(code)
	case 2:
		binary.NativeEndian.PutUint16(dst, uint16(code))
	case 4:
		binary.NativeEndian.PutUint32(dst, uint32(code))
	default:
		binary.NativeEndian.PutUint64(dst, math.Float64bits(x))
	}
}
