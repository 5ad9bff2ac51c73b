package jsonschema

import (
	"go/ast"
	"go/parser"
	"go/token"
	"reflect"
	"strconv"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
)

// constrainingKeywords reads the cases of keywordTypeOf, so that a new keyword cannot be forgotten here.
func constrainingKeywords(t *testing.T) (keys []string) {
	file, err := parser.ParseFile(token.NewFileSet(), "keyword.go", nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	for node := range ast.Preorder(file) {
		if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
			if key, _ := strconv.Unquote(literal.Value); keywordTypeOf(key).constrains() {
				keys = append(keys, key)
			}
		}
	}
	return keys
}

func TestEveryConstrainingKeywordChangesTheDisplay(t *testing.T) {
	values := map[keywordType]string{
		valueKeyword: "a", valueListKeyword: "[a]", typeListKeyword: "string", nameListKeyword: "[a]", textKeyword: "date",
		patternKeyword: "a", booleanKeyword: "true", numberKeyword: "2", countKeyword: "2", multipleKeyword: "2", exclusiveBoundKeyword: "2",
		schemaKeyword: "{const: a}", schemaOrListKeyword: "{const: a}", schemaListKeyword: "[{const: a}, {minLength: 1}]",
		schemaMapKeyword: "{a: {required: [b]}}", dependencyMapKeyword: "{a: [b]}",
	}
	// These have an effect only beside another keyword.
	beside := map[string]string{
		"if": "then: {const: b}", "then": "if: {const: b}", "else": "if: {const: b}", "additionalItems": "items: [{}]",
		"minContains": "contains: {const: b}", "maxContains": "contains: {const: b}",
	}
	display := func(source string) *catalog.Type {
		files := documenttest.Parse("-- s.yaml --\ntitle: T\n" + source)
		schema := NewReader(files).Read(files.Open("s.yaml").Root, AsyncAPI)
		if findings := schema.Findings(); len(findings) > 0 {
			t.Errorf("%s: %v", source, findings)
		}
		return schema.Root()
	}
	keys := constrainingKeywords(t)
	if len(keys) == 0 {
		t.Fatal("no keywords were found")
	}
	for _, key := range keys {
		if reflect.DeepEqual(display(beside[key]), display(beside[key]+"\n"+key+": "+values[keywordTypeOf(key)])) {
			t.Errorf("%s is not shown", key)
		}
	}
}
