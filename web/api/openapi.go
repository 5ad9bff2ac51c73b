package api

import (
	"reflect"
	"regexp"

	"github.com/google/jsonschema-go/jsonschema"
)

// Description is an OpenAPI 3.1 document.
type Description struct {
	OpenAPI string `json:"openapi"`
	Info    struct {
		Title   string `json:"title"`
		Version string `json:"version"`
	} `json:"info"`
	Servers    []Link                                 `json:"servers"`
	Paths      map[string]map[string]openAPIOperation `json:"paths"`
	Components struct {
		Schemas components `json:"schemas"`
	} `json:"components"`
}

type openAPIOperation struct {
	ID         string                 `json:"operationId"`
	Summary    string                 `json:"summary"`
	Parameters []openAPIParam         `json:"parameters,omitempty"`
	Body       *openAPIBody           `json:"requestBody,omitzero"`
	Responses  map[string]openAPIBody `json:"responses"`
}

type openAPIParam struct {
	Name        string             `json:"name"`
	In          string             `json:"in"`
	Description string             `json:"description"`
	Required    bool               `json:"required,omitzero"`
	Schema      *jsonschema.Schema `json:"schema"`
}

type openAPIBody struct {
	Description string                  `json:"description"`
	Content     map[string]openAPIMedia `json:"content"`
}

type openAPIMedia struct {
	Schema *jsonschema.Schema `json:"schema"`
}

func jsonMessage(description string, schema *jsonschema.Schema) openAPIBody {
	return openAPIBody{description, map[string]openAPIMedia{"application/json": {schema}}}
}

// Describe returns the description of the API. Its schemas are made from the
// types that answers are written from.
func Describe(o Options) Description {
	d := Description{OpenAPI: "3.1.0", Servers: []Link{{URL: o.url("/api/v1")}}, Paths: map[string]map[string]openAPIOperation{}}
	d.Info.Title, d.Info.Version = "Eventbook", "1"
	schemas := components{}
	for _, op := range operations() {
		method, entry := "get", openAPIOperation{
			ID: op.id, Summary: op.summary, Parameters: append(pathParams(op.path), mapSlice(op.params, Param.describe)...),
			Responses: map[string]openAPIBody{
				"200":     jsonMessage(op.summary, schemas.schemaFor(op.answer)),
				"default": jsonMessage("Why there is no answer", schemas.schemaFor(reflect.TypeFor[Error]())),
			},
		}
		if op.download {
			entry.Responses["200"] = openAPIBody{op.summary, map[string]openAPIMedia{"*/*": {&jsonschema.Schema{}}}}
		}
		if op.body != "" {
			method, entry.Body = "post", new(jsonMessage(op.body, &jsonschema.Schema{}))
			entry.Body.Content["application/octet-stream"] = openAPIMedia{&jsonschema.Schema{}}
		}
		d.Paths[op.path] = map[string]openAPIOperation{method: entry}
	}
	d.Components.Schemas = schemas
	return d
}

var placeholder = regexp.MustCompile(`\{(\w+)\}`)

func pathParams(path string) []openAPIParam {
	return mapSlice(placeholder.FindAllStringSubmatch(path, -1), func(match []string) openAPIParam {
		description := "An id."
		if match[1] == "event" {
			description = "The event's id within its service, and optionally @version or @version+pin."
		}
		return openAPIParam{Name: match[1], In: "path", Description: description, Required: true, Schema: &jsonschema.Schema{Type: "string"}}
	})
}

func (p Param) describe() openAPIParam {
	schema := &jsonschema.Schema{Type: "string"}
	if p.Most > 0 {
		schema = &jsonschema.Schema{Type: "integer", Minimum: new(float64(p.Least)), Maximum: new(float64(p.Most))}
	}
	for _, choice := range p.Choices {
		schema.Enum = append(schema.Enum, choice)
	}
	return openAPIParam{Name: p.Name, In: "query", Description: p.Description, Schema: schema}
}
