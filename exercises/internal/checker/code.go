package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"slices"
	"strings"
)

// code is the source of one answer: the declarations in the exercise's file, and those
// in the package's other files that they use, directly or not.
type code struct {
	positions    *token.FileSet
	declarations []ast.Decl
	imports      []string // imports has the path of each package that the declarations use.
}

// readCode finds the answer that begins in one file of a folder.
func readCode(folder fs.FS, first string) code {
	c := code{positions: token.NewFileSet()}
	var files []*ast.File
	var own, all []ast.Decl
	names, _ := fs.Glob(folder, "*.go")
	for _, name := range names {
		text, _ := fs.ReadFile(folder, name)
		file, err := parser.ParseFile(c.positions, name, text, parser.SkipObjectResolution)
		if err != nil || strings.HasSuffix(name, "_test.go") {
			continue // The checker was built without this file.
		}
		files = append(files, file)
		all = append(all, file.Decls...)
		if name == first {
			own = file.Decls
		}
	}

	// The type checker finds what each name means. It is given no imported packages, so it
	// reports errors. They do not matter, since only the reader's own names are needed.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("yours", c.positions, files, &info)

	var include func(ast.Decl)
	include = func(declaration ast.Decl) {
		if slices.Contains(c.declarations, declaration) {
			return
		}
		c.declarations = append(c.declarations, declaration)
		for node := range ast.Preorder(declaration) {
			name, _ := node.(*ast.Ident)
			switch used := info.Uses[name].(type) {
			case nil:
			case *types.PkgName:
				c.imports = append(c.imports, used.Imported().Path())
			default:
				holdsIt := func(d ast.Decl) bool { return d.Pos() <= used.Pos() && used.Pos() < d.End() }
				if i := slices.IndexFunc(all, holdsIt); i >= 0 {
					include(all[i])
				}
			}
		}
	}
	for _, declaration := range own {
		include(declaration)
	}
	return c
}

func (c code) nodes() []ast.Node {
	var nodes []ast.Node
	for _, declaration := range c.declarations {
		nodes = slices.AppendSeq(nodes, ast.Preorder(declaration))
	}
	return nodes
}

// selected returns which of the names a node selects, as x.Mul selects Mul. It returns "" for none.
func selected(node ast.Node, names ...string) string {
	if selector, ok := node.(*ast.SelectorExpr); ok && slices.Contains(names, selector.Sel.Name) {
		return selector.Sel.Name
	}
	return ""
}

func (c code) uses(path string) bool { return slices.Contains(c.imports, path) }

// startsGoroutines reports whether c has a go statement, or calls a method such as WaitGroup.Go.
func (c code) startsGoroutines() bool {
	for _, node := range c.nodes() {
		if _, isGo := node.(*ast.GoStmt); isGo || selected(node, "Go") != "" {
			return true
		}
	}
	return false
}
