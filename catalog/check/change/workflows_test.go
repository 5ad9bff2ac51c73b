package change_test

import "testing"

// These are the ways in which teams raise versions and name things, in files of their own.
func TestUsualWaysToEvolveABareSchema(t *testing.T) {
	file := func(name, content string) string { return "-- yard/" + name + " --\n" + content + "\n" }
	const whole = `{"type": "object", "properties": {"gate": {"type": "string"}, "lane": {"type": "integer"}}}`
	const reduced = `{"type": "object", "properties": {"gate": {"type": "string"}}}`
	version := func(number, content string) string { return file("Opened/"+number+".json", content) }
	proto := func(stage, lane string) string {
		return file(stage+"/gate.proto", `syntax = "proto3"; package yard.`+stage+"; message GateOpened { "+lane+" lane = 1; }")
	}
	record := func(name string) string {
		return file("gate.avsc", `{"type": "record", "name": "`+name+`", "fields": [{"name": "a", "type": "int"}, {"name": "b", "type": "int"}]}`)
	}
	iglu := func(vendor, name string) string {
		return file("1-0-0.json", `{"self": {"vendor": "`+vendor+`", "name": "`+name+`", "format": "jsonschema", "version": "1-0-0"}, `+whole[1:])
	}
	document := file("asyncapi.yaml", "asyncapi: 2.6.0\ninfo: {title: Gates, version: 1.0.0}\n"+
		"channels: {gates: {subscribe: {message: {name: gate.went.up, payload: {$ref: Opened.json}}}}}")
	for name, test := range map[string]struct {
		before, after string
		fails         bool
	}{
		"a minor version that breaks":    {version("1.0.0", whole), version("1.0.0", whole) + version("1.1.0", reduced), true},
		"the same before 1.0":            {version("0.1.0", whole), version("0.1.0", whole) + version("0.2.0", reduced), false},
		"a patch before 1.0":             {version("0.1.0", whole), version("0.1.0", whole) + version("0.1.1", reduced), true},
		"a later date":                   {version("2027-01-01", whole), version("2027-01-01", whole) + version("2027-06-01", reduced), false},
		"the release after a beta":       {proto("v1beta1", "int32"), proto("v1beta1", "int32") + proto("v1", "string"), false},
		"the release in a beta's place":  {proto("v1beta1", "int32"), proto("v1", "string"), true},
		"the first versions":             {file("Opened.json", whole), file("v1/Opened.json", whole) + file("v2/Opened.json", reduced), false},
		"a minor and a major version":    {version("1.0.0", whole), version("1.1.0", whole) + version("2.0.0", reduced), false},
		"both of which break":            {version("1.0.0", whole), version("1.1.0", reduced) + version("2.0.0", reduced), true},
		"two major versions, and no old": {version("1.0.0", whole), version("2.0.0", whole) + version("3.0.0", reduced), true},
		"a title":                        {file("Opened.json", whole), file("Opened.json", `{"title": "GateWentUp", `+whole[1:]), false},
		"another title":                  {file("Opened.json", `{"title": "GateOpened", `+whole[1:]), file("Opened.json", `{"title": "GateWentUp", `+whole[1:]), true},
		"a document that carries it":     {file("Opened.json", whole), file("Opened.json", whole) + document, false},
		"the same with a break":          {file("Opened.json", whole), file("Opened.json", reduced) + document, true},
		"another name in Iglu":           {iglu("com.yard", "gate"), iglu("com.yard", "door"), true},
		"another vendor in Iglu":         {iglu("com.yard", "gate"), iglu("com.dock", "gate"), true},
		"another name for a record":      {record("GateOpened"), record("GateRaised"), true},
	} {
		if report := compare(t, test.before, test.after); report.Failed() != test.fails {
			t.Errorf("%s: the review fails: %v, with %+v", name, report.Failed(), changesOf(report))
		}
	}
}
