package change_test

import (
	"fmt"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/load/loadtest"
)

func TestDrift(t *testing.T) {
	snapshot := loadtest.Snapshot(t, depot+subscriber("archive", "", shared)+
		subscriber("billing", "", own("properties: {id: {type: string, description: Ours.}}"))+
		subscriber("customs", "", own("properties: {weight: {type: string}}"))+
		subscriber("labels", "", own("properties: {id: {type: string}, colour: {type: integer}}")))
	copies := change.Drift(snapshot.Event("depot/parcel-scanned"))
	if len(copies) != 2 || copies[0].Subscriber.Service != "customs" || copies[0].Reads.Answer != catalog.No || copies[1].Reads.Answer != catalog.Yes {
		t.Fatalf("got %+v", copies)
	}
	for i, want := range []string{
		"For the field weight the copy says string, but the publisher says integer.",
		"The copy has the field colour (integer), which the publisher lacks.",
	} {
		if got := copies[i].Differences; len(got) != 1 || got[0].Message != want {
			t.Errorf("got %+v, want %s", got, want)
		}
	}
}

func TestMatrix(t *testing.T) {
	for promises, want := range map[string]string{
		"compatibility: backward":                          "[]",
		"compatibility: forward":                           "[compatibility 1.0.0 2.0.0]",
		"replay: {versions: '>=1.0.0'}":                    "[]",
		"compatibility: full, replay: {versions: '>=2.0'}": "[compatibility 1.0.0 2.0.0]",
	} {
		archive := withVersion(t, edited(t, depot, "#info", "x-contract: {"+promises+"}"), "2.0.0")
		grid := change.Matrix(loadtest.Snapshot(t, archive).Event("depot/parcel-scanned").Versions)
		if grid.Versions[0] != "2.0.0" || grid.Reads[0][1].Declared != catalog.Yes || grid.Reads[1][0].Declared != catalog.No {
			t.Errorf("got %+v", grid)
		}
		if got := breaches(grid); got != want {
			t.Errorf("%s: got %s, want %s", promises, got, want)
		}
	}
	archive := withVersion(t, edited(t, depot, "#info", "x-contract: {replay: {versions: '>=0.1.0'}}"), "0.9.0")
	if got := breaches(change.Matrix(loadtest.Snapshot(t, archive).Event("depot/parcel-scanned").Versions)); got != "[replay.versions 1.0.0 0.9.0]" {
		t.Errorf("got %s", got)
	}
}

func breaches(grid change.VersionMatrix) string {
	var texts []string
	for _, breach := range grid.Breaches {
		texts = append(texts, breach.Key, breach.Reader, breach.Writer)
	}
	return fmt.Sprint(texts)
}

func TestToFreezeAVersionInEventCatalogIsNoRemoval(t *testing.T) {
	event := func(folder, version, properties string) string {
		return "-- " + folder + "/index.mdx --\n---\nid: Moored\nversion: " + version + "\nschemaPath: schema.json\n---\n" +
			"-- " + folder + "/schema.json --\n" + `{"type": "object", "properties": {` + properties + "}}\n"
	}
	const services = "-- services/Pier/index.mdx --\n---\nid: Pier\nversion: 1.0.0\nsends: [{id: Moored}]\n---\n" +
		"-- services/Tug/index.mdx --\n---\nid: Tug\nversion: 1.0.0\nreceives: [{id: Moored, version: 1.0.0}]\n---\n"
	const ship, berth = `"ship": {"type": "string"}`, `"berth": {"type": "string"}`
	before, frozen := services+event("events/Moored", "1.0.0", ship), services+event("events/Moored/versioned/1.0.0", "1.0.0", ship)

	added := compare(t, before, frozen+event("events/Moored", "1.1.0", ship+", "+berth))
	expect(t, changesOf(added), "safe field-added berth; safe version-changed version; safe version-changed version")
	if added.Forward.Declared != catalog.Yes || added.Backward.Declared != catalog.Yes {
		t.Errorf("the verdicts are %q and %q", added.Forward.Words(), added.Backward.Words())
	}
	emptied := compare(t, before, frozen+event("events/Moored", "2.0.0", ""))
	if removal := changesOf(emptied)[0]; emptied.Counts.Failing != 1 || removal.Kind != change.FieldRemoved || len(removal.Subscribers) != 1 {
		t.Errorf("a break must fail once and hit Tug: %+v", changesOf(emptied))
	}
}

func TestABareSchemaMayGetAnotherPublisher(t *testing.T) {
	const before = "-- yard/Opened.json --\n" + `{"properties": {"lane": {"type": "integer"}}, "x-contract": {"channel": "gates", "publisher": "yard"}}` + "\n"
	if report := compare(t, before, edited(t, before, `"yard"}`, `"dock"}`)); report.Failed() {
		t.Errorf("the review fails: %+v", changesOf(report))
	}
}
