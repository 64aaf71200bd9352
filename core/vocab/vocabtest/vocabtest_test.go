package vocabtest

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestEveryKindHasEveryTypeThatIsAValue(t *testing.T) {
	declared, sampled := map[string]bool{}, map[string]bool{}
	paths, _ := filepath.Glob("../*.go")
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if f, ok := decl.(*ast.FuncDecl); ok && f.Recv != nil && f.Name.Name == "value" {
				declared[types.ExprString(f.Recv.List[0].Type)] = true
			}
		}
	}
	for _, value := range EveryKind() {
		sampled[reflect.TypeOf(value).Name()] = true
	}
	if diff := cmp.Diff(declared, sampled); diff != "" {
		t.Errorf("-declared +sampled:\n%s", diff)
	}
}
