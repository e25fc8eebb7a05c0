package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

var root = filepath.Join("..", "..", "..")

func pages(t *testing.T) []page {
	t.Helper()
	all, err := readPages(root)
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func TestListingsAndFiguresAreFresh(t *testing.T) {
	g, err := newGenerator(root)
	if err != nil {
		t.Fatal(err)
	}
	// GitHub shows the rest of a line that begins with a comment as raw text.
	inlineAtStart := regexp.MustCompile(`(?m)^(?:- |\d+\. )?<!--= [^\n]*? -->[^\n]`)
	for _, p := range pages(t) {
		if fresh, err := g.refresh(p); err != nil {
			t.Error(err)
		} else if fresh != p.text {
			t.Errorf("%s is stale: run go generate ./docs", p.path)
		}
		if line := inlineAtStart.FindString(p.text); line != "" {
			t.Errorf("%s begins a line with %s", p.path, line)
		}
	}
}

func TestAFalseClaimFails(t *testing.T) {
	g, err := newGenerator(root)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := g.refresh(page{"claim", `<!--= faster "logistic 10000x31" "loops" "simd" --><!--/-->`}); err == nil {
		t.Error("loops passed for faster than simd")
	}
}

func TestLinksLeadSomewhere(t *testing.T) {
	link, code := regexp.MustCompile(`\]\(([^)#]*)#?([^)]*)\)`), regexp.MustCompile("(?s)```.*?```|`.*?`|<!--.*?-->")
	for _, p := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(code.ReplaceAllString(p.text, ""), -1) {
			target := filepath.Join(filepath.Dir(p.path), match[1])
			anchor := match[2]
			if match[1] == "" {
				target = p.path
			}
			if _, err := os.Stat(target); err != nil && !strings.HasPrefix(match[1], "http") {
				t.Errorf("%s links to %s, which is not there", p.path, match[1])
			}
			heading := regexp.MustCompile(`(?im)^#+ ` + strings.ReplaceAll(anchor, "-", `\.?[ -]`) + "$")
			if text, _ := os.ReadFile(target); anchor != "" && !heading.Match(text) {
				t.Errorf("%s links to the heading %s, which %s lacks", p.path, anchor, target)
			}
		}
	}
}
