package jsonschema

import (
	"encoding/json"
	"errors"
	"net/url"
	"slices"
	"strconv"
	"strings"

	engine "github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/catalog/document"
)

// maxCompileBatch is the most schemas that are compiled at once. The library's time grows
// with the square of that number, so more than these are compiled one by one.
const maxCompileBatch = 1000

// noLoader keeps the compiler from reading files or the network.
type noLoader struct{}

func (noLoader) Load(string) (any, error) { return nil, errors.New("it is outside the catalog") }

// compile compiles the first of some definitions. Its patterns report to the meter.
func compile(draft, definitions document.Node, work *meter) (*engine.Schema, error) {
	const address = "eventbook:///schema"
	compiler := engine.NewCompiler()
	compiler.UseLoader(noLoader{})
	compiler.UseRegexpEngine(work.compilePattern)
	compiler.AssertFormat()
	registerFormats(compiler)
	whole := objectNode("", draft, definitions)
	if err := compiler.AddResource(address, valueOf(&whole)); err != nil {
		return nil, err
	}
	var schemas []string
	for i := range slices.Backward(definitions.Items) {
		schemas = innermostFirst(schemas, address+"#/"+definitions.Key+"/"+definitions.Items[i].Key, &definitions.Items[i])
	}
	for i := 0; len(schemas) > maxCompileBatch && i < len(schemas); i++ {
		if _, err := compiler.Compile(schemas[i]); err != nil {
			return nil, err
		}
	}
	return compiler.Compile(schemas[len(schemas)-1])
}

// innermostFirst appends the addresses of a schema's subschemas, and then its own.
func innermostFirst(addresses []string, address string, n *document.Node) []string {
	for keyword := range n.Members() {
		index := 0
		keywordTypeOf(keyword.Key).subschemas(keyword, func(inner *document.Node) {
			within := address + "/" + keyword.Key
			if keyword.Type == document.Array {
				within += "/" + strconv.Itoa(index)
			} else if inner != keyword {
				within += "/" + url.PathEscape(strings.ReplaceAll(strings.ReplaceAll(inner.Key, "~", "~0"), "/", "~1"))
			}
			addresses = innermostFirst(addresses, within, inner)
			index++
		})
	}
	return append(addresses, address)
}

// valueOf returns a node in the form that the compiler demands.
func valueOf(n *document.Node) any {
	switch n.Type {
	case document.Bool:
		return n.True()
	case document.Number:
		if !isNumber(n) {
			return n.Text
		}
		return json.Number(n.JSON())
	case document.String:
		return n.Text
	case document.Array:
		items := make([]any, len(n.Items))
		for i := range items {
			items[i] = valueOf(&n.Items[i])
		}
		return items
	case document.Object:
		members := make(map[string]any, len(n.Items))
		for member := range n.Members() {
			members[member.Key] = valueOf(member)
		}
		return members
	}
	return nil
}
