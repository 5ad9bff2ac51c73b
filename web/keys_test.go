package web_test

import (
	"cmp"
	"encoding/json"
	"net/url"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog"
	changes "eventbook/catalog/check/change"
	"eventbook/catalog/load/loadtest"
	"eventbook/catalog/support/textutil"
	"eventbook/web"
	"eventbook/web/webtest"
)

// keyedCatalog has an event whose service states {event}, and a subscriber that states {consumer}.
const keyedCatalog = `-- harbour/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Harbour, version: 1.0.0, x-contract: {event}}
channels:
  quay:
    address: quay
    messages:
      BoatMoored: {payload: {type: object, properties: {ref: {type: string}}}}
operations:
  send: {action: send, channel: {$ref: '#/channels/quay'}}
-- pilots/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Pilots, version: 1.0.0}
channels:
  quay: {address: quay, messages: {BoatMoored: {name: BoatMoored}}}
operations:
  take: {action: receive, channel: {$ref: '#/channels/quay'}, x-contract: {consumer}}
`

const boatMoored = "/events/harbour/boat-moored"

// keySample returns x-contract with only one key, and a text that views show of its value.
func keySample[Block any](key *catalog.Key[Block]) (block, shown string) {
	value := "zanzibar"
	switch {
	case len(key.Choices) > 0 && key.Kind != catalog.NameValue:
		// No view has these words unless the key brings them.
		value = map[string]string{"status": "draft", "cleanup": "compact"}[key.Name]
		value = cmp.Or(value, key.Choices[1].Value)
	case key.Kind == catalog.VersionValue || key.Kind == catalog.RangeValue:
		value = "7.7.7"
	case key.Kind == catalog.PeriodValue:
		value = "77 days"
	case key.Kind == catalog.DateValue:
		value, shown = "2077-07-07", "2077"
	}
	shown = cmp.Or(shown, value)
	encoded, _ := json.Marshal(value)
	block = string(encoded)
	for _, name := range slices.Backward(strings.Split(key.Path, ".")) {
		block = "{" + name + ": " + block + "}"
	}
	return block, shown
}

func keyedArchive(event, consumer string) string {
	return strings.NewReplacer("{event}", event, "{consumer}", consumer).Replace(keyedCatalog)
}

// mentions reports whether a text has some words, in any case and with any separators.
func mentions(text, words string) bool {
	return strings.Contains(textutil.Fold(text), textutil.Fold(words))
}

// wantInViews checks that the page, the Markdown and the JSON show a value only once it is stated.
func wantInViews(t *testing.T, without, with *webtest.Portal, shown string) {
	t.Helper()
	views := map[string]func(*webtest.Portal) string{
		"page": func(p *webtest.Portal) string {
			page := p.Page(boatMoored)
			// Findings and their snippets quote values too, which proves nothing.
			page.Find("#readiness, #findings, #build").Remove()
			return page.Text("main")
		},
		"Markdown": func(p *webtest.Portal) string { return p.Get(boatMoored + ".md").Body },
		"JSON":     func(p *webtest.Portal) string { return p.Get("/api/v1" + boatMoored).Body },
	}
	for name, view := range views {
		if mentions(view(without), shown) {
			t.Errorf("the %s says %q even without the key, so this test proves nothing", name, shown)
		} else if !mentions(view(with), shown) {
			t.Errorf("the %s does not show %q", name, shown)
		}
	}
}

func wantFound(t *testing.T, portal *webtest.Portal, words string) {
	t.Helper()
	if found := portal.Get("/api/v1/search?q=" + url.QueryEscape(words)).Body; !strings.Contains(found, boatMoored) {
		t.Errorf("search does not find the event by %q: %s", words, found)
	}
}

func wantPinnedAndReviewed(t *testing.T, without, with *catalog.Snapshot) {
	t.Helper()
	if with.Events[0].Pin() == without.Events[0].Pin() {
		t.Error("the pin does not cover the key")
	}
	if changes.Compare(with, without, webtest.Today).Counts.Total() == 0 {
		t.Error("the review does not see the key withdrawn")
	}
}

// TestEveryKeyReachesEveryView states each key of the tables in turn. A key that
// is added to a table is covered here without another line.
func TestEveryKeyReachesEveryView(t *testing.T) {
	t.Parallel()
	plain := keyedArchive("{}", "{}")
	without, before := webtest.Serve(t, plain, web.Options{}), loadtest.Snapshot(t, plain)
	editor := without.Get("/editor/x-contract.schema.json").Body + without.Get("/editor/x-contract-consumer.schema.json").Body
	// These keys steer Eventbook, and say nothing to a subscriber.
	steering := []string{"id", "formerly", "registrySubject", "waive"}

	for _, key := range catalog.ContractKeys.Leaves {
		t.Run(key.Path, func(t *testing.T) {
			if !mentions(editor, key.Help) {
				t.Error("the schema for editors lacks the key")
			}
			if slices.Contains(steering, key.Path) {
				return
			}
			block, shown := keySample(key)
			archive := keyedArchive(block, "{}")
			with, after := webtest.Serve(t, archive, web.Options{}), loadtest.Snapshot(t, archive)
			if len(key.Statements(&after.Events[0].Contract)) != 1 {
				t.Fatalf("the event does not inherit %s from its service: %v", block, after.Findings)
			}
			wantInViews(t, without, with, shown)
			if key.Area != catalog.AreaOwn {
				wantFound(t, with, shown)
			}
			if !key.Unpinned {
				wantPinnedAndReviewed(t, before, after)
			}
		})
	}
	for _, key := range catalog.ConsumerKeys.Leaves {
		t.Run("consumer."+key.Path, func(t *testing.T) {
			if !mentions(editor, key.Help) {
				t.Error("the schema for editors lacks the key")
			}
			if slices.Contains(steering, key.Path) {
				return
			}
			block, shown := keySample(key)
			with := webtest.Serve(t, keyedArchive("{}", block), web.Options{})
			wantInViews(t, without, with, shown)
			wantFound(t, with, shown)
		})
	}
}
