// Prints the names that Go's parser finds in some files, as references.py reads them.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

var files = token.NewFileSet()

// A visitor is the role that a variable or a field has where it is.
type visitor string

func (role visitor) Visit(node ast.Node) ast.Visitor {
	switch it := node.(type) {
	case *ast.FuncDecl:
		report(it.Name, "definition")
	case *ast.TypeSpec:
		report(it.Name, "definition")
		if methods, ok := it.Type.(*ast.InterfaceType); ok {
			reportFields(methods.Methods, "definition")
		}
	case *ast.StructType:
		reportFields(it.Fields, string(role))
	case *ast.ValueSpec:
		for _, name := range it.Names {
			if len(it.Values) != 1 || !reportFunction(name, it.Values[0]) {
				report(name, string(role))
			}
		}
	case *ast.AssignStmt:
		reportFunction(it.Lhs[0], it.Rhs[0])
	case *ast.KeyValueExpr:
		reportFunction(it.Key, it.Value)
	case *ast.BlockStmt, *ast.FuncType:
		return visitor("local")
	}
	return role
}

// reportFunction reports a name if the value that is bound to it is a function.
func reportFunction(target, value ast.Expr) bool {
	_, isFunction := value.(*ast.FuncLit)
	if field, ok := target.(*ast.SelectorExpr); ok {
		target = field.Sel
	}
	if key, ok := target.(*ast.BasicLit); ok {
		target = &ast.Ident{NamePos: key.Pos(), Name: key.Value}
	}
	if name, ok := target.(*ast.Ident); ok && isFunction {
		report(name, "definition")
	}
	return isFunction
}

func reportFields(fields *ast.FieldList, role string) {
	for _, field := range fields.List {
		for _, name := range field.Names {
			report(name, role)
		}
	}
}

func report(name *ast.Ident, role string) {
	if name.Name != "_" {
		place := files.PositionFor(name.Pos(), false)
		fmt.Printf("%s\t%d\t%s\t%s\n", place.Filename, place.Line, role, name.Name)
	}
}

// The first argument is "--", without which `go run` would compile the files.
func main() {
	for _, path := range os.Args[2:] {
		file, _ := parser.ParseFile(files, path, nil, 0)
		ast.Walk(visitor("constant"), file)
	}
}
