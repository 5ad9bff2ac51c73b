package jsonschema_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/jsonschema"
)

const vehicles = `
required: [by]
properties:
  by: {$ref: '#/$defs/Vehicle'}
  spare: {$ref: '#/$defs/Van'}
$defs:
  Vehicle: {type: object, discriminator: kind, required: [kind], properties: {kind: {type: string}}}
  Van:
    allOf: [{$ref: '#/$defs/Vehicle'}, {required: [plate], properties: {plate: {type: string}}}]
  Reefer:
    allOf: [{$ref: '#/$defs/Van'}, {properties: {celsius: {type: integer}}}]
  Bicycle:
    allOf: [{$ref: '#/$defs/Vehicle'}, {properties: {kind: {const: bike}, trailer: {$ref: '#/$defs/Vehicle'}}}]
`

func TestSubtypesAreShownAsAlternatives(t *testing.T) {
	want := []string{
		"by Vehicle required", "by.kind string required",
		`by.kind string required "Van": (0 Van)`, "by.plate string required (0 Van)",
		`by.kind string required "bike": (1 Bicycle)`, "by.trailer Vehicle repeats (1 Bicycle)",
		`by.kind string required "Reefer": (2 Reefer)`, "by.plate string required (2 Reefer)", "by.celsius integer (2 Reefer)",
		`by.kind string required "Vehicle": (3 Vehicle)`,
		"spare Van", "spare.kind string required", "spare.plate string required",
	}
	if diff := cmp.Diff(want, table(read(vehicles))); diff != "" {
		t.Error(diff)
	}
}

func TestTheDiscriminatorChoosesWhatIsValidated(t *testing.T) {
	for payload, wantPath := range map[string]string{
		`{"by":{"kind":"Van","plate":"X"}}`:                     "",
		`{"by":{"kind":"Vehicle"}}`:                             "",
		`{"by":{"kind":"bike"}}`:                                "",
		`{"by":{"kind":"Van"}}`:                                 "by.plate",
		`{"by":{"kind":"Reefer","plate":"X","celsius":"cold"}}`: "by.celsius",
		`{"by":{"kind":"bike","trailer":{"kind":"Van"}}}`:       "by.trailer.plate",
		`{"by":{"kind":"Zeppelin"}}`:                            "by",
	} {
		validator, _ := read(vehicles).Validator()
		var got string
		if violations := validator.Validate([]byte(payload)); violations != nil {
			got = violations[0].Path
		}
		if got != wantPath {
			t.Errorf("%s: the fault is at %q, want %q", payload, got, wantPath)
		}
	}
}

func TestSubtypesAreFoundByMappingAndAcrossFiles(t *testing.T) {
	files := documenttest.Parse(`-- api.yaml --
payload: {$ref: '#/components/schemas/Vehicle'}
components:
  schemas:
    Vehicle: {$ref: vehicle.yaml}
    Van: {allOf: [{$ref: '#/components/schemas/Vehicle'}, {required: [plate]}]}
-- vehicle.yaml --
discriminator: {propertyName: kind, mapping: {ship: ship.yaml}}
required: [kind]
properties: {kind: {enum: [van, ship, other]}}
-- ship.yaml --
allOf: [{$ref: vehicle.yaml}, {required: [imo]}]`)
	schema := jsonschema.NewReader(files).Read(files.Open("api.yaml").Root.Get("payload"), jsonschema.OpenAPI)
	validator, _ := schema.Validator()
	for payload, valid := range map[string]bool{
		`{"kind":"van"}`: false, `{"kind":"van","plate":1}`: true, `{"kind":"ship"}`: false, `{"kind":"ship","imo":1}`: true, `{"kind":"other"}`: true,
	} {
		if violations := validator.Validate([]byte(payload)); (violations == nil) != valid {
			t.Errorf("%s: got %v", payload, violations)
		}
	}
	if at := schema.Position(); at.File != "vehicle.yaml" {
		t.Errorf("the schema is at %s", at)
	}
}

func TestAChangeToASubtypeIsSeenButKeepsThePin(t *testing.T) {
	before, after := read(vehicles), read(strings.Replace(vehicles, "celsius: {type: integer}", "celsius: {type: string}", 1))
	if got := compare(before, after); got.Answer != catalog.No {
		t.Errorf("the comparison answers %v", got.Answer)
	}
	// Pins were made while the base stood for itself alone.
	const alone = "properties: {by: {$ref: '#/$defs/Vehicle'}}\n$defs:\n  Vehicle: {discriminator: kind}\n"
	extended := read(alone + "  Van: {allOf: [{$ref: '#/$defs/Vehicle'}, {required: [plate]}]}")
	if extended.PinDigest() != read(alone).Digest() {
		t.Error("a subtype changes the pin")
	}
	if extended.Digest() == read(alone).Digest() {
		t.Error("a subtype does not change the digest")
	}
}

// listedVehicles is how Springwolf writes a class with its subclasses.
const listedVehicles = `
properties: {by: {$ref: '#/$defs/Vehicle'}}
$defs:
  Vehicle:
    discriminator: kind
    properties: {kind: {type: string}}
    oneOf: [{$ref: '#/$defs/fleet.Van'}, {$ref: '#/$defs/fleet.Bicycle'}]
  fleet.Van: {allOf: [{$ref: '#/$defs/Vehicle'}, {properties: {axles: {type: integer}}}]}
  fleet.Bicycle: {allOf: [{$ref: '#/$defs/Vehicle'}, {properties: {gears: {type: integer}}}]}
`

func TestTheDiscriminatorChoosesAmongListedAlternatives(t *testing.T) {
	const mapped = `
properties:
  by:
    discriminator: {propertyName: kind, mapping: {Van: '#/$defs/A', Bicycle: B}}
    anyOf: [{$ref: '#/$defs/A'}, {$ref: '#/$defs/B'}]
$defs:
  A: {properties: {axles: {type: integer}}}
  B: {properties: {gears: {type: integer}}}
`
	for _, schema := range []string{listedVehicles, mapped} {
		validator, _ := read(schema).Validator()
		for payload, valid := range map[string]bool{
			`{"by":{"kind":"Van","axles":2}}`:     true,
			`{"by":{"kind":"Bicycle","gears":2}}`: true,
			`{"by":{"kind":"Van","axles":"two"}}`: false,
			`{"by":{"kind":"Zeppelin"}}`:          false,
		} {
			if violations := validator.Validate([]byte(payload)); (violations == nil) != valid {
				t.Errorf("%s: got %v from %s", payload, violations, schema)
			}
		}
	}
}

func TestSelectingAlternativesKeepsThePin(t *testing.T) {
	// This is the digest that the schema had while a discriminator beside oneOf changed nothing.
	const want = "d741b660cd5e7ded411d7e4fb6152183"
	if got := read(listedVehicles).PinDigest().String(); got != want {
		t.Errorf("the digest for pins is %s, want %s", got, want)
	}
}

func TestTheMappingOfADownloadLeadsToItsOwnDefinitions(t *testing.T) {
	bundle, err := read(`
properties: {spare: {$ref: '#/$defs/Van'}}
$defs:
  Vehicle: {discriminator: {propertyName: kind, mapping: {van: '#/$defs/Van', bike: '#/$defs/Bicycle'}}}
  Van: {allOf: [{$ref: '#/$defs/Vehicle'}]}
  Bicycle: {allOf: [{$ref: '#/$defs/Vehicle'}]}
`).Bundle()
	if err != nil {
		t.Fatal(err)
	}
	got := document.Parse("a.json", bundle.Content).Root.Pointer("/definitions/Vehicle/discriminator").JSON()
	if want := catalog.JSON(`{"propertyName":"kind","mapping":{"van":"#/definitions/Van"}}`); got != want {
		t.Errorf("got %s in\n%s", got, bundle.Content)
	}
}
