package load_test

import (
	"maps"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/tools/txtar"

	"eventbook/catalog/load"
	"eventbook/catalog/source/tree"
)

const goodFiles = `
-- port/api.yaml --
asyncapi: 3.0.0
info: {title: Port, version: 1.0.0}
channels:
  docked: {address: docked, messages: {m: {$ref: '#/components/messages/Docked'}}}
  left: {address: left, messages: {m: {$ref: 'left.yaml'}}}
operations:
  docked: {action: send, channel: {$ref: '#/channels/docked'}}
  left: {action: send, channel: {$ref: '#/channels/left'}, messages: [{$ref: '#/channels/left/messages/m'}]}
components:
  messages:
    Docked: {summary: Fast., payload: {$ref: ship.json}}
-- port/left.yaml --
name: Left
payload: {$ref: voyage.json}
-- port/voyage.json --
{"type": "object", "properties": {"to": {"type": "string"}}}
-- port/ship.json --
{"type": "object", "properties": {"name": {"type": "string"}}}
-- port/manual.md --
---
retention: 7d
---
-- port/Docked.md --
---
meaning: The lines are fast.
---
-- port/examples/Docked/usual.json --
{"name": "Skua"}
-- crew.yaml --
asyncapi: 2.6.0
info: {title: Crew, version: 1.0.0}
channels: {docked: {publish: {message: {name: Docked}}}}
-- hooks.yaml --
openapi: 3.1.0
info: {title: Hooks, version: '1'}
webhooks: {ping: {post: {requestBody: {content: {application/json: {schema: {type: object}}}}}}}
-- tugs/towed.proto --
syntax = "proto3";
message Towed { Tug tug = 1; }
message Tug { string name = 1; }
-- yard/raised.json --
{"type": "object", "properties": {"hull": {"$ref": "#/$defs/hull"}}, "$defs": {"hull": {"type": "string"}}}
-- mill/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: mill}
spec:
  type: asyncapi
  definition: |
    asyncapi: 2.6.0
    info: {title: Mill, version: '1'}
    channels: {flour: {subscribe: {message: {name: Ground}}}}
---
apiVersion: backstage.io/v1alpha1
kind: API
metadata: {name: hooks}
spec: {type: asyncapi, definition: {$text: ../hooks.yaml}}
-- barn/catalog-info.yaml --
apiVersion: backstage.io/v1alpha1
kind: Component
metadata: {name: barn}
spec: {consumesApis: [mill, hooks]}
-- hive/swarmed.yaml --
name: Swarmed
summary: The bees have left.
payload:
  type: object
-- org/objects/Low__e.object --
<CustomObject><label>Low</label><eventType>HighVolume</eventType></CustomObject>
-- org/triggers/OnLow.trigger --
trigger OnLow on Low__e (after insert) {}
-- org/flows/Refill.flow-meta.xml --
<Flow>
  <status>Active</status>
  <start><object>Low__e</object></start>
</Flow>
-- site/events/Paid/index.mdx --
---
id: Paid
version: 1.0.0
---
`

// editedFiles is a folder whose every state is loaded with the one before as its earlier one.
type editedFiles struct {
	t      *testing.T
	files  fstest.MapFS
	result *load.Result
}

func newEditedFiles(t *testing.T) *editedFiles {
	e := &editedFiles{t: t, files: fstest.MapFS{}}
	for _, file := range txtar.Parse([]byte(goodFiles)).Files {
		e.files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	e.reload()
	return e
}

// replace edits a file. An empty old text stands for all of it.
func (e *editedFiles) replace(file, old, text string) {
	e.t.Helper()
	content := string(e.files[file].Data)
	if old == "" {
		old = content
	}
	if !strings.Contains(content, old) {
		e.t.Fatalf("%s lacks %q", file, old)
	}
	e.files[file] = &fstest.MapFile{Data: []byte(strings.Replace(content, old, text, 1))}
}

func (e *editedFiles) reload() {
	e.t.Helper()
	files, err := tree.FS(maps.Clone(e.files))
	if err == nil {
		e.result, err = load.Repaired(e.t.Context(), files, load.Options{}, e.result, func(string, *load.Result) (*load.Result, error) { return e.result, nil })
	}
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e *editedFiles) pins() map[string]string {
	pins := map[string]string{}
	for _, event := range e.result.Snapshot.Events {
		pins[event.ID] = event.Pin() + strings.Repeat(" sent", len(event.Publishers)) + strings.Repeat(" received", len(event.Subscribers))
	}
	return pins
}

func (e *editedFiles) marked() string {
	var ids []string
	for _, event := range e.result.Snapshot.Events {
		if event.Unreadable != nil {
			ids = append(ids, event.ID)
		}
	}
	return strings.Join(ids, " ")
}

func TestMistakeChangesNoFact(t *testing.T) {
	for name, c := range map[string]struct{ file, old, text, marked string }{
		"syntax error":             {"port/api.yaml", "components:", "foo: [unclosed\ncomponents:", "port/docked port/left"},
		"conflict markers":         {"port/api.yaml", "channels:", "<<<<<<< HEAD\nchannels:", "port/docked port/left"},
		"emptied document":         {"port/api.yaml", "", "", "port/docked port/left"},
		"emptied OpenAPI document": {"hooks.yaml", "", "", "hooks/ping"},
		"emptied message file":     {"hive/swarmed.yaml", "", "", "hive/swarmed"},
		"emptied entity":           {"barn/catalog-info.yaml", "", "", ""},
		"message reference":        {"port/api.yaml", "messages/Docked", "messages/Dokced", "port/docked"},
		"file reference":           {"port/api.yaml", "left.yaml", "lfet.yaml", "port/left"},
		"operation reference":      {"port/api.yaml", "left/messages/m", "left/messages/n", "port/left"},
		"channel reference":        {"port/api.yaml", "#/channels/docked", "#/channels/dokced", "port/docked"},
		"payload reference":        {"port/api.yaml", "ship.json", "sihp.json", "port/docked"},
		"action":                   {"port/api.yaml", "action: send", "action: sned", "port/docked"},
		"version key":              {"port/api.yaml", "asyncapi:", "asyncap:", "port/docked port/left"},
		"version":                  {"port/api.yaml", "asyncapi: 3.0.0", "asyncapi: 30.0", "port/docked port/left"},
		"no version key":           {"port/api.yaml", "asyncapi: 3.0.0\n", "", "port/docked port/left"},
		"webhooks key":             {"hooks.yaml", "webhooks:", "webhook:", "hooks/ping"},
		"letter of webhooks":       {"hooks.yaml", "webhooks:", "wehbooks:", "hooks/ping"},
		"method":                   {"hooks.yaml", "post:", "psot:", "hooks/ping"},
		"payload key":              {"port/api.yaml", "payload:", "paylod:", "port/docked port/left"},
		"key of a message file":    {"hive/swarmed.yaml", "payload:", "paylaod:", "hive/swarmed"},
		"embedded document":        {"mill/catalog-info.yaml", "Ground}}}}", "Ground}}", "mill/ground"},
		"later document":           {"mill/catalog-info.yaml", "hooks.yaml}}", "hooks.yaml}", "mill/ground"},
		"embedded key":             {"mill/catalog-info.yaml", "subscribe", "subscibe", "mill/ground"},
		"emptied flow":             {"org/flows/Refill.flow-meta.xml", "", "", ""},
		"embedded version key":     {"mill/catalog-info.yaml", "asyncapi: 2", "asyncpi: 2", "mill/ground"},
		"path of a definition":     {"mill/catalog-info.yaml", "../hooks", "../hoks", "mill/ground"},
		"key of an entity":         {"barn/catalog-info.yaml", "consumesApis", "consumesApi", ""},
		"group of an entity":       {"barn/catalog-info.yaml", "backstage.io", "backstge.io", ""},
		"type of a platform event": {"org/objects/Low__e.object", "HighVolume", "HighVolme", "salesforce/low-e"},
		"emptied trigger":          {"org/triggers/OnLow.trigger", "", "", ""},
		"conflict in a trigger":    {"org/triggers/OnLow.trigger", "trigger", "<<<<<<< HEAD\ntrigger", ""},
		"half a flow":              {"org/flows/Refill.flow-meta.xml", "", "<Flow>\n  <status>Active</status>\n", ""},
		"status of a flow":         {"org/flows/Refill.flow-meta.xml", "Active", "Actve", ""},
		"value in a manual":        {"port/manual.md", "7d", "7 dys", "port/docked port/left"},
		"value in a schema":        {"port/ship.json", "string", "strng", "port/docked"},
		"message file":             {"port/left.yaml", "name: Left", "name: [", "port/left"},
		"payload file":             {"port/ship.json", "}}}", "}}", "port/docked"},
		"service manual":           {"port/manual.md", "7d", "[7d", "port/docked port/left"},
		"event manual":             {"port/Docked.md", "The lines", "a: [", "port/docked"},
		"example":                  {"port/examples/Docked/usual.json", "}", "", "port/docked"},
		"subscriber":               {"crew.yaml", "}}}}", "}", ""},
		"Protobuf":                 {"tugs/towed.proto", "tug = 1;", "tug = ;", "tugs/towed"},
		"bare schema":              {"yard/raised.json", "}}}", "}}", "events/yard-raised"},
		"bare reference":           {"yard/raised.json", "$defs/hull", "$defs/hul", "events/yard-raised"},
		"EventCatalog":             {"site/events/Paid/index.mdx", "1.0.0", "[1.0.0", "events/paid"},
	} {
		t.Run(name, func(t *testing.T) {
			e := newEditedFiles(t)
			good, original := e.pins(), string(e.files[c.file].Data)
			e.replace(c.file, c.old, c.text)
			// The second load has only a repaired one to go by.
			for range 2 {
				e.reload()
				if got := e.pins(); !maps.Equal(got, good) {
					t.Errorf("the events are\n%v, want\n%v", got, good)
				}
				if got := e.marked(); got != c.marked {
					t.Errorf("marked are %q, want %q", got, c.marked)
				}
				snapshot := e.result.Snapshot
				if len(snapshot.Unreadable) == 0 || snapshot.Unreadable[0].File != c.file || !slices.Contains(snapshot.Findings, snapshot.Unreadable[0]) {
					t.Errorf("the error is not reported for its file: %v", snapshot.Unreadable)
				}
			}
			e.replace(c.file, "", original)
			if e.reload(); e.marked() != "" || len(e.result.Snapshot.Unreadable) > 0 {
				t.Errorf("after the fix, %q are still marked", e.marked())
			}
		})
	}
}

func TestBrokenReferenceHidesNoOtherEdit(t *testing.T) {
	e := newEditedFiles(t)
	e.replace("port/api.yaml", "left.yaml", "lfet.yaml")
	e.replace("port/api.yaml", "Fast.", "Moored.")
	e.reload()
	if got := e.result.Snapshot.Event("port/docked").Message.Summary; got != "Moored." {
		t.Errorf("an edit beside the mistake reads %q", got)
	}

	e.replace("port/api.yaml", "  docked: {action: send, channel: {$ref: '#/channels/docked'}}\n", "")
	e.reload()
	if docked := e.result.Snapshot.Event("port/docked"); docked != nil && len(docked.Publishers) > 0 {
		t.Error("an old error keeps an operation that was removed later")
	}
	if got := e.marked(); got != "port/left" {
		t.Errorf("marked are %q", got)
	}
	// As written, left.yaml is a message that stands alone.
	if left := e.result.AsWritten().Snapshot.Event("port/left"); left != nil && len(left.Publishers) > 0 {
		t.Error("the files as they are written still send the hidden event")
	}
}

func TestWrongValueHidesNoOtherEdit(t *testing.T) {
	e := newEditedFiles(t)
	e.replace("port/ship.json", `"string"}`, `"strng"}, "flag": {"type": "string"}`)
	e.reload()
	if docked := e.result.Snapshot.Event("port/docked"); docked.Fields().Find("flag") == nil {
		t.Error("the field that was added beside the wrong value is not shown")
	}
}

func TestMessageThatIsEditedFurtherIsNoLongerKept(t *testing.T) {
	e := newEditedFiles(t)
	e.replace("port/api.yaml", "ship.json", "generated/ship.json")
	e.reload()
	e.replace("port/api.yaml", "Fast.", "Moored.")
	e.reload()
	if docked := e.result.Snapshot.Event("port/docked"); docked.Message.Summary != "Moored." || docked.Unreadable != nil {
		t.Errorf("the event is frozen at %q", docked.Message.Summary)
	}
}
