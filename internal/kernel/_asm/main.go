// This program writes package kernel's assembly. Run it with go generate.
//
// The files gradient.go, tall.go, wide.go, sigmoid.go and read.go describe the
// routines once, in the operations of machine.go. The files x86.go and neon.go
// turn those operations into the instructions of one kind of CPU.
package main

import (
	"flag"
	"log"
	"maps"
	"os"
	"path/filepath"
)

const generatedBy = "internal/kernel/_asm"

func main() {
	dir := flag.String("dir", "..", "the `folder` of package kernel")
	flag.Parse()

	files, err := x86Files()
	if err != nil {
		log.Fatal(err)
	}
	maps.Copy(files, neonFiles())
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(*dir, name), text, 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

// describe emits every function for one instruction set.
func describe(m machine) {
	for _, model := range []model{linear, logistic} {
		tall(m, model)
		wide(m, model)
	}
	sigmoidAlone(m)
	read(m)
}
