package load_test

import (
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/source/tree"
)

func loadArchive(t *testing.T, archive string, options load.Options) *load.Result {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	listed, err := tree.FS(files)
	if err != nil {
		t.Fatal(err)
	}
	result, err := load.Load(t.Context(), listed, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEveryFileIsAccountedFor(t *testing.T) {
	const document = "{asyncapi: 2.6.0, info: {title: Yard, version: 1.0.0}, channels: {a: {subscribe: {message: {name: Tick, payload: {$ref: tick.json}}}}}}"
	const archive = `
-- eventbook.yaml --
exclude: [secret]
-- secret/asyncapi.yaml --
-- yard/asyncapi.yaml --
` + document + `
-- yard/asyncapi.yml --
` + document + `
-- yard/tick.json --
{"type": "object"}
-- yard/Tick.md --
How to use it.
-- yard/examples/Tick/plain.json --
{}
-- tide.avsc --
{"type": "record", "name": "Tide", "fields": []}
-- package.json --
{}
-- main.go --
-- unread/old.yaml --
asyncapi: 1.2.0
-- unread/cut.avsc --
{"type":
-- unread/cut.json --
{"type": "object", "properties": {
-- unread/asyncapi.yaml --
title: Nothing
-- .github/workflows/asyncapi.yml --
on: push
-- unread/asyncapi.yaml.j2 --
-- unread/openapi.yaml --
{openapi: 3.0.0, info: {title: Shop}}
-- unread/patch.yaml --
payload: {type: object}
-- unread/types.raml --
#%RAML 1.0
-- unread/events.tsp --
-- unread/tick.fbs --
-- unread/README.md --
# Yard

` + "```yaml\nasyncapi: 3.0.0\nchannels: {}\n```\n"
	inventory := loadArchive(t, archive, load.Options{}).Inventory()
	const want = "Read 7 files: 1 AsyncAPI document, 1 schema file, 1 referenced file, 1 Markdown page, 1 example, 1 duplicate, 1 configuration file." +
		" Left out 1 file by include and exclude."
	if got := inventory.Summary(); got != want {
		t.Errorf("the summary is %q", got)
	}
	reasons := map[string]string{
		"old.yaml": "AsyncAPI 1.2.0", "cut.avsc": "not valid JSON", "cut.json": "cannot be parsed", "asyncapi.yaml": "its content is not",
		"asyncapi.yaml.j2": "template", "openapi.yaml": "no webhooks", "patch.yaml": "Give it a name", "types.raml": "RAML", "events.tsp": "TypeSpec",
		"tick.fbs": "FlatBuffers", "README.md": "code block at line 3",
	}
	for _, file := range inventory.Unread {
		name := strings.TrimPrefix(file.At.File, "unread/")
		if reason, listed := reasons[name]; !listed || !strings.Contains(file.Reason, reason) {
			t.Errorf("%s is listed with the reason %q", file.At.File, file.Reason)
		}
		delete(reasons, name)
	}
	if len(reasons) > 0 {
		t.Errorf("these files are not listed: %v", reasons)
	}
	if inventory.Other != 2 {
		t.Errorf("%d files count as other, want only package.json and the workflow", inventory.Other)
	}
}

func TestManyUnreadFilesWithOneReasonTakeOneLine(t *testing.T) {
	archive := "-- z.raml --\n"
	for _, name := range "abcdefghijkl" {
		archive += "-- " + string(name) + ".fbs --\n"
	}
	brief := loadArchive(t, archive, load.Options{}).Inventory().UnreadInBrief()
	if len(brief) != 2 || !strings.HasSuffix(brief[0].Reason, "FlatBuffers. The same goes for 11 more files.") {
		t.Errorf("got %v", brief)
	}
}

func TestRefsMapsARelativePathThatABuildCopies(t *testing.T) {
	const archive = `
-- ovens/src/loaf.json --
{"properties": {"flour": {"$ref": "./common/flours.yaml#/Flour"}, "salt": {"$ref": "common/salt.yaml"}}}
-- parts/flours.yaml --
Flour: {type: string}
-- parts/salt.yaml --
type: string
`
	unmapped := loadtest.Snapshot(t, archive)
	if len(unmapped.Findings) != 2 {
		t.Fatalf("without the mapping, the findings are %v", unmapped.Findings)
	}
	_, line, _ := strings.Cut(unmapped.Findings[0].Fix, "eventbook.yaml: ")
	for _, config := range []string{line, "refs: {common: parts}", `refs: {'.\common\': parts/}`} {
		s := loadtest.Snapshot(t, archive+"-- eventbook.yaml --\n"+config)
		if len(s.Findings) > 0 || s.Events[0].Fields().Find("flour").Type.Kind != catalog.KindString {
			t.Errorf("with %q, the findings are %v", config, s.Findings)
		}
	}
}

func TestAFileURLLeadsToTheFileBeside(t *testing.T) {
	s := loadtest.Snapshot(t, `
-- schemas/loaf.json --
{"properties": {"flour": {"$ref": "file://flours.json#/$defs/Flour"}}}
-- schemas/flours.json --
{"$defs": {"Flour": {"type": "string"}}}
`)
	if len(s.Findings) > 0 || s.Events[0].Fields().Find("flour").Type.Kind != catalog.KindString {
		t.Errorf("the findings are %v", s.Findings)
	}
}

func TestALaterMappingOfAPathMendsAnEarlierState(t *testing.T) {
	const archive = `
-- src/loaf.json --
{"properties": {"flour": {"$ref": "./common/flour.yaml"}}}
-- parts/flour.yaml --
type: string
-- other/flour.yaml --
type: integer
`
	later := load.Options{StandInFilters: &catalog.Config{Refs: []catalog.RefMapping{{Prefix: "./common/", Folder: "parts"}}}}
	for own, want := range map[string]catalog.Kind{"": catalog.KindString, "refs: {./: nowhere, ./common: other}": catalog.KindInteger} {
		s := loadArchive(t, archive+"-- eventbook.yaml --\n"+own, later).Snapshot
		if got := s.Events[0].Fields().Find("flour").Type.Kind; got != want {
			t.Errorf("with the state's own configuration %q, flour is of kind %v, want %v", own, got, want)
		}
	}
}

func TestADocumentInTheCodeBlockOfAPageIsListed(t *testing.T) {
	const archive = "-- Tide.avsc --\n" + `{"type": "record", "name": "Tide", "fields": []}` +
		"\n-- Tide.md --\n# Tide\n\n```yaml\nasyncapi: 3.0.0\nchannels: {}\n```\n"
	result := loadArchive(t, archive, load.Options{})
	if unread := result.Inventory().Unread; len(unread) != 1 || !strings.Contains(unread[0].Reason, "code block at line 3") {
		t.Errorf("the unread files are %v, want the page", unread)
	}
}

func TestAToolsSchemaThatCannotBeParsedIsAFaultOnlyWhereItIsUsed(t *testing.T) {
	const template = "-- templates/tide.json --\n" + `{"$schema": "http://json-schema.org/draft-07/schema#", @PARTS@}` + "\n"
	result := loadArchive(t, template, load.Options{})
	if unread := result.Inventory().Unread; len(unread) != 1 || len(result.Snapshot.Findings) > 0 {
		t.Errorf("the unread files are %v and the findings %v, want one file and no finding", unread, result.Snapshot.Findings)
	}
	used := loadArchive(t, template+"-- swell.json --\n"+`{"properties": {"tide": {"$ref": "templates/tide.json"}}}`, load.Options{})
	if findings := used.Snapshot.Findings; len(findings) != 1 || findings[0].Rule != catalog.RuleSyntax {
		t.Errorf("the findings are %v, want the syntax error", findings)
	}
}

func TestAFolderOfTemplatesIsKnownInAnyLetterCase(t *testing.T) {
	for _, folder := range []string{"templates", "Templates", "TEMPLATES", "_templates"} {
		result := loadArchive(t, "-- "+folder+"/events/tide.avsc --\n"+`{"type": "record", "name": "Tide", "fields": [@FIELDS@]}`, load.Options{})
		if findings := result.Snapshot.Findings; len(findings) > 0 {
			t.Errorf("a template in %s has the findings %v", folder, findings)
		}
	}
}

func TestAnEmptyExampleIsReported(t *testing.T) {
	event := loadArchive(t, "-- tide.json --\n"+`{"$schema": "http://json-schema.org/draft-07/schema#", "title": "Tide", "properties": {"height": {}}}`+"\n-- examples/Tide/low.json --\n", load.Options{}).Snapshot.Events[0]
	if len(event.Findings) != 1 || event.Findings[0].File != "examples/Tide/low.json" {
		t.Errorf("the findings are %v, want one for the empty file", event.Findings)
	}
}
