package format

import (
	"strings"
	"testing"

	"eventbook/catalog/format/driver"
)

func TestRecognise(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"api.yml", "asyncapi: 3.0.0", "asyncapi"},
		{"all.YAML", "kind: List\n---\nasyncapi: 2.6.0", "asyncapi"},
		{"events/Paid/index.mdx", "---\nid: Paid\nversion: 1.0.0\n---", "eventcatalog"},
		{"paid.json", `{"properties": {"id": {"type": "string"}}}`, "schema"},
		{"paid.proto", `message Paid {}`, "schema"},
		{"asyncapi.yaml", "", "broken"},
		{"api.yaml", "asyncapi: 3.0.0\n  foo: [", "broken"},
		{"paid.avsc", "{", "broken"},
		{"deployment.yaml", "properties: {{ .Values }} [", ""},
		{"package.json", `{"name": "app"}`, ""},
		{"README.md", "# Title\n\n---\n", ""},
	} {
		got := ""
		switch r := Recognise(c.name, []byte(c.content)); {
		case r.Broken:
			got = "broken"
		case r.Format != nil:
			got = r.Format.ID
		}
		if got != c.want {
			t.Errorf("%s is recognised as %q, want %q", c.name, got, c.want)
		}
	}
}

func TestWhyAFileIsNotRead(t *testing.T) {
	for _, c := range []struct{ name, content, want string }{
		{"sample.avro", "Obj\x01\x02" + `{"type": "record", "fields": []}`, ""},
		{"gates.yaml", "subscribe: {message: {payload: {type: object}}}", "It is a channel"},
		{"api.yaml", "{swagger: '2.0', info: {}, x-webhooks: {paid: {}}}", "It has webhooks in Swagger 2"},
		{"catalog-info.yaml", "{apiVersion: backstage.io/v1alpha1, kind: APIs, metadata: {name: a}, spec: {definition: b}}", "It is an entity of Backstage"},
		{"paid.avro", `{"type": "record", "fields": [}`, "It looks like a schema"},
		{"api.yaml", "{openapi: 3.0.0, info: {}, paths: {/a: {post: {callbacks: {}}}}}", "It describes an HTTP API that has no webhooks"},
	} {
		if got := Recognise(c.name, []byte(c.content)).WhyNot; !strings.HasPrefix(got, c.want) || (got == "") != (c.want == "") {
			t.Errorf("%q: the reason is %q, want %q", c.content, got, c.want)
		}
	}
}

func TestEveryFormatIsComplete(t *testing.T) {
	ids := map[string]bool{}
	for _, f := range formats {
		if f.ID == "" || f.Noun == "" || f.Kind == 0 {
			t.Errorf("the format %+v lacks an id, a noun or a kind", f.FileFormat)
		}
		if ids[f.ID] {
			t.Errorf("two formats have the id %q", f.ID)
		}
		ids[f.ID] = true
		if f.Path == nil || f.Is == nil {
			t.Fatalf("%s cannot recognise a file", f.ID)
		}
		if f.Path("cmd/main.go") != driver.Never {
			t.Errorf("%s would have Go source read and watched", f.ID)
		}
	}
}
