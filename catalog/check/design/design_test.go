package design

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"eventbook/catalog"
	"eventbook/catalog/check/change"
	"eventbook/catalog/check/lint"
	"eventbook/catalog/load/loadtest"
)

const today catalog.Date = "2027-01-02"

// service returns an AsyncAPI file that sends messages on one channel. Each is written as `Name: {...}`.
func service(title, address string, messages ...string) string {
	return fmt.Sprintf("-- %s/asyncapi.yaml --\nasyncapi: 3.0.0\ninfo: {title: %s, version: 1.0.0}\n", strings.ToLower(title), title) +
		"operations: {send: {action: send, channel: {$ref: '#/channels/main'}}}\n" +
		fmt.Sprintf("channels:\n  main:\n    address: %q\n    messages:\n      %s\n", address, strings.Join(messages, "\n      "))
}

func message(name, summary, fields string, more ...string) string {
	return fmt.Sprintf("%s: {summary: %q, payload: {type: object, properties: {%s}}, %s}", name, summary, fields, strings.Join(more, ", "))
}

var (
	bookLent     = message("BookLent", "A reader borrowed a book.", "loanId: {type: string}, isbn: {type: string}, dueOn: {type: string, format: date}")
	bookReturned = message("BookReturned", "A reader brought a book back.", "loanId: {type: string}, isbn: {type: string}, condition: {type: string}")
	fineCharged  = message("FineCharged", "A reader must pay for being late.", "loanId: {type: string}, daysLate: {type: integer}, fine: {$ref: ../shared/money.json}")
	holdCanceled = message("ReservationCancelled", "A reader no longer wants a reserved title.", "reservationId: {type: string}, branch: {type: string}, reason: {type: string}")

	shared = `-- shared/money.json --
{"title": "Money", "type": "object", "properties": {"minor_units": {"type": "integer"}, "currency": {"type": "string"}}}
-- CODEOWNERS --
/loans/ desk@example.com
`
	library = shared + service("Loans", "library.loans", bookLent, bookReturned, fineCharged, holdCanceled)
)

func reviewOf(t *testing.T, before, after string) *Review {
	t.Helper()
	old, now := loadtest.Snapshot(t, before), loadtest.Snapshot(t, after)
	for _, finding := range now.Findings {
		t.Errorf("the input has a fault: %s: %s", finding.Position, finding.Message)
	}
	return OfChange(change.Compare(old, now, today), change.Base{Fork: old, Tip: old}, now, today)
}

// said returns the messages and fixes of one rule.
func said(review *Review, rule catalog.Rule) (texts []string) {
	for _, f := range (lint.Filter{Rule: rule}).Apply(review.Findings) {
		texts = append(texts, f.Message+" "+f.Fix)
	}
	return texts
}

// checkSaid fails unless there is one finding of a rule for each wanted part of a text.
func checkSaid(t *testing.T, review *Review, rule catalog.Rule, want ...string) {
	t.Helper()
	got := said(review, rule)
	if len(got) != len(want) {
		t.Fatalf("want %d findings of %s, got %q", len(want), rule, got)
	}
	for _, part := range want {
		if !slices.ContainsFunc(got, func(text string) bool { return strings.Contains(text, part) }) {
			t.Errorf("no finding says %q: %q", part, got)
		}
	}
}

func TestSimilarEvent(t *testing.T) {
	for name, c := range map[string]struct{ message, want string }{
		"another spelling": {message("ReservationCanceled", "", "id: {type: string}"), "(loans/reservation-cancelled), owned by desk@example.com"},
		"another case":     {message("reservation.cancelled.v2", "", ""), "(loans/reservation-cancelled)"},
		"a synonym":        {message("ReservationWithdrawnEvent", "", "id: {type: string}"), "(loans/reservation-cancelled)"},
		"the same fields":  {message("PenaltyCharged", "A late reader has to pay.", "loan_id: {type: string}, days_late: {type: integer}, fine: {$ref: ../shared/money.json}"), "the fields loan_id, days_late"},
		"a sibling":        {message("ReservationCreated", "A reader wants a reserved title.", "reservationId: {type: string}, branch: {type: string}"), ""},
		"a new verb":       {message("BookDamaged", "A book came back torn.", "loanId: {type: string}, isbn: {type: string}, damage: {type: string}"), ""},
		"its command":      {message("CancelReservationCommand", "", "reservationId: {type: string}, reason: {type: string}"), ""},
		"something else":   {message("RoomCleaned", "The reading room was cleaned.", "room: {type: string}"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			review := reviewOf(t, library, library+service("Kiosk", "kiosk", c.message))
			if c.want == "" {
				checkSaid(t, review, lint.RuleSimilarEvent)
			} else {
				checkSaid(t, review, lint.RuleSimilarEvent, c.want)
			}
		})
	}
}

func TestAnAnnouncedSuccessorIsNotARepeat(t *testing.T) {
	old := message("TitleAdded", "", "isbn: {type: string}", "x-contract: {deprecation: {replacedBy: kiosk/title-created}}")
	after := service("Stock", "stock", old) + service("Kiosk", "kiosk", message("TitleCreated", "", "isbn: {type: string}"))
	checkSaid(t, reviewOf(t, service("Stock", "stock", message("TitleAdded", "", "isbn: {type: string}")), after), lint.RuleSimilarEvent)
}

func TestAnEventThatTheBaseHasGainedIsFound(t *testing.T) {
	fork, tip := loadtest.Snapshot(t, ""), loadtest.Snapshot(t, library)
	after := loadtest.Snapshot(t, service("Kiosk", "kiosk", message("ReservationCanceled", "", "")))
	base := change.Base{Fork: fork, Tip: tip}
	checkSaid(t, OfChange(change.CompareToBase(base, after, today), base, after, today), lint.RuleSimilarEvent, "loans/reservation-cancelled")
}

func TestFieldTypeConflict(t *testing.T) {
	for name, c := range map[string]struct {
		fields string
		want   []string
	}{
		"another type":          {"loan_id: {type: integer}", []string{"loan_id is an integer here, but a string in loans/book-lent, loans/book-returned, loans/fine-charged. Make it a string."}},
		"a nested field":        {"loan: {type: object, properties: {isbn: {type: number}}}", []string{"isbn is a number here"}},
		"a vaguer type":         {"dueOn: {type: string}, isbn: {}", nil},
		"a shared type's name":  {"fine: {type: number}", []string{"Elsewhere it is the shared type Money. Write `$ref: ../shared/money.json`"}},
		"a shared type again":   {"deposit: {type: object, properties: {minorUnits: {type: integer}, currency: {type: string}}}", []string{"deposit spells out the shared type Money again."}},
		"the shared type":       {"deposit: {$ref: ../shared/money.json}", nil},
		"a waiver on the field": {"isbn: {type: integer, x-contract: {waive: {rule: field-type-conflict, reason: Digits only.}}}", nil},
	} {
		t.Run(name, func(t *testing.T) {
			review := reviewOf(t, library, library+service("Kiosk", "kiosk", message("KioskUsed", "", c.fields)))
			checkSaid(t, review, lint.RuleFieldTypeConflict, c.want...)
		})
	}
}

func TestFieldsOfOneChangeAreNoPrecedentForEachOther(t *testing.T) {
	kiosk := func(fields string) string {
		return library + service("Kiosk", "kiosk", message("KioskOpened", "", fields), message("KioskShut", "", fields))
	}
	review := reviewOf(t, kiosk("isbn: {type: integer}"), kiosk("isbn: {type: integer}, branch: {type: integer}"))
	// The old conflict over isbn is not this change's.
	checkSaid(t, review, lint.RuleFieldTypeConflict, "branch is an integer", "branch is an integer")
}

func TestRetypingAFieldEverywhereIsNoConflict(t *testing.T) {
	after := strings.ReplaceAll(library, "loanId: {type: string}", "loanId: {type: integer}")
	checkSaid(t, reviewOf(t, library, after), lint.RuleFieldTypeConflict)
}

const conventions = `-- eventbook.yaml --
conventions:
  event: pascal
  channel: kebab-case
  field: camelCase
  headers: traceparent
  guideline: https://wiki.example.com/events
`

func TestConventions(t *testing.T) {
	kiosk := service("Kiosk", "Kiosk_TOPIC.v1", message("kiosk_used", "", "used_at: {type: string}, deposit: {$ref: ../shared/money.json}"))
	checkSaid(t, reviewOf(t, library, conventions+library+kiosk), lint.RuleConvention,
		"The event kiosk_used is not in PascalCase. Name it `KioskUsed`. See https://wiki.example.com/events",
		"Name it `kiosk-topic.v1`.", "Name it `usedAt`.", "does not declare the header traceparent")
}

func TestConventionsLeaveExistingNamesAlone(t *testing.T) {
	old := conventions + service("Kiosk", "Old_Topic", message("old_name", "", "old_field: {type: string}"))
	now := conventions + service("Kiosk", "Old_Topic", message("old_name", "", "old_field: {type: string}, newField: {type: string}"),
		message("KioskUsed", "", "", "headers: {type: object, properties: {TraceParent: {type: string}}}"))
	checkSaid(t, reviewOf(t, old, now), lint.RuleConvention)
}

func TestConventionsAskNothingOfWhatCannotBeRead(t *testing.T) {
	const remote = "{$ref: 'https://example.com/common.yaml'}"
	old := loadtest.Snapshot(t, conventions+service("Kiosk", "kiosk", message("KioskUsed", "", "card: "+remote)))
	now := loadtest.Snapshot(t, conventions+service("Kiosk", "kiosk", message("KioskUsed", "", "card: {properties: {old_field: {}}}"),
		message("KioskClosed", "", "", "traits: ["+remote+"]"), message("KioskMoved", "", "", "headers: "+remote)))
	checkSaid(t, OfChange(change.Compare(old, now, today), change.Base{Fork: old, Tip: old}, now, today), lint.RuleConvention)
}

func TestNamingRules(t *testing.T) {
	for _, c := range []struct {
		naming  catalog.Naming
		name    string
		allowed bool
	}{
		{catalog.Naming{Case: "camelCase"}, "orderID2", true},
		{catalog.Naming{Case: "camelCase"}, "größeInCm", true},
		{catalog.Naming{Case: "camelCase"}, "OrderId", false},
		{catalog.Naming{Case: "snake_case"}, "order__id", false},
		{catalog.Naming{Case: "SCREAMING_SNAKE_CASE"}, "ORDER_V2", true},
		{catalog.Naming{Case: "dot.case"}, "order.created.v1", true},
		{catalog.Naming{Case: "dot.case"}, "order.created-late", false},
		{catalog.Naming{Pattern: "[a-z]+"}, "order_X", false},
		{catalog.Naming{Pattern: "a|ab"}, "ab", true},
		{catalog.Naming{Pattern: "ed$"}, "OrderPlaced", true},
	} {
		if _, allowed := newNamingRule(&c.naming).checkName(c.name); allowed != c.allowed {
			t.Errorf("%+v allows %s: %v, want %v", c.naming, c.name, allowed, c.allowed)
		}
	}
}

func TestACaseHoldsForEachLevelOfAnAddress(t *testing.T) {
	for _, c := range []struct{ nameCase, address, want string }{
		{"kebab-case", "depot/parcel-scans-{depotId}.v1", "depot/parcel-scans-{depotId}.v1"},
		{"kebab-case", "depot/ParcelScans/{depotId}/#", "depot/parcel-scans/{depotId}/#"},
		{"dot.case", "depot.parcel_scans.{depotId}", "depot.parcel.scans.{depotId}"},
	} {
		got, allowed := newNamingRule(&catalog.Naming{Case: c.nameCase}).checkAddress(c.address)
		if got != c.want || allowed != (c.address == c.want) {
			t.Errorf("%s in %s is %s (allowed: %v), want %s", c.address, c.nameCase, got, allowed, c.want)
		}
	}
}

func TestAConventionThatCannotBeReadIsReported(t *testing.T) {
	for value, want := range map[string]string{
		"{event: PascalKase}":          "neither a pattern nor a known case",
		"{channel: '^(?!tmp)'}":        "no regular expression",
		"{guideline: 'javascript:go'}": "not an http or https URL",
	} {
		findings := loadtest.Snapshot(t, "-- eventbook.yaml --\nconventions: "+value+"\n").Findings
		if len(findings) != 1 || !strings.Contains(findings[0].Message, want) {
			t.Errorf("%s gives %+v, want %q", value, findings, want)
		}
	}
}

func TestARuleThatIsAnErrorFailsTheReview(t *testing.T) {
	after := library + service("Kiosk", "kiosk", message("ReservationCanceled", "", ""))
	if reviewOf(t, library, after).Failed() {
		t.Error("a warning fails the review")
	}
	if !reviewOf(t, library, after+"-- eventbook.yaml --\nrules: {similar-event: error}\n").Failed() {
		t.Error("an error passes the review")
	}
}

func TestQuestionsAreOnlyForTouchedEventsAndCanAllBeAnswered(t *testing.T) {
	asked := func(contract string) (ids []string) {
		used := message("KioskUsed", "", "visitId: {type: string, description: One visit.}", "x-contract: {"+contract+"}")
		for _, question := range reviewOf(t, library, library+service("Kiosk", "kiosk", used)).Questions {
			if len(question.Events) != 1 || question.Events[0].Name() != "KioskUsed" {
				t.Errorf("%s is asked of %d events", question.ID, len(question.Events))
			}
			ids = append(ids, question.ID)
		}
		return ids
	}
	want := []string{"owner", "meaning", "publishedWhen", "retention", "identity", "envelope", "compatibility", "status"}
	if diff := cmp.Diff(want, asked("meaning: TODO")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	answers := "owner: {name: Desk}, meaning: Someone used it., publishedWhen: afterwards, retention: 7 days, " +
		"identity: [visitId], envelope: none, compatibility: backward, status: active"
	if open := asked(answers); open != nil {
		t.Errorf("still open: %v", open)
	}
}

func TestALargeChangeIsCheckedInFullAndDescribedInPart(t *testing.T) {
	var messages []string
	for i := range MaxDescribed + 5 {
		messages = append(messages, message(fmt.Sprintf("Shelf%dScanned", i), "", "isbn: {type: integer}"))
	}
	review := reviewOf(t, library, library+service("Kiosk", "kiosk", messages...))
	if len(review.Proposals) != MaxDescribed || !strings.Contains(review.Omitted(), "5 more events") {
		t.Errorf("%d proposals, and %q", len(review.Proposals), review.Omitted())
	}
	if conflicts := len(said(review, lint.RuleFieldTypeConflict)); conflicts != len(messages) {
		t.Errorf("%d conflicts, want %d", conflicts, len(messages))
	}
}

func TestANewFieldOfAWideEventIsListed(t *testing.T) {
	var fields []string
	for i := range 2 * MaxFields {
		fields = append(fields, fmt.Sprintf("f%d: {type: string}", i))
	}
	wide := func(more string) string {
		return service("Kiosk", "kiosk", message("KioskUsed", "", strings.Join(fields, ", ")+more))
	}
	proposal := reviewOf(t, wide(""), wide(", last: {type: boolean}")).Proposals[0]
	if last := proposal.Fields[len(proposal.Fields)-1]; last != (Field{Path: "last", Type: "boolean", New: true}) {
		t.Errorf("the last field is %+v", last)
	}
	if len(proposal.Fields) != MaxFields || proposal.MoreFields != MaxFields+1 {
		t.Errorf("%d fields and %d more", len(proposal.Fields), proposal.MoreFields)
	}
}

func TestAChangeCannotRelaxTheConventionsForItself(t *testing.T) {
	with := func(conventions string) string {
		return "-- eventbook.yaml --\nconventions: {" + conventions + "}\n" + library
	}
	const strict = "field: camelCase, headers: [traceparent]"
	added := service("Kiosk", "kiosk", message("RoomCleaned", "", "room_no: {type: string}"))
	for _, sides := range [][2]string{{strict, ""}, {strict, "field: snake_case"}, {strict, strict}, {"", strict}} {
		checkSaid(t, reviewOf(t, with(sides[0]), with(sides[1])+added), lint.RuleConvention, "is not in camelCase", "the header traceparent")
	}
}
