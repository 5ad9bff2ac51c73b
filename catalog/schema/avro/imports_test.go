package avro_test

import (
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/schema/avro"
)

const idlFiles = `
-- app/tide.avdl --
@namespace("harbour") protocol Tides {
  import idl "../v2/gauge.avdl";
  record HighWater { Gauge gauge; }
}
-- app/gauge.avdl --
@namespace("harbour") protocol Old { record Gauge { int old; } }
-- v2/gauge.avdl --
namespace harbour;
schema Gauge;
import schema "shared/site.avsc";
import idl "../app/tide.avdl";
record Gauge { Site site; }
-- lib/resources/shared/site.avsc --
{"type": "enum", "name": "harbour.Site", "symbols": ["NORTH"]}
-- app/broken.avdl --
@namespace("harbour") protocol Broken {
  import idl "gone.avdl";
  record LowWater { string id; Gauge gauge; }
}
-- refs.yaml --
main: {$ref: v2/gauge.avdl}
named: {$ref: 'app/tide.avdl#HighWater'}
`

func TestIDLImportsComeBeforeNamesakes(t *testing.T) {
	files := documenttest.Parse(idlFiles)
	schema := avro.Declared(files, files.Open("app/tide.avdl"))[0]
	if len(schema.Findings()) > 0 {
		t.Fatalf("findings: %v", schema.Findings())
	}
	if got, want := strings.Join(schema.Files(), " "), "app/tide.avdl lib/resources/shared/site.avsc v2/gauge.avdl"; got != want {
		t.Errorf("read from %s, want %s", got, want)
	}
	validator, _ := schema.Validator()
	if violations := validator.Validate([]byte(`{"gauge":{"site":"NORTH"}}`)); len(violations) > 0 {
		t.Errorf("a right payload gives %v", violations)
	}
}

func TestMissingIDLImportLeavesAHole(t *testing.T) {
	files := documenttest.Parse(idlFiles)
	schema := avro.Declared(files, files.Open("app/broken.avdl"))[0]
	if kind := schema.Root().Field("gauge").Type.Kind; kind != catalog.KindUnresolved {
		t.Errorf("the field gauge is %s, want it unresolved", kind)
	}
	if kind := schema.Root().Field("id").Type.Kind; kind != catalog.KindString {
		t.Errorf("the field id is %s, want a string", kind)
	}
	if found := schema.Findings(); len(found) != 1 || found[0].Line != 3 || !strings.Contains(found[0].Message, `"gone.avdl"`) {
		t.Errorf("got %v, want one finding on line 3 that names the import", found)
	}
}

func TestReferencesIntoIDL(t *testing.T) {
	files := documenttest.Parse(idlFiles)
	for key, want := range map[string]string{"main": "harbour.Gauge", "named": "harbour.HighWater"} {
		schema := avro.Read(files, files.Open("refs.yaml").Root.Get(key))
		if schema.FullName() != want || len(schema.Findings()) > 0 {
			t.Errorf("%s: got %q with findings %v, want %s", key, schema.FullName(), schema.Findings(), want)
		}
	}
}
