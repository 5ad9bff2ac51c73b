package history_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"pgregory.net/rapid"
)

// The generated catalogs draw from so few names that files often meet by them.
var (
	someServices  = []string{"port", "crew", "yard"}
	someEvents    = []string{"Docked", "Left", "Paid"}
	someAddresses = []string{"ships", "money", "ships.{id}"}
	someFields    = []string{"ship", "berth", "tide"}
	someVersions  = []string{"1.0.0", "1.1.0", "2.0.0"}
)

// generatedFile is a kind of file: where it may lie, and what it may say.
type generatedFile struct {
	path, content func(*rapid.T) string
}

func pick(t *rapid.T, values ...string) string { return rapid.SampledFrom(values).Draw(t, "value") }

func someSchema(t *rapid.T) string {
	var properties []string
	for _, field := range someFields[:rapid.IntRange(1, len(someFields)).Draw(t, "fields")] {
		schema := pick(t, `{"type": "string"}`, `{"type": "string"}`, `{"type": "integer"}`, `{"$ref": "../types/money.json"}`, `{"$ref": "https://example.com/ton"}`)
		properties = append(properties, fmt.Sprintf("%q: %s", field, schema))
	}
	return `{"type": "object", "properties": {` + strings.Join(properties, ", ") + "}}"
}

func someDocument(t *rapid.T) string {
	text := fmt.Sprintf("asyncapi: 2.6.0\ninfo: {title: %s, version: %s}\nchannels:\n", pick(t, someServices...), pick(t, someVersions...))
	messages := "components:\n  messages:\n"
	for i, address := range rapid.Permutation(someAddresses).Draw(t, "addresses")[:rapid.IntRange(1, 2).Draw(t, "channels")] {
		payload := pick(t, someSchema(t), "{type: object}", "{$ref: ../schemas/"+pick(t, someEvents...)+".json}")
		messages += fmt.Sprintf("    m%d: {name: %s, payload: %s}\n", i, pick(t, someEvents...), payload)
		own := fmt.Sprintf("#/components/messages/m%d", i)
		reference := pick(t, own, own, own, own, "../"+pick(t, someServices...)+"/asyncapi.yaml"+own)
		text += fmt.Sprintf("  '%s': {%s: {message: {$ref: '%s'}}}\n", address, pick(t, "subscribe", "subscribe", "publish"), reference)
	}
	return text + messages
}

func generatedFiles() []generatedFile {
	inService := func(name func(*rapid.T) string) func(*rapid.T) string {
		return func(t *rapid.T) string { return pick(t, someServices...) + "/" + name(t) }
	}
	fixed := func(text string) func(*rapid.T) string { return func(*rapid.T) string { return text } }
	withEvent := func(format string) func(*rapid.T) string {
		return func(t *rapid.T) string { return fmt.Sprintf(format, pick(t, someEvents...)) }
	}
	with := func(format string, values ...string) func(*rapid.T) string {
		return func(t *rapid.T) string { return fmt.Sprintf(format, pick(t, values...)) }
	}
	document := generatedFile{inService(fixed("asyncapi.yaml")), someDocument}
	return []generatedFile{
		document, document, document, document,
		{inService(fixed("manual.md")), with("---\nretention: %s\n---\n", "7d", "30d")},
		{fixed("schemas/manual.md"), with("---\nretention: %s\n---\n", "7d", "30d")},
		{inService(withEvent("%s.md")), with("%s", "Sent once.", "Sent daily.")},
		{fixed("notes/extra.md"), withEvent("---\nevent: %s\n---\nNotes.")},
		{inService(withEvent("examples/%s/usual.json")), with(`{"ship": %q}`, "Skua", "Tern")},
		{withEvent("schemas/%s.json"), someSchema},
		{fixed("types/money.json"), with(`{"type": "object", "properties": {"cents": {"type": %q}}}`, "integer", "string")},
		{with("types/%s.json", "ton", "weight"), with(`{"$id": "https://example.com/ton", "type": %q, "definitions": {}}`, "integer", "number")},
		{fixed("avro/towed.avsc"), with(`{"type": "record", "name": "Towed", "namespace": "tugs", "fields": [{"name": "tug", "type": %q}]}`, "string", "tugs.Tug")},
		{fixed("avro/tug.avsc"), with(`{"type": "record", "name": "Tug", "namespace": "tugs", "fields": [{"name": "id", "type": %q}]}`, "int", "long")},
		{fixed("proto/raised.proto"), with("syntax = \"proto3\";\nimport \"hull.proto\";\nmessage Raised { %s hull = 1; }\n", "Hull", "string")},
		{fixed("proto/hull.proto"), with("syntax = \"proto3\";\nmessage Hull { %s id = 1; }\n", "int32", "int64")},
		{with("site/events/%s/index.mdx", "Billed"), with("---\nid: Billed\nversion: %s\n---\n", someVersions...)},
		{fixed("site/events/Billed/versioned/0.9.0/index.mdx"), with("---\nid: Billed\nversion: 0.9.0\nsummary: %s\n---\n", "Old", "Older")},
		{fixed("site/services/Till/index.mdx"), with("---\nid: Till\nversion: 1.0.0\n%s\n---\n", "sends: [{id: Billed}]", "sends: [{id: Billed, to: [{id: Bills}]}]", "receives: [{id: Billed}]")},
		{fixed("site/channels/Bills/index.mdx"), with("---\nid: Bills\nversion: 1.0.0\naddress: %s\n---\n", "bills", "invoices")},
		{fixed("eventbook.yaml"), with("%s", "title: Harbour", "publishMeansSend: [crew/**]")},
	}
}

// editFiles makes one random change: it writes, deletes, moves or breaks a file, or changes a word in one.
func editFiles(t *rapid.T, files map[string]string) {
	kind := rapid.SampledFrom(generatedFiles()).Draw(t, "kind")
	action := pick(t, "write", "write", "write", "word", "word", "delete", "move", "break")
	if action == "write" || len(files) == 0 {
		files[kind.path(t)] = kind.content(t)
		return
	}
	name := pick(t, slices.Sorted(maps.Keys(files))...)
	switch action {
	case "word":
		words := rapid.SampledFrom([][]string{someEvents, someVersions, {"string", "integer"}, {"subscribe", "publish"}, {"ships", "money"}, {"/m0", "/m9"}}).Draw(t, "words")
		files[name] = strings.Replace(files[name], pick(t, words...), pick(t, words...), 1)
	case "delete":
		delete(files, name)
	case "move":
		if folder, rest, found := strings.Cut(name, "/"); found && slices.Contains(someServices, folder) {
			content := files[name]
			delete(files, name)
			files[pick(t, someServices...)+"/"+rest] = content
		}
	case "break":
		files[name] = strings.Replace(files[name], ": ", ": [{", 1)
	}
}

// someStates returns the files of each commit of a random history, the oldest first.
func someStates(t *rapid.T) (states []map[string]string) {
	files := map[string]string{}
	for range rapid.IntRange(4, 16).Draw(t, "first files") {
		kind := rapid.SampledFrom(generatedFiles()).Draw(t, "kind")
		files[kind.path(t)] = kind.content(t)
	}
	states = append(states, maps.Clone(files))
	for range rapid.IntRange(1, 12).Draw(t, "commits") {
		for range rapid.IntRange(1, 2).Draw(t, "edits") {
			editFiles(t, files)
		}
		states = append(states, maps.Clone(files))
	}
	return states
}
