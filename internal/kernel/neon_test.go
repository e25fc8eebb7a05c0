package kernel

import (
	"encoding/binary"
	"os"
	"regexp"
	"strconv"
	"testing"

	"golang.org/x/arch/arm64/arm64asm"
)

func TestNEONWordsAreWhatTheirCommentsSay(t *testing.T) {
	assembly, err := os.ReadFile("routines_arm64.s")
	if err != nil {
		t.Fatal(err)
	}
	words := regexp.MustCompile(`WORD \$(\w+)(?: // (.*))?`).FindAllStringSubmatch(string(assembly), -1)
	if len(words) == 0 {
		t.Fatal("found no WORD to check")
	}
	for _, word := range words {
		bits, err := strconv.ParseUint(word[1], 0, 32)
		if err != nil {
			t.Fatal(err)
		}
		got, err := arm64asm.Decode(binary.LittleEndian.AppendUint32(nil, uint32(bits)))
		if err != nil || got.String() != word[2] {
			t.Errorf("%s decodes as %v (error %v)", word[0], got, err)
		}
	}
}
