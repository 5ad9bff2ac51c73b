package change_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/load/loadtest"
)

const weight = "weight: {type: integer}"

func TestExemptions(t *testing.T) {
	keys := func(keys string) string { return edited(t, depot, "#message\n", "x-contract: {"+keys+"}\n") }
	cut := func(archive string) string { return edited(t, archive, weight, "") }
	ending := func(day string) string {
		return edited(t, depot, weight, "weight: {type: integer, x-contract: {deprecation: {sunset: "+day+"}}}")
	}
	const waiver, emptied = "waive: {rule: breaking-change, reason: Never filled in.}", "-- depot/asyncapi.yaml --\nasyncapi: 3.0.0\ninfo: {title: Depot, version: 1.0.0%s}\n"
	for _, test := range []struct {
		name, before, after string
		want                change.Exemption
	}{
		{"no ground", depot, cut(depot), "fails"},
		{"a draft", keys("status: draft"), cut(keys("status: draft")), change.Draft},
		{"calls itself a draft", depot, cut(keys("status: draft")), "fails"},
		{"the field's sunset passed", ending("2030-06-14"), cut(depot), change.SunsetPassed},
		{"on the last day", ending("2030-06-15"), cut(depot), "fails"},
		{"backdated", depot, cut(keys("deprecation: {sunset: 2020-01-01}")), "fails"},
		{"the event's sunset passed", keys("deprecation: {sunset: 2030-01-01}"), fmt.Sprintf(emptied, ""), change.SunsetPassed},
		{"only raised", depot, cut(edited(t, depot, "1.0.0", "2.0.0")), "fails"},
		{"a major beside", depot, withVersion(t, depot, "2.0.0"), change.NewMajor},
		{"a minor beside", depot, withVersion(t, depot, "1.1.0"), "fails"},
		{"waived", depot, cut(keys(waiver)), change.Waived},
		{"waived by field", depot, cut(keys("waive: {rule: breaking-change, field: weight, reason: Unused.}")), change.Waived},
		{"waived for another field", depot, cut(keys("waive: {rule: breaking-change, field: site, reason: Unused.}")), "fails"},
		{"waived on the field", depot, edited(t, depot, weight, "weight: {type: string, x-contract: {"+waiver+"}}"), change.Waived},
		{"waived without a reason", depot, cut(keys("waive: {rule: breaking-change}")), "fails"},
		{"an old waiver", keys(waiver), cut(keys(waiver)), "fails"},
		{"the wrong rule", keys("meaning: One."), keys("meaning: Two., " + waiver), "fails"},
		{"a meaning waived", keys("meaning: One."), keys("meaning: Two., waive: {rule: meaning-change, reason: A typo.}"), change.Waived},
		{"removed", depot, fmt.Sprintf(emptied, ""), "fails"},
		{"removal waived on info", depot, fmt.Sprintf(emptied, ", x-contract: {waive: {rule: breaking-change, field: ParcelScanned, reason: Unused.}}"), change.Waived},
		{"removal waived in the configuration", depot, "-- eventbook.yaml --\n" + waiver, change.Waived},
		{"configured", depot + "-- eventbook.yaml --\nrules: {breaking-change: warning}", cut(depot), change.Configured},
	} {
		t.Run(test.name, func(t *testing.T) {
			report, judged := compare(t, test.before, test.after), 0
			for _, c := range changesOf(report) {
				if c.Rule() == "" {
					continue
				}
				if judged++; cmp.Or(c.Exemption, "fails") != test.want || c.Fails != (test.want == "fails") {
					t.Errorf("%s fails: %t, by %q (%s); want %s", c.Message, c.Fails, c.Exemption, c.Why, test.want)
				}
			}
			if judged == 0 || report.Failed() != (test.want == "fails") {
				t.Errorf("got %+v", report.Counts)
			}
		})
	}
}

func own(properties string) string {
	return "{name: ParcelScanned, payload: {type: object, " + properties + "}}"
}

func TestSubscribers(t *testing.T) {
	audience := subscriber("billing", "uses: [weight]", shared) + subscriber("tracking", "uses: [site]", shared) +
		subscriber("archive", "", shared) + subscriber("pinned", "versions: ^1.0, uses: [id]", shared) + subscriber("future", "versions: ^3", shared) +
		subscriber("customs", "", own("properties: {weight: {type: integer}}")) +
		subscriber("labels", "", own("properties: {id: {}, site: {}}, additionalProperties: false"))
	for _, test := range []struct{ name, old, now, want string }{
		{"a field", weight, "", "archive unstated, billing uses, customs own-copy"},
		{"a closed copy", weight, weight + "\n            note: {}", "labels own-copy"},
		{"the version", "1.0.0", "2.0.0", "pinned versions"},
		{"the address", "depot.scans", "depot.seen", "archive receives, billing receives, customs receives, labels receives, pinned receives, tracking receives"},
	} {
		var got []string
		for _, c := range changesOf(compare(t, depot+audience, edited(t, depot, test.old, test.now)+audience)) {
			for _, hit := range c.Subscribers {
				if got = append(got, hit.Service+" "+string(hit.Why)); hit.Owner.Email != hit.Service+"@example.com" {
					t.Errorf("%s is owned by %+v", hit.Service, hit.Owner)
				}
			}
		}
		if strings.Join(got, ", ") != test.want {
			t.Errorf("%s hits %q, want %s", test.name, got, test.want)
		}
	}
}

func TestRemovalLeavesOnlyACopy(t *testing.T) {
	customs := subscriber("customs", "", own("properties: {weight: {type: integer}}"))
	changes := changesOf(compare(t, depot+customs, customs))
	expect(t, changes, "breaking event-removed")
	if c := changes[0]; c.Event != "depot/parcel-scanned" || len(c.Subscribers) != 1 || c.Subscribers[0].Service != "customs" {
		t.Errorf("got %+v", c)
	}
}

func TestUnreadableFileIsAGap(t *testing.T) {
	broken := edited(t, depot, "[id, site]", "[id, site")
	report := compare(t, depot, broken)
	expect(t, changesOf(report), "breaking event-unreadable")
	if !report.Failed() || report.Backward.Answer != catalog.Unknown || len(report.Gaps) != 1 || !report.Gaps[0].After {
		t.Errorf("got %+v", report)
	}
	if report = compare(t, broken, depot); report.Failed() || report.Forward.Answer != catalog.Unknown || len(report.Gaps) != 1 || !report.Gaps[0].Before {
		t.Errorf("got %+v", report)
	}
}

// sharing returns services whose events all hold one shared type.
func sharing(events int, money string) string {
	var archive strings.Builder
	archive.WriteString("-- money.yaml --\ntype: object\nproperties:\n  amount: {type: integer}\n  " + money + "\n")
	for i := range events {
		archive.WriteString(strings.NewReplacer("depot", fmt.Sprint("depot", i), "Depot", fmt.Sprint("Depot", i), weight, fmt.Sprintf("price%d: {$ref: ../money.yaml}", i)).Replace(depot))
	}
	return archive.String()
}

func TestOneEditIsOneCause(t *testing.T) {
	report := compare(t, sharing(3, "currency: {type: string}"), sharing(3, "note: {type: integer}"))
	causes := report.Causes()
	if report.Counts.Breaking != 3 || len(causes) != 2 || len(causes[0].Others) != 2 || causes[0].At.File != "money.yaml" {
		t.Errorf("got %+v in %+v", report.Counts, causes)
	}
}

func TestADefaultIsOneCause(t *testing.T) {
	without := sharing(3, "currency: {type: string}")
	with := without + "\n-- eventbook.yaml --\ndefaults: {retention: 7 days, publishedWhen: After the commit.}\n"
	for name, report := range map[string]*change.Report{"stated": compare(t, without, with), "withdrawn": compare(t, with, without)} {
		if causes := report.Causes(); report.Counts.Total() != 6 || len(causes) != 2 {
			t.Errorf("%s: got %+v in %+v", name, report.Counts, causes)
		}
	}
}

func BenchmarkCompareThroughASharedSchema(b *testing.B) {
	before, after := loadtest.Snapshot(b, sharing(10000, "currency: {type: string}")), loadtest.Snapshot(b, sharing(10000, "currency: {type: integer}"))
	for b.Loop() {
		change.Compare(before, after, today).Causes()
	}
}

func BenchmarkOf(b *testing.B) {
	pair := change.Pairs(loadtest.Snapshot(b, depot), loadtest.Snapshot(b, edited(b, depot, weight, "weight: {type: string}")))[0]
	for b.Loop() {
		change.OfPair(pair)
	}
}
