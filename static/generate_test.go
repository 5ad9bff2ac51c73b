package static_test

import (
	"encoding/json"
	"flag"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"eventbook/catalog"
)

var update = flag.Bool("update", false, "write the schemas of x-contract from the tables of keys")

// TestContractSchemasAreUpToDate holds the three schemas of x-contract to the tables in package catalog.
func TestContractSchemasAreUpToDate(t *testing.T) {
	block := keysSchema(catalog.ContractKeys.Keys)
	block.Title = "x-contract"
	block.Description = "What a schema cannot say. It stands on info, a channel or a message, and the nearest wins, key by key."
	block.Definitions = map[string]*jsonschema.Schema{"waive": block.Properties["waive"], "deprecation": block.Properties["deprecation"]}
	block.Properties["waive"] = &jsonschema.Schema{Ref: "#/definitions/waive"}
	block.Properties["deprecation"] = &jsonschema.Schema{Ref: "#/definitions/deprecation"}

	addSettings(block)

	field := keysSchema(catalog.FieldContractKeys.Keys)
	field.Title, field.Description = "x-contract on a field", "What a schema cannot say about one field."

	consumer := keysSchema(catalog.ConsumerKeys.Keys)
	consumer.Title, consumer.Description = "x-contract on a receiving operation", "What a subscriber does with an event, and what it relies on."

	for name, schema := range map[string]*jsonschema.Schema{"x-contract": block, "x-contract-field": field, "x-contract-consumer": consumer} {
		schema.Schema = "http://json-schema.org/draft-07/schema#"
		encoded, err := json.MarshalIndent(schema, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		file, want := "schemas/"+name+".schema.json", strings.ReplaceAll(string(encoded), `\u003e`, ">")+"\n"
		if *update {
			if err := os.WriteFile(file, []byte(want), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		if got, err := os.ReadFile(file); err != nil || string(got) != want {
			t.Errorf("static/%s is stale (%v): run go test ./static -update", file, err)
		}
	}
}

// addSettings defines the entries of eventbook.yaml that hold keys of x-contract.
func addSettings(block *jsonschema.Schema) {
	const consumerFile = "x-contract-consumer.schema.json"
	event := referTo("", catalog.ContractKeys.Keys)
	event.Description = "Keys of x-contract for the events with this name, id, path or pattern."
	addProperty(event, "fields", "Field keys, by the path of each field.",
		&jsonschema.Schema{Type: "object", AdditionalProperties: &jsonschema.Schema{Ref: "x-contract-field.schema.json"}})

	defaults := referTo("", catalog.ContractKeys.Keys, "id", "formerly")
	defaults.Description = "Keys of x-contract for events that do not state them. A key that is a path or a pattern holds the defaults of those events."
	defaults.PatternProperties[`[*?/.{\[]`] = &jsonschema.Schema{Ref: "#/definitions/defaults"}

	subscription := referTo(consumerFile, catalog.ConsumerKeys.Keys)
	subscription.Description = "An event that the service receives, with its consumer contract. A text is short for its event."
	subscription.Type, subscription.Types = "", []string{"object", "string"}
	addProperty(subscription, "event", "The event, as service/event.", stringSchema())

	service := referTo("", catalog.ContractKeys.Keys, "id")
	service.Description = "A service that has no AsyncAPI document, or more to say than its document does."
	addProperty(service, "title", "Its name on pages. The default is its id.", stringSchema())
	addProperty(service, "description", "What it does.", stringSchema())
	addProperty(service, "sends", "The events that it sends.", valueSchema(catalog.NamesValue, nil))
	addProperty(service, "receives", "The events that it receives.", &jsonschema.Schema{AnyOf: []*jsonschema.Schema{
		{Ref: "#/definitions/subscription"}, {Type: "array", Items: &jsonschema.Schema{Ref: "#/definitions/subscription"}},
	}})
	maps.Copy(block.Definitions, map[string]*jsonschema.Schema{"event": event, "defaults": defaults, "subscription": subscription, "service": service})
}

// referTo returns the schema of a mapping with the keys that a file describes, except some.
func referTo[Block any](file string, keys []catalog.Key[Block], except ...string) *jsonschema.Schema {
	object := closedObject()
	for _, key := range keys {
		if !slices.Contains(except, key.Name) {
			addProperty(object, key.Name, "", &jsonschema.Schema{Ref: file + "#/properties/" + key.Name})
		}
	}
	return object
}

// closedObject returns the schema of a mapping that takes only its properties and other tools' keys.
func closedObject() *jsonschema.Schema {
	return &jsonschema.Schema{
		Type:                 "object",
		Properties:           map[string]*jsonschema.Schema{},
		PatternProperties:    map[string]*jsonschema.Schema{`^(x-|\$ref$|\$schema$)`: {}},
		AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}},
	}
}

func addProperty(object *jsonschema.Schema, name, help string, schema *jsonschema.Schema) {
	schema.Description = help
	object.Properties[name] = schema
	object.PropertyOrder = append(object.PropertyOrder, name)
}

func keysSchema[Block any](keys []catalog.Key[Block]) *jsonschema.Schema {
	object := closedObject()
	for _, key := range keys {
		schema := valueSchema(key.Kind, key.ChoiceValues())
		if key.Keys != nil {
			schema = keysSchema(key.Keys)
		}
		if key.Shorthand {
			schema.Type, schema.Types = "", []string{"object", "string"}
			if key.Keys[0].Kind.IsList() {
				schema.Types = []string{"object", "array", "string"}
			}
		}
		addProperty(object, key.Name, key.Help, schema)
	}
	return object
}

func valueSchema(kind catalog.ValueKind, choices []string) *jsonschema.Schema {
	var values []any
	for _, choice := range choices {
		values = append(values, choice)
	}
	switch {
	case kind == catalog.ChoiceValue:
		return &jsonschema.Schema{Enum: values}
	case kind.IsList() || kind == catalog.ChoicesValue:
		return &jsonschema.Schema{Types: []string{"array", "string"}, Items: stringSchema(), Examples: values}
	case kind == catalog.VersionValue || kind == catalog.RangeValue || kind == catalog.PeriodValue:
		return &jsonschema.Schema{Types: []string{"string", "number"}}
	case kind == catalog.BoolValue:
		return &jsonschema.Schema{Type: "boolean"}
	case kind == catalog.MeaningsValue:
		return &jsonschema.Schema{Type: "object", AdditionalProperties: stringSchema()}
	case kind == catalog.OwnerValue:
		return ownerSchema()
	case kind == catalog.WaiversValue:
		return &jsonschema.Schema{AnyOf: []*jsonschema.Schema{waiverSchema(), {Type: "array", Items: waiverSchema()}}}
	}
	return &jsonschema.Schema{Type: "string", Examples: values}
}

func stringSchema() *jsonschema.Schema { return &jsonschema.Schema{Type: "string"} }

func ownerSchema() *jsonschema.Schema {
	owner := closedObject()
	owner.Type, owner.Types = "", []string{"object", "string"}
	addProperty(owner, "name", "The name of the team.", stringSchema())
	addProperty(owner, "email", "Where to write to the team.", stringSchema())
	addProperty(owner, "url", "The team's own page.", stringSchema())
	addProperty(owner, "chat", "The team's chat channel, as a link or a name.", stringSchema())
	return owner
}

func waiverSchema() *jsonschema.Schema {
	waiver := closedObject()
	waiver.Description, waiver.Required = "One waiver.", []string{"rule", "reason"}
	addProperty(waiver, "rule", "The id of the rule, such as no-example.", stringSchema())
	addProperty(waiver, "field", "Narrows the waiver to one field path.", stringSchema())
	addProperty(waiver, "reason", "Why the finding does not apply.", stringSchema())
	return waiver
}
