package history_test

import (
	"fmt"
	"slices"
	"testing"

	"eventbook/catalog/check/change"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git/gittest"
)

func TestWhatRemainsAsATypeOrACopyIsNotAnnouncedAsRemoved(t *testing.T) {
	const schema = "-- %s --\n" + `{"$schema": "http://json-schema.org/draft-07/schema#", "title": "%s", "type": "object", "properties": {"id": {"type": "string"}, "%s": %s}}` + "\n"
	const text = `{"type": "string"}`
	for name, test := range map[string]struct{ before, after string }{
		"a type that is edited too": {
			before: fmt.Sprintf(schema, "port/berth.json", "Berth", "quay", text),
			after: fmt.Sprintf(schema, "port/berth.json", "Berth", "pier", text) +
				fmt.Sprintf(schema, "port/docked.json", "ShipDocked", "at", `{"$ref": "berth.json"}`),
		},
		"a copy": {
			before: fmt.Sprintf(schema, "port/quays/docked/docked.json", "ShipDocked", "pier", text) +
				fmt.Sprintf(schema, "port/quays/docked/v1.0.0/docked.json", "ShipDocked", "quay", text),
			after: fmt.Sprintf(schema, "port/quays/docked/v1.1.0/docked.json", "ShipDocked", "pier", text),
		},
	} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t, test.before)
			commit(repo, "Rearrange", test.after)
			entries := readAll(t, open(t, repo.Dir, load.Options{}), nil).Entries
			if len(entries) == 0 || slices.ContainsFunc(entries, func(e *history.Entry) bool { return e.Kind == history.Removed }) {
				t.Errorf("the changes are %q", summarize(entries))
			}
		})
	}
}

func TestEveryEntrySaysWhatChanged(t *testing.T) {
	const proto = "-- docked.proto --\nsyntax = \"proto3\";\npackage port;\nmessage ShipDocked { string ship = 1 [(port.unit) = \"%s\"]; }\n"
	repo := gittest.New(t, fmt.Sprintf(proto, "name"))
	commit(repo, "Change an option", fmt.Sprintf(proto, "code"))
	edit := readAll(t, open(t, repo.Dir, load.Options{}), nil).Entries[0]
	if edit.Kind != history.Edited || !edit.Has(change.Unclassified) {
		t.Errorf("the entry is %+v", edit)
	}
}
