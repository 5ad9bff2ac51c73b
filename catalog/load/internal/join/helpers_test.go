package join_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
)

// document returns a txtar file with an AsyncAPI 3 document. Each use is
// "action address message", where the address "-" is unstated and the message
// is YAML in flow style. Extra lines continue info.
func document(file, title, extra string, uses ...string) string {
	var channels, operations strings.Builder
	for i, use := range uses {
		parts := strings.SplitN(use, " ", 3)
		address := fmt.Sprintf("%q", parts[1])
		if parts[1] == "-" {
			address = "null"
		}
		fmt.Fprintf(&channels, "  c%d:\n    address: %s\n    messages:\n      m: %s\n", i, address, parts[2])
		fmt.Fprintf(&operations, "  o%d: {action: %s, channel: {$ref: '#/channels/c%[1]d'}}\n", i, parts[0])
	}
	return fmt.Sprintf("-- %s --\nasyncapi: 3.0.0\ninfo:\n  title: %s\n  version: 1.0.0\n%schannels:\n%soperations:\n%s",
		file, title, extra, &channels, &operations)
}

// message returns a message with one field.
func message(name, field string, more ...string) string {
	return fmt.Sprintf("{name: %s, payload: {type: object, properties: {%s: {type: string}}}%s}",
		name, field, strings.Join(append([]string{""}, more...), ", "))
}

// outline returns each version of each event as "id@version publishers>subscribers".
func outline(snapshot *catalog.Snapshot) []string {
	ids := func(parties []catalog.Party) string {
		var names []string
		for _, service := range catalog.ServicesOf(parties) {
			names = append(names, service.ID)
		}
		return strings.Join(names, ",")
	}
	var lines []string
	for _, event := range snapshot.Events {
		for _, v := range event.Versions {
			lines = append(lines, fmt.Sprintf("%s@%s %s>%s", v.ID, v.Version(), ids(v.Publishers), ids(v.Subscribers)))
		}
	}
	return lines
}

func wantOutline(t *testing.T, snapshot *catalog.Snapshot, want ...string) {
	t.Helper()
	if got := outline(snapshot); !slices.Equal(got, want) {
		t.Errorf("events:\n%s\nwant:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}
