package web

import "eventbook/static"

// editorSchema serves a JSON Schema of Eventbook's own keys.
func editorSchema(r *request) (*response, error) {
	schema, err := static.Schemas.ReadFile("schemas/" + r.param("name"))
	if err != nil {
		return nil, notFound("There is no schema %s.", r.param("name"))
	}
	return newResponse("application/schema+json", schema), nil
}
