package static_test

import (
	"encoding/json"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/format/config"
	"eventbook/contracts"
	"eventbook/static"
)

// embedded loads the schemas, which refer to each other.
type embedded struct{}

func (embedded) Load(url string) (any, error) {
	file, err := static.Schemas.Open("schemas/" + path.Base(url))
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return jsonschema.UnmarshalJSON(file)
}

func compile(t *testing.T, name string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.UseLoader(embedded{})
	schema, err := compiler.Compile("https://example.com/editor/" + name + ".schema.json")
	if err != nil {
		t.Fatal(err)
	}
	return schema
}

// reader reads a value and returns what it finds wrong.
type reader func(value string) catalog.Findings

func (read reader) at(key string) reader {
	return func(value string) catalog.Findings { return read(`{"` + key + `": ` + value + `}`) }
}

func TestSchemasHaveTheKeysOfTheReaders(t *testing.T) {
	parse := func(value string) (*documenttest.Files, *document.File) {
		files := documenttest.Parse("-- a.json --\n" + value)
		return files, files.Open("a.json")
	}
	block := func(read func(contract.Reader, *document.Node)) reader {
		return func(value string) (findings catalog.Findings) {
			files, file := parse(value)
			read(contract.Reader{Files: files, Findings: &findings}, file.Root)
			return findings
		}
	}
	for name, read := range map[string]reader{
		"x-contract":          block(func(r contract.Reader, n *document.Node) { r.Block(n) }),
		"x-contract-field":    block(func(r contract.Reader, n *document.Node) { r.Field(n) }),
		"x-contract-consumer": block(func(r contract.Reader, n *document.Node) { r.Consumer(n) }),
		"eventbook": func(value string) catalog.Findings {
			_, findings := config.Read(parse(value))
			return findings
		},
	} {
		compare(t, compile(t, name), read)
	}
}

// compare gives a reader what it does not know, so that it lists what it does.
func compare(t *testing.T, schema *jsonschema.Schema, read reader) {
	t.Helper()
	for schema.Ref != nil || len(schema.AnyOf) > 0 {
		schema = append(schema.AnyOf, schema.Ref)[0]
	}
	var keys, words string
	for _, f := range append(read(`{"no such key": 1}`), read(`"no such word"`)...) {
		if f.Rule == catalog.RuleUnknownKey {
			keys = strings.TrimSuffix(strings.TrimPrefix(f.Fix, "The keys here are "), ".")
		} else if _, listed, ok := strings.Cut(f.Message, "must be one of "); ok {
			words = strings.TrimSuffix(listed, ".")
		}
	}
	if got := strings.Join(slices.Sorted(maps.Keys(schema.Properties)), ", "); got != keys {
		t.Errorf("%s has the keys %q, but the reader knows %q", schema.Location, got, keys)
	}
	if schema.Enum != nil {
		got, _ := json.Marshal(schema.Enum.Values)
		if want, _ := json.Marshal(strings.Split(words, ", ")); string(got) != string(want) {
			t.Errorf("%s allows %s, but the reader %s", schema.Location, got, want)
		}
	}
	if schema.Description == "" {
		t.Errorf("%s has no description", schema.Location)
	}
	for key, property := range schema.Properties {
		compare(t, property, read.at(key))
	}
	if each, ok := schema.AdditionalProperties.(*jsonschema.Schema); ok && each.Ref != nil {
		compare(t, each, read.at("one"))
	}
}

func validate(t *testing.T, schema *jsonschema.Schema, text string) error {
	t.Helper()
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(string(document.Parse("a.yaml", []byte(text)).Root.JSON())))
	if err != nil {
		t.Fatal(err)
	}
	return schema.Validate(value)
}

func TestSamplePassesTheSchemas(t *testing.T) {
	for name, pattern := range map[string]string{"asyncapi": "*/asyncapi.yaml", "eventbook": catalog.ConfigFile} {
		files, _ := fs.Glob(contracts.FS(), pattern)
		if len(files) == 0 {
			t.Fatalf("the sample has no %s", pattern)
		}
		for _, file := range files {
			text, _ := fs.ReadFile(contracts.FS(), file)
			if err := validate(t, compile(t, name), string(text)); err != nil {
				t.Errorf("%s: %v", file, err)
			}
		}
	}
}

func TestAsyncAPISchemaReachesEveryPlace(t *testing.T) {
	schema := compile(t, "asyncapi")
	for _, text := range []string{
		`info: {x-contract: {onwer: a}}`,
		`channels: {a: {messages: {b: {x-contract: {delivery: often}}}}}`,
		`channels: {a: {publish: {x-contract: {meaning: a}}}}`,
		`operations: {a: {x-contract: {use: [a]}}}`,
		`components: {schemas: {a: {properties: {b: {items: {properties: {c: {x-contract: {personal: true}}}}}}}}}`,
		`components: {messages: {a: {payload: {schema: {fields: [{x-contract: {value: {}}}]}}}}}`,
	} {
		if validate(t, schema, text) == nil {
			t.Errorf("%s passes", text)
		}
	}
}
