package synthetic

import (
	"fmt"
	"strings"

	"eventbook/catalog"
)

// Format is what a catalog is written in.
type Format string

// The formats. The three schema languages stand bare, with one file for each event.
const (
	AsyncAPI     Format = "asyncapi"
	JSONSchema   Format = "jsonschema"
	Avro         Format = "avro"
	Protobuf     Format = "protobuf"
	EventCatalog Format = "eventcatalog"
	OpenAPI      Format = "openapi"
)

// Formats lists every format.
func Formats() []Format {
	return []Format{AsyncAPI, JSONSchema, Avro, Protobuf, EventCatalog, OpenAPI}
}

// writeService saves the files of one service, which may subscribe to any of all.
func (w writer) writeService(format Format, s service, all []service) {
	switch format {
	case JSONSchema, Avro, Protobuf:
		for _, event := range s.events {
			w.writeBareSchema(format, s, event)
		}
	case EventCatalog:
		w.writeEventCatalog(s, all)
	case OpenAPI:
		w.writeOpenAPI(s)
	case AsyncAPI:
		w.save(s.folder()+"/asyncapi.yaml", w.document(s, all))
		w.save(s.folder()+"/manual.md", w.manual(s))
	}
}

// summary returns the first sentence about an event, and notes in which file it will stand.
func (w writer) summary(file string) string {
	text := w.sentences(1)
	*w.summaries = append(*w.summaries, summary{file, text})
	return text
}

func (w writer) writeBareSchema(format Format, s service, event string) {
	fields, namespace := w.payloadFields(), s.domain+"."+strings.ReplaceAll(s.name, "-", "_")
	file := s.folder() + "/" + event + map[Format]string{JSONSchema: ".schema.json", Avro: ".avsc", Protobuf: ".proto"}[format]
	description := w.summary(file) + " " + w.sentences(3)
	switch format {
	case Avro:
		w.save(file, fmt.Sprintf("{\"namespace\": %q, \"doc\": %q, %s\n", namespace, description, strings.TrimPrefix(avroRecord(event, fields, ""), "{")))
	case Protobuf:
		w.save(file, fmt.Sprintf("syntax = \"proto3\";\n\npackage %s;\n\n// %s\n%s", namespace, description, protobufMessage(event, fields, "")))
	default:
		w.save(file, jsonSchemaFile(event, description, fields))
	}
}

func (w writer) writeEventCatalog(s service, all []service) {
	var sends, receives strings.Builder
	folder := "domains/" + s.domain + "/services/" + s.name
	for _, event := range s.events {
		fmt.Fprintf(&sends, "  - id: %s\n", event)
		page := folder + "/events/" + event + "/index.mdx"
		w.save(page, fmt.Sprintf("---\nid: %s\nname: %[1]s\nversion: 1.0.0\nsummary: %s\nschemaPath: schema.json\n---\n\n%s\n\n<NodeGraph />\n",
			event, w.summary(page), w.sentences(3)))
		w.save(folder+"/events/"+event+"/schema.json", jsonSchemaFile(event, w.sentences(1), w.payloadFields()))
	}
	for range subscriptions {
		fmt.Fprintf(&receives, "  - id: %s\n", w.pick(all[w.rng.IntN(len(all))].events))
	}
	w.save(folder+"/index.mdx", fmt.Sprintf("---\nid: %s\nname: %[1]s\nversion: 1.0.0\nsends:\n%sreceives:\n%s---\n\n%s", s.name, &sends, &receives, w.manual(s)))
	w.save("domains/"+s.domain+"/index.mdx", fmt.Sprintf("---\nid: %s\nname: %[1]s\nversion: 1.0.0\n---\n", s.domain))
}

func (w writer) writeOpenAPI(s service) {
	var text strings.Builder
	file := s.folder() + "/openapi.yaml"
	fmt.Fprintf(&text, "openapi: 3.1.0\ninfo:\n  title: %s\n  version: 1.0.0\n  description: %s\nwebhooks:\n", s.name, w.sentences(2))
	for _, event := range s.events {
		fields, indent := w.payloadFields(), strings.Repeat(" ", 14)
		fmt.Fprintf(&text, "  %s:\n    post:\n      operationId: %s\n      summary: %[3]s\n      description: %[4]s\n"+
			"      requestBody:\n        content:\n          application/json:\n            schema:\n%s            example:\n%s",
			event, catalog.Slug(event), w.summary(file), w.sentences(3), jsonSchema(fields, indent), example(fields, indent))
	}
	w.save(file, text.String())
}
