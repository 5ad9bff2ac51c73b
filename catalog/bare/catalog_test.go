package bare_test

import (
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load/loadtest"
)

func TestFilesWithoutTheUsualExtensions(t *testing.T) {
	const iglu = "{\n\t\"$schema\": \"http://iglu.example.com/self-desc/jsonschema/1-0-0#\",\n\t\"type\": \"object\",\n\t\"properties\": {\"id\": {\"type\": \"string\"}}\n}"
	s := loadtest.Snapshot(t, file("com.example/gate_pass/jsonschema/1-0-0", iglu)+file("a.avdl", "protocol A {}")+file("b.avdl", "protocol B {}"))
	if event := s.Event("com-example/gate-pass"); event == nil || event.Fields().Find("id") == nil {
		t.Errorf("the Iglu schema is not among %v", s.Events)
	}
	if len(s.Findings) != 1 || s.Findings[0].Rule != catalog.RuleUnsupported {
		t.Errorf("want one finding for all IDL files, got %v", s.Findings)
	}
}

func TestABrokenFixtureIsNoFault(t *testing.T) {
	s := loadtest.Snapshot(t, file("testdata/bad.avsc", record("Bad", "nope"))+file("common/site.avsc", record("Site", "nope")))
	if len(s.Findings) != 1 || s.Findings[0].File != "common/site.avsc" {
		t.Errorf("got %v", s.Findings)
	}
}

func TestExamplesBesideTheFolderOfSchemas(t *testing.T) {
	s := loadtest.Snapshot(t, file("schemas/ticks.v1.schema.json", object(""))+file("examples/ticks/1/plain.json", `{"id": "a"}`))
	if examples := s.Events[0].Examples; len(examples) != 1 {
		t.Errorf("got %v", examples)
	}
}
