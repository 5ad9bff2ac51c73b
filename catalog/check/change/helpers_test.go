package change_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/document/documenttest"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/schema"
)

const today catalog.Date = "2030-06-15"

// compareSchemas reviews the change between two single schemas.
func compareSchemas(old, now catalog.Schema) *change.Report {
	return change.SchemaFiles([]schema.Definition{{Schema: old, Standalone: true}}, []schema.Definition{{Schema: now, Standalone: true}}, today)
}

// schemaIn reads a schema whose file name gives its format.
func schemaIn(name, text string) catalog.Schema {
	files := documenttest.Parse("-- " + name + " --\n" + text + "\n")
	return schema.Declared(files, files.Open(name))[0]
}

func changesOf(report *change.Report) (changes []change.Change) {
	for _, event := range report.Events {
		changes = append(changes, event.Changes...)
	}
	return changes
}

// expect compares changes, in any order, with lines of class, kind and path parted by semicolons.
func expect(t *testing.T, changes []change.Change, want string) {
	t.Helper()
	var got, messages []string
	for _, c := range changes {
		got = append(got, strings.TrimSpace(fmt.Sprint(c.Class, " ", c.Kind, " ", c.Path)))
		messages = append(messages, c.Message)
	}
	wanted := strings.Split(want, "; ")
	slices.Sort(got)
	slices.Sort(wanted)
	if strings.Join(got, "; ") != strings.Join(wanted, "; ") {
		t.Errorf("got  %s\nwant %s\n%s", strings.Join(got, "; "), strings.Join(wanted, "; "), strings.Join(messages, "\n"))
	}
	t.Log(strings.Join(messages, "\n"))
}

// depot is a publisher. Its comments mark places for edits.
const depot = `-- depot/asyncapi.yaml --
asyncapi: 3.0.0
info:
  title: Depot
  version: 1.0.0
  #info
channels:
  scans:
    address: depot.scans.{site}
    #channel
    messages:
      scanned:
        name: ParcelScanned
        #message
        payload:
          type: object
          required: [id, site]
          properties:
            id: {type: string}
            site: {type: string}
            weight: {type: integer}
      #messages
operations:
  send: {action: send, channel: {$ref: '#/channels/scans'}}
`

// subscriber returns a service that receives the depot's event through a message.
func subscriber(title, contract, message string) string {
	return fmt.Sprintf(`-- %s/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: %[1]s, version: 1.0.0, contact: {name: %[1]s team, email: %[1]s@example.com}}
channels:
  scans: {address: 'depot.scans.{site}', messages: {scanned: %[3]s}}
operations:
  take: {action: receive, channel: {$ref: '#/channels/scans'}, x-contract: {%[2]s}}
`, title, contract, message)
}

const shared = "{$ref: '../depot/asyncapi.yaml#/channels/scans/messages/scanned'}"

// edited applies pairs of old and new text, each of which must occur.
func edited(t testing.TB, text string, edits ...string) string {
	t.Helper()
	for edit := range slices.Chunk(edits, 2) {
		if !strings.Contains(text, edit[0]) {
			t.Fatalf("the fixture lacks %q", edit[0])
		}
		text = strings.Replace(text, edit[0], edit[1], 1)
	}
	return text
}

func compare(t testing.TB, before, after string) *change.Report {
	t.Helper()
	return change.Compare(loadtest.Snapshot(t, before), loadtest.Snapshot(t, after), today)
}
