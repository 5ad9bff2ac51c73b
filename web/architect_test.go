package web_test

import (
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
)

// An architect reviews a branch that renames a field, changes a meaning and
// deprecates an event, and prints the review and the event.
func TestAnArchitectPrintsAReview(t *testing.T) {
	repo := gittest.New(t, ferry("cars", "The ferry has left the quay.", ""))
	repo.Git("checkout", "-qb", "rework")
	repo.Write(ferry("vehicles", "A ramp was raised, perhaps in port.", "deprecation: {sunset: 2028-01-31}"))
	head := repo.Commit("Rework")
	repo.Git("checkout", "-q", "main")
	portal := serveRepository(t, repo.Dir)

	tab := chromium.Open(t, portal.URL+"/branches")
	tab.Tap(".refs .name")
	tab.Until(`document.readyState === "complete" && document.querySelector(".comparison")`)
	checkPaper(t, tab.Printed(), []string{
		"Eventbook · as of 15 January 2027", "main → rework", "Commit " + head[:7], "2 changes fail the review",
		"The field cars is renamed to vehicles", "The ferry has left the quay. A ramp was raised, perhaps in port.", "To be told Kiosk",
		"1 of meaning 1 breaking 1 deprecation", "kiosk@example.com",
	}, []string{"Search", "On this page", "Open the portal"})

	tab.Visit(portal.URL + "/at/rework/events/ferry/departed")
	checkPaper(t, tab.Printed(), []string{"Preview of rework", "31 January 2028", "vehicles", "A normal event"}, []string{"Copy link", "Follow", "Check a payload"})
	tab.MustEval(`() => dispatchEvent(new Event("afterprint"))`)
	tab.Until(`!document.querySelector(".pack details").open && document.querySelector("#example-1").open`)
}

func checkPaper(t *testing.T, paper string, has, lacks []string) {
	t.Helper()
	for _, text := range has {
		if !strings.Contains(paper, text) {
			t.Errorf("%q is missing from: %s", text, paper)
		}
	}
	for _, text := range lacks {
		if strings.Contains(paper, text) {
			t.Errorf("%q is printed", text)
		}
	}
}

func ferry(field, meaning, contract string) string {
	return `
-- ferry.yaml --
asyncapi: 3.0.0
info: {title: Ferry, version: 1.0.0, x-contract: {` + contract + `}}
operations: {leave: {action: send, channel: {$ref: '#/channels/crossings'}}}
channels:
  crossings:
    address: crossings
    messages:
      Departed:
        x-contract: {meaning: '` + meaning + `'}
        payload: {type: object, required: [` + field + `], properties: {` + field + `: {type: integer, description: How many are aboard.}}}
-- kiosk.yaml --
asyncapi: 3.0.0
info: {title: Kiosk, version: 1.0.0, contact: {name: Shops, email: kiosk@example.com}}
operations: {close: {action: receive, channel: {$ref: 'ferry.yaml#/channels/crossings'}}}
`
}
