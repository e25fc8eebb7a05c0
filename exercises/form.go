package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
)

// oneLoop passes code in which only the loop over the samples is left.
func oneLoop(source string) error {
	return inspect(source, func(node ast.Node, loops int) string {
		if isLoop(node) && loops > 1 {
			return "there is still a loop besides the one over the samples, " +
				"and clear or a function in floats can replace it"
		}
		return ""
	})
}

// wholeMatrix passes code that takes no part out of a matrix. It allows two simple
// loops that work element by element: one over the residuals, and one over dst.
func wholeMatrix(source string) error {
	byParts := []string{"RawRowView", "RowView", "ColView", "Row", "Col", "Slice", "Stride", "Dot"}
	lastLoopEnd := token.NoPos
	return inspect(source, func(node ast.Node, loops int) string {
		if name, ok := node.(*ast.SelectorExpr); ok && slices.Contains(byParts, name.Sel.Name) {
			return name.Sel.Name + " still works on one row or column at a time"
		}
		if !isLoop(node) {
			return ""
		}
		if node.Pos() < lastLoopEnd || loops > 2 {
			return "a product of a matrix and a vector can do what this loop does"
		}
		lastLoopEnd = node.End()
		return ""
	})
}

func isLoop(node ast.Node) bool {
	switch node.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return true
	}
	return false
}

// inspect returns the first complaint about a node of source, as an error. It calls
// complain with each node and the number of loops so far.
func inspect(source string, complain func(node ast.Node, loops int) string) error {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	loops := 0
	for node := range ast.Preorder(file) {
		if isLoop(node) {
			loops++
		}
		if complaint := complain(node, loops); complaint != "" {
			return fmt.Errorf("line %d: %s", files.Position(node.Pos()).Line, complaint)
		}
	}
	return nil
}
