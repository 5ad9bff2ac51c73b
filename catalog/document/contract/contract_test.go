package contract_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/document/documenttest"
)

func open(text string) (contract.Reader, *document.Node) {
	files := documenttest.Parse("-- shared.yaml --\nteam: {name: Depot}\nkeys: a, b\n-- a.yaml --\n" + text)
	return contract.Reader{Files: files, Findings: &catalog.Findings{}}, files.Open("a.yaml").Root
}

func fact[T any](value T) *catalog.Fact[T] { return &catalog.Fact[T]{Value: value} }

func check[T any](t *testing.T, r contract.Reader, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(catalog.Position{})); diff != "" || len(*r.Findings) > 0 {
		t.Errorf("%s%#v", diff, *r.Findings)
	}
}

func TestBlock(t *testing.T) {
	r, n := open(`
id: scanned
formerly: seen, sighted
owner: {$ref: 'shared.yaml#/team'}
domain: ' logistics '
version: 1.10
Status: DEPRECATED
deprecation: {since: 2026-11-01, sunset: 30 June 2027, replaced_by: depot/next, note: Move.}
meaning: It was there.
published-when: after commit
systemOfRecord: depot
identity: {fields: {$ref: 'shared.yaml#/keys'}, scope: carrier}
subject: parcelId
eventTime: at
delivery: At least once
ordering: {key: parcelId, note: per depot}
retention: {period: 3 days, cleanup: [delete, compact], kind: State}
replay: {versions: '>=1.0.0', sideEffects: none}
compatibility: FULL_TRANSITIVE
unknownVersions: quarantine
envelope: {format: CloudEvents, mode: Binary, specVersion: 1.0, type: t, source: s, dataSchema: d, idFrom: i}
waive: {rule: No-Owner, reason: shared}
x-other: tool
`)
	check(t, r, r.Block(n), catalog.Contract{
		ID: fact("scanned"), Formerly: fact([]string{"seen", "sighted"}), Owner: fact(catalog.Owner{Contact: catalog.Contact{Name: "Depot"}}),
		Domain: fact("logistics"), Version: fact("1.10"), Status: fact(catalog.Deprecated),
		Deprecation: catalog.Deprecation{
			Since: fact[catalog.Date]("2026-11-01"), Sunset: fact[catalog.Date]("2027-06-30"), SunsetWritten: true, ReplacedBy: fact("depot/next"), Note: fact("Move."),
		},
		Meaning: fact("It was there."), PublishedWhen: fact("after commit"), SystemOfRecord: fact("depot"),
		Identity: catalog.Identity{Fields: fact([]string{"a", "b"}), Scope: fact("carrier")},
		Subject:  catalog.Subject{Field: fact("parcelId")}, EventTime: fact("at"), Delivery: fact("at-least-once"),
		Ordering:      catalog.Ordering{Key: fact("parcelId"), Note: fact("per depot")},
		Retention:     catalog.Retention{Period: fact(72 * time.Hour), Cleanup: fact("compact,delete"), Kind: fact("state")},
		Replay:        catalog.Replay{Versions: fact(">=1.0.0"), SideEffects: fact("none")},
		Compatibility: fact("full-transitive"), UnknownVersions: fact("quarantine"),
		Envelope: catalog.Envelope{
			Format: fact("cloudevents"), Mode: fact("binary"), SpecVersion: fact("1.0"),
			Type: fact("t"), Source: fact("s"), DataSchema: fact("d"), IDFrom: fact("i"),
		},
		Waivers: []catalog.Waiver{{Rule: "no-owner", Reason: "shared"}},
	})
}

func TestBlankValuesAreNotStated(t *testing.T) {
	r, n := open("owner:\nstatus: ''\nretention:\ndeprecation: {since: ~}\nformerly: []\nenvelope:\nwaive:")
	check(t, r, r.Block(n), catalog.Contract{})
	check(t, r, r.Block(nil), catalog.Contract{})
}

func TestFieldAndConsumer(t *testing.T) {
	r, n := open("field: {values: {1: low, OK: fine}, personal_data: No}\nconsumer: {versions: latest, uses: 'a, b[].c', exits: 'paid, or void'}")
	check(t, r, r.Field(n.Get("field")), &catalog.FieldContract{
		Values: []catalog.ValueMeaning{{Value: "1", Meaning: "low"}, {Value: "OK", Meaning: "fine"}}, PersonalData: fact(false),
	})
	check(t, r, r.Consumer(n.Get("consumer")), catalog.Consumer{
		Uses: []catalog.Text{{Value: "a"}, {Value: "b[].c"}}, Exits: fact([]string{"paid, or void"}),
	})
}

func TestInvalidValuesAreReported(t *testing.T) {
	for text, want := range map[string]string{
		"retension: 3d":                     "Did you mean retention?",
		"status: gone":                      "must be one of draft, active",
		"meaning: [a]":                      "meaning must be text, not a list",
		"deprecation: true":                 "deprecation must be a mapping",
		"formerly: [[a]]":                   "formerly must be a list of texts",
		"formerly: {a: b}":                  "formerly must be",
		"retention: 72":                     "not a period",
		"retention: 1,000 days":             "not a period",
		"retention: 999999 years":           "not a period",
		"replay: {versions: newish}":        "not a range",
		"deprecation: {since: 2027-02-30}":  "not a date",
		"deprecation: {since: 27-06-30}":    "not a date",
		"deprecation: {since: June 2027}":   "not a date",
		"deprecation: {since: 03/04/2027}":  "3 April 2027 or 4 March 2027",
		"waive: [{rule: a}]":                "both a rule and a reason",
		"waive: [a]":                        "waive",
		"owner: {$ref: none.yaml}":          "does not exist",
		"formerly: {$ref: none.yaml}":       "does not exist",
		"eventTime: a\nevent_time: b":       "eventTime",
		"retention: {cleanup: [delete, a]}": "must be one of",
	} {
		r, n := open("id: a\n" + text)
		r.Block(n)
		if found := *r.Findings; len(found) != 1 || found[0].Line != 2+strings.Count(text, "\n") || !strings.Contains(found[0].Message, want) {
			t.Errorf("%s: got %#v, want %q", text, found, want)
		}
	}
}

func TestDates(t *testing.T) {
	for _, text := range []string{
		"2027-06-30", "2027/6/30", "2027.06.30", "20270630", "2027-06-30T23:59:59-08:00", "2027-06-30 00:00:00", "2027-06-30t10:00z",
		"20270630T100000Z", "2027-06-30Z", "30 June 2027", "30 JUN 2027", "30-Jun-2027", "30th of June, 2027", "June 30th, 2027", "Jun. 30, 2027",
		"Wednesday, 30 June 2027 at 9:00", "Wed, 30 Jun 2027 10:00:00 GMT", "30/06/2027", "6/30/2027", "30.06.2027", "2027年6月30日", "2027–06–30",
	} {
		r, n := open(text)
		check(t, r, r.Date(n), fact[catalog.Date]("2027-06-30"))
	}
}

func TestDateSpellingsAgree(t *testing.T) {
	layouts := []string{time.DateOnly, time.RFC3339, time.RFC1123, "2 January 2006", "Jan 2, 2006", "02/01/2006", "1/2/2006"}
	rapid.Check(t, func(t *rapid.T) {
		day := time.Date(2020, 1, 1+rapid.IntRange(0, 9000).Draw(t, "days"), 0, 0, 0, 0, time.UTC)
		layout := rapid.SampledFrom(layouts).Draw(t, "layout")
		r, n := open("'" + day.Format(layout) + "'")
		want := catalog.DateOf(day)
		if strings.Contains(layout, "/") && day.Day() <= 12 && day.Day() != int(day.Month()) {
			want = ""
		}
		if got := r.Date(n).Get(); got != want || (want == "") != (len(*r.Findings) == 1) {
			t.Fatalf("%s gave %q and %v", n.Text, got, *r.Findings)
		}
	})
}

func TestDurations(t *testing.T) {
	const day = 24 * time.Hour
	for text, want := range map[string]time.Duration{
		"72h": 72 * time.Hour, "1h30m": 90 * time.Minute, "7 Days": 7 * day, "1.5d": 36 * time.Hour, "1 week and 2 days": 9 * day,
		"P1M": 30 * day, "PT1M": time.Minute, "P1DT12H": 36 * time.Hour, "500ms": time.Second / 2, "10 years": 3650 * day,
		"7\u00a0days": 7 * day, "Forever": catalog.Forever, "-1": catalog.Forever,
	} {
		r, n := open(text)
		check(t, r, r.Duration(n), fact(want))
	}
}

func TestCapitalMIsAmbiguous(t *testing.T) {
	r, n := open("period: 6M")
	if got := r.Duration(n.Get("period")); got != nil || !strings.Contains(fmt.Sprintf("%#v", *r.Findings), "minutes or months") {
		t.Errorf("got %v and %#v", got, *r.Findings)
	}
}

func FuzzReader(f *testing.F) {
	f.Add("owner: {$ref: '#'}\nretention: {period: P1DT2H, cleanup: [compact]}\ndeprecation: {since: 3rd May 2027}\nwaive: [{rule: a}]")
	f.Add("values: {a: b}\npersonalData: yes\nuses: a, b\nversions: ^1\nenvelope: cloudevents\nidentity: [a]")
	f.Fuzz(func(t *testing.T, text string) {
		r, n := open(text)
		block := r.Block(n)
		r.Field(n)
		r.Consumer(n)
		if since := block.Deprecation.Since; block.Retention.Period.Get() < 0 || since != nil && catalog.DateOf(since.Value.Time()) != since.Value {
			t.Errorf("got the period %v and the date %v", block.Retention.Period, since)
		}
		for _, finding := range *r.Findings {
			if finding.Line < 1 || strings.HasPrefix(finding.Message, " ") {
				t.Errorf("a finding lacks its place or its subject: %#v", finding)
			}
		}
	})
}
