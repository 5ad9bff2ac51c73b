package schema_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema"
)

const archive = `
-- pair.avsc --
[{"type": "record", "name": "A", "fields": []}, {"type": "record", "name": "B", "fields": []}]
-- avro.json --
{"type": "record", "name": "A", "fields": []}
-- pair.proto --
syntax = "proto3";
message A {}
message B {}
-- plain.yaml --
type: object
-- shape.xsd --
<schema/>
-- refs.yaml --
avro: {$ref: 'pair.avsc#/B'}
chained: {$ref: '#/avro'}
protobuf: {$ref: pair.proto}
source: 'syntax = "proto3"; message A {}'
json: {$ref: plain.yaml}
xml: {$ref: shape.xsd}
`

func TestRead(t *testing.T) {
	files := documenttest.Parse(archive)
	for _, test := range []struct {
		key, schemaFormat string
		want              catalog.Format
	}{
		{"avro", "", catalog.Avro},
		{"chained", "", catalog.Avro},
		{"protobuf", "", catalog.Protobuf},
		{"source", "", catalog.Protobuf},
		{"json", "", catalog.JSONSchema},
		{"xml", "", ""},
		{"avro", "Application/Vnd.Apache.Avro+JSON; version=1.9.0", catalog.Avro},
		{"json", "application/vnd.oai.openapi;version=3.0.0", catalog.JSONSchema},
		{"json", "application/schema+yaml;version=draft-07", catalog.JSONSchema},
		{"json", "application/raml+yaml;version=1.0", ""},
	} {
		var got catalog.Format
		if s := schema.NewReader(files).Read(files.Open("refs.yaml").Root.Get(test.key), test.schemaFormat); s != nil {
			got = s.Format()
		}
		if got != test.want {
			t.Errorf("%s as %q is %q, want %q", test.key, test.schemaFormat, got, test.want)
		}
	}
}

func TestDeclared(t *testing.T) {
	files := documenttest.Parse(archive)
	for name, want := range map[string][]catalog.Format{
		"pair.avsc":  {catalog.Avro, catalog.Avro},
		"avro.json":  {catalog.Avro},
		"pair.proto": {catalog.Protobuf, catalog.Protobuf},
		"plain.yaml": {catalog.JSONSchema},
		"shape.xsd":  nil,
	} {
		var got []catalog.Format
		for _, s := range schema.Declared(files, files.Open(name)) {
			got = append(got, s.Format())
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s declares %v, want %v", name, got, want)
		}
	}
}

func TestReadersShareASchemaUntilOneOfItsFilesChanges(t *testing.T) {
	files := packedFiles{}
	files.put("doc.yaml", "payload: {$ref: paid.json}")
	files.put("paid.json", `{"properties": {"total": {"$ref": "money.json"}}}`)
	files.put("money.json", `{"type": "integer"}`)
	read := func() catalog.Schema {
		return schema.NewReader(files).Read(files.Open("doc.yaml").Root.Get("payload"), "")
	}
	first := read()
	// The files go to rest.
	runtime.GC()
	if read() != first {
		t.Error("a second reader has read the schema again")
	}
	files.put("money.json", `{"type": "string"}`)
	if got := read().Root().Field("total").Type.Kind; got != catalog.KindString {
		t.Errorf("after its type has changed, total is of kind %v", got)
	}
}

func TestAFileDoesNotKeepItsSchemaInMemory(t *testing.T) {
	files := packedFiles{}
	files.put("paid.json", `{"type": "integer"}`)
	shown := weak.Make(schema.NewReader(files).Read(files.Open("paid.json").Root, "").Root())
	runtime.GC()
	if shown.Value() != nil {
		t.Error("a schema that nothing uses is still there")
	}
	runtime.KeepAlive(files)
}

func TestASchemaThatDependsOnASearchIsNotShared(t *testing.T) {
	files := packedFiles{}
	files.put("paid.json", `{"properties": {"total": {"$ref": "money.json"}}}`)
	files.put("Money.json", `{"type": "integer"}`)
	read := func() catalog.Schema { return schema.NewReader(files).Read(files.Open("paid.json").Root, "") }
	if got := read().Root().Field("total").Type.Kind; got != catalog.KindInteger {
		t.Fatalf("the file in another case was not found: total is of kind %v", got)
	}
	files.put("money.json", `{"type": "string"}`)
	if got := read().Root().Field("total").Type.Kind; got != catalog.KindString {
		t.Errorf("with the exact file there, total is of kind %v", got)
	}
}

// packedFiles holds files as the loader does.
type packedFiles map[string]*document.Packed

func (f packedFiles) put(name, content string) {
	f[name] = document.Pack(document.Parse(name, []byte(content)))
}

func (f packedFiles) Open(name string) *document.File { return f[name].File() }

func (f packedFiles) Find(symbol document.Symbol) (found []string) {
	for name := range f {
		if symbol.Kind == document.BaseName && strings.ToLower(name) == symbol.Name {
			found = append(found, name)
		}
	}
	return found
}

func TestABaseIsNotSharedBetweenDocumentsWithOtherSubtypes(t *testing.T) {
	files := packedFiles{}
	files.put("pet.yaml", "{type: object, discriminator: kind, required: [kind], properties: {kind: {type: string}}}")
	files.put("plain.yaml", "payload: {$ref: pet.yaml}")
	files.put("cats.yaml", "payload: {$ref: pet.yaml}\ndefinitions: {Cat: {allOf: [{$ref: pet.yaml}, {properties: {lives: {type: integer}}}]}}")
	read := func(name string) *catalog.Type {
		return schema.NewReader(files).Read(files.Open(name).Root.Get("payload"), "").Root()
	}
	if read("plain.yaml").Declares("lives") {
		t.Error("a document without the subtype shows its field")
	}
	if !read("cats.yaml").Declares("lives") {
		t.Error("the document with the subtype does not show its field")
	}
}
