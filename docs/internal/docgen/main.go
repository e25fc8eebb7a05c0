// Docgen refreshes the generated parts of the Markdown files under a folder.
//
// Such a part stands between two comments. The first holds a text/template action,
// whose functions are in the other files of this package:
//
//	matrix is <!--= faster "logistic 10000x31" "matrix" "loops" -->3×<!--/--> as fast
package main

import (
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"text/template"

	"example.com/vecgrad/internal/format"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: docgen ROOT")
	}
	if err := refreshAll(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func refreshAll(root string) error {
	g, err := newGenerator(root)
	if err != nil {
		return err
	}
	pages, err := readPages(root)
	for _, p := range pages {
		fresh, refreshErr := g.refresh(p)
		err = errors.Join(err, refreshErr, os.WriteFile(p.path, []byte(fresh), 0o666))
	}
	return err
}

type page struct{ path, text string }

func readPages(root string) (pages []page, err error) {
	err = filepath.WalkDir(filepath.Join(root, "docs"), func(path string, _ fs.DirEntry, err error) error {
		if filepath.Base(path) == "node_modules" {
			return fs.SkipDir
		}
		if filepath.Ext(path) == ".md" {
			pages = append(pages, page{path: path})
		}
		return err
	})
	pages = append(pages, page{path: filepath.Join(root, "README.md")})
	for i := 0; err == nil && i < len(pages); i++ {
		var text []byte
		text, err = os.ReadFile(pages[i].path)
		pages[i].text = string(text)
	}
	return pages, err
}

var generated = regexp.MustCompile(`(?s)<!--= (.*?) -->(.*?)<!--/-->`)

// errKeep is how a function says that it cannot improve on the text that is there.
var errKeep = errors.New("keep the text")

// refresh returns the page's text, up to date. A part that fails stays as it was.
func (g *generator) refresh(p page) (text string, err error) {
	functions := template.FuncMap{
		"machine": g.machine, "setting": g.setting, "bytes": g.bytes,
		"time": g.time, "rate": g.rate, "deviation": g.deviation,
		"faster": g.faster, "ratio": g.ratio, "share": g.share, "times": g.times,
		"leadTable": g.leadTable, "lead": g.lead, "peers": g.peers, "setups": g.setups,
		"wideTable": g.wideTable, "overNumba": g.overNumba, "softmaxOverNumba": g.softmaxOverNumba,
		"overNumPy": g.overNumPy, "leastOverPartial": g.leastOverPartial, "functions": g.functions,
		"payoff": g.payoff, "speed": g.speed, "peak": g.peak, "ridge": g.ridge, "ofRoof": g.ofRoof,
		"readRate": g.readRate, "softmaxLead": g.softmaxLead,
		"compactLead": g.compactLead, "compactTable": g.compactTable,
		"gflops": g.gflops, "blasMean": g.blasMean, "blasLeast": g.blasLeast, "squareTable": g.squareTable,
		"callsMean": g.callsMean, "callsTable": g.callsTable,
		"median": g.median, "least": g.least, "total": g.total, "training": g.training, "seconds": format.Seconds,
		"listing": g.listing, "numpy": g.numpy, "each": g.each,
		"excerpt": g.excerpt, "compiled": g.compiled,
	}
	text = generated.ReplaceAllStringFunc(p.text, func(part string) string {
		action := generated.FindStringSubmatch(part)[1]
		var fresh strings.Builder
		t, partErr := template.New(p.path).Funcs(functions).Parse("{{" + action + "}}")
		if partErr == nil {
			partErr = t.Execute(&fresh, nil)
		}
		if partErr == nil {
			return fmt.Sprintf("<!--= %s -->%s<!--/-->", action, fresh.String())
		}
		if !errors.Is(partErr, errKeep) {
			err = errors.Join(err, partErr)
		}
		return part
	})
	return text, err
}
