package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"iter"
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
	var all []ast.Decl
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
			c.declarations = slices.Clone(file.Decls)
		}
	}

	// The type checker finds what each name means. It is given no imported packages, so it
	// reports errors. They do not matter, since only the reader's own names are needed.
	info := types.Info{Uses: map[*ast.Ident]types.Object{}}
	_, _ = (&types.Config{Error: func(error) {}}).Check("yours", c.positions, files, &info)

	for node := range c.nodes() {
		switch node := node.(type) {
		case *ast.ImportSpec:
			c.imports = append(c.imports, strings.Trim(node.Path.Value, "\"`"))
		case *ast.Ident:
			c.follow(info.Uses[node], all)
		}
	}
	return c
}

// follow adds the import or the declaration that a name comes from.
func (c *code) follow(used types.Object, all []ast.Decl) {
	switch used := used.(type) {
	case nil:
	case *types.PkgName:
		c.imports = append(c.imports, used.Imported().Path())
	default:
		for _, declaration := range all {
			holdsIt := declaration.Pos() <= used.Pos() && used.Pos() < declaration.End()
			if holdsIt && !slices.Contains(c.declarations, declaration) {
				c.declarations = append(c.declarations, declaration)
			}
		}
	}
}

// nodes yields every node of c, even of declarations that are added on the way.
func (c *code) nodes() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for i := 0; i < len(c.declarations); i++ {
			for node := range ast.Preorder(c.declarations[i]) {
				if !yield(node) {
					return
				}
			}
		}
	}
}

// selected returns which of the names a node selects, as x.Mul selects Mul. It returns "" for none.
func selected(node ast.Node, names ...string) string {
	if selector, ok := node.(*ast.SelectorExpr); ok && slices.Contains(names, selector.Sel.Name) {
		return selector.Sel.Name
	}
	return ""
}

// startsGoroutines reports whether c has a go statement, or calls a method such as WaitGroup.Go.
func (c *code) startsGoroutines() bool {
	for node := range c.nodes() {
		if _, isGo := node.(*ast.GoStmt); isGo || selected(node, "Go") != "" {
			return true
		}
	}
	return false
}
