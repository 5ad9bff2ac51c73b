package load_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/tools/txtar"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
	"eventbook/cmd/bench/synthetic"
	"eventbook/web/api"
	"eventbook/web/eventview"
)

// states holds what each file may be edited to. Together they make references
// appear, break and move between files.
var states = txtar.Parse([]byte(
	publisher("a/asyncapi.yaml", "Port", "{$ref: ../types/berth.yaml}") + publisher("a/asyncapi.yaml", "Port", "{$ref: 'https://example.com/berth'}") +
		publisher("a/asyncapi.yaml", "Crew", "{$ref: docked.avsc}") + publisher("b/asyncapi.yaml", "Port", "{$ref: ../a/docked.avsc}") +
		publisher("b/asyncapi.yaml", "Crew", "{$ref: ../types/Berth.yaml}") + `
-- b/asyncapi.yaml --
asyncapi: 2.6.0
info: {title: Tugs, version: 1.0.0}
channels: {Port.docked: {publish: {message: {$ref: '../a/asyncapi.yaml#/channels/Port.docked/subscribe/message'}}}}
-- b/asyncapi.yaml --
asyncapi: 3.0.0
info: [
-- types/berth.yaml --
` + berth + `-- types/berth.yaml --
$id: https://example.com/berth
properties: {quay: {type: integer}}
-- a/docked.avsc --
{"type": "record", "name": "Docked", "fields": [{"name": "ship", "type": "Ship"}]}
-- a/ship.avsc --
{"type": "record", "name": "Ship", "fields": [{"name": "near", "type": "int"}]}
-- types/ship.avsc --
{"type": "record", "name": "Ship", "fields": [{"name": "far", "type": "int"}]}
-- a/Docked.md --
---
meaning: The lines are fast.
---
-- a/Docked.md --
# Plain
-- a/manual.md --
See [the event](Docked.md).
-- a/examples/Docked/one.json --
{"berth": "7"}
-- CODEOWNERS --
/a/ @acme/quay
-- CODEOWNERS --
* @acme/all
-- eventbook.yaml --
publishMeansSend: [b/*]
-- eventbook.yaml --
exclude: [a]
refs: {'https://example.com/': types}
-- eventbook.yaml --
teams: {quay: {name: Quay}}
`)).Files

type fataler interface{ Fatal(...any) }

func loadFS(t testing.TB, fail fataler, files fstest.MapFS, previous *load.Result) *load.Result {
	listed, err := tree.FS(maps.Clone(files))
	if err != nil {
		fail.Fatal(err)
	}
	result, err := load.Load(t.Context(), listed, load.Options{}, previous)
	if err != nil {
		fail.Fatal(err)
	}
	return result
}

func dump(fail fataler, snapshot *catalog.Snapshot) string {
	var out bytes.Buffer
	if err := api.WriteCatalog(&out, snapshot, api.Options{Catalog: eventview.Catalog{Today: "2030-01-01"}, Findings: snapshot.Findings}); err != nil {
		fail.Fatal(err)
	}
	for _, event := range snapshot.Events {
		out.WriteString(event.ID + " " + event.Revision.String() + "\n")
	}
	return out.String() + snapshot.Digest.String()
}

func TestReloadEqualsColdLoad(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		files := fstest.MapFS{}
		var warm *load.Result
		for range rapid.IntRange(1, 20).Draw(r, "edits") {
			state := states[rapid.IntRange(0, len(states)-1).Draw(r, "state")]
			if rapid.IntRange(0, 4).Draw(r, "action") == 4 {
				delete(files, state.Name)
			} else {
				files[state.Name] = &fstest.MapFile{Data: state.Data}
			}
			before := warm
			warm = loadFS(t, r, files, warm)
			// An edition is replaced only when the digest changes.
			if before != nil && before.Snapshot.Digest == warm.Snapshot.Digest && dump(r, before.Snapshot) != dump(r, warm.Snapshot) {
				r.Fatal("the catalog changed, and its digest did not")
			}
		}
		if diff := cmp.Diff(dump(r, loadFS(t, r, files, nil).Snapshot), dump(r, warm.Snapshot)); diff != "" {
			r.Fatal(diff)
		}
	})
}

func TestReloadReusesUnchangedFiles(t *testing.T) {
	files := synthetic.Catalog(300, 1)
	before := loadFS(t, t, files, nil)
	edited := before.Snapshot.Events[0].Message.At.File
	files[edited] = &fstest.MapFile{Data: append(slices.Clone(files[edited].Data), "# Edited.\n"...)}
	after := loadFS(t, t, files, before).Snapshot
	kept := 0
	for i, event := range after.Events {
		if event.Message == before.Snapshot.Events[i].Message {
			kept++
		}
	}
	if len(after.Events) != 300 || len(after.Findings) > 0 || kept < 150 || kept == 300 {
		t.Errorf("%d of %d events were kept; findings: %v", kept, len(after.Events), after.Findings)
	}
}

func TestASubscribersCopyFollowsThePublishersSchemaFile(t *testing.T) {
	record := func(field string) *fstest.MapFile {
		return &fstest.MapFile{Data: []byte(`{"type": "record", "name": "Docked", "fields": [{"name": "` + field + `", "type": "int"}]}`)}
	}
	files := fstest.MapFS{"a/docked.avsc": record("berth")}
	for _, file := range txtar.Parse([]byte(publisher("a/asyncapi.yaml", "Port", "{$ref: docked.avsc}"))).Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	files["b/asyncapi.yaml"] = &fstest.MapFile{Data: []byte("asyncapi: 2.6.0\ninfo: {title: Tugs, version: 1.0.0}\n" +
		"channels: {Port.docked: {publish: {message: {$ref: '../a/asyncapi.yaml#/channels/Port.docked/subscribe/message'}}}}\n")}
	var loaded *load.Result
	for _, field := range []string{"berth", "quay"} {
		files["a/docked.avsc"] = record(field)
		loaded = loadFS(t, t, files, loaded)
		event := loaded.Snapshot.Events[0]
		if own := event.Subscribers[0].Use.Message.Payload; own != event.Message.Payload || own.Root().Field(field) == nil {
			t.Errorf("with the field %s, the subscriber has a payload of its own, or an old one: %+v", field, own.Root())
		}
	}
}

func TestANewSchemaDoesNotHaveItsNamesakesReadAgain(t *testing.T) {
	schema := &fstest.MapFile{Data: []byte(`{"type": "object", "properties": {"gate": {"type": "string"}}}`)}
	files := fstest.MapFS{"events/opened/schema.json": schema}
	before := loadFS(t, t, files, nil)
	files["events/closed/schema.json"] = schema
	after := loadFS(t, t, files, before)
	payload := func(r *load.Result) catalog.Schema {
		return r.Parts("events/opened/schema.json")[0].Messages[0].Payload
	}
	if payload(before) != payload(after) {
		t.Error("the other schema.json was read again")
	}
}
