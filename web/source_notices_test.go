package web_test

import (
	"strings"
	"testing"

	"eventbook/catalog/source"
	"eventbook/web/webtest"
)

// wholeCatalogViews draw on every source.
var wholeCatalogViews = []string{
	"/", "/events", "/map", "/search?q=issued", "/deprecations", "/deprecations.ics", "/changes", "/changes.atom", "/llms.txt",
	"/services/ledger.md", "/api/v1/events", "/api/v1/deprecations", "/api/v1/search?q=issued", "/api/v1/catalog",
}

// checkAllSay checks that the answer at each path holds a text.
func checkAllSay(t *testing.T, portal *webtest.Portal, text string, paths ...string) {
	t.Helper()
	for _, path := range paths {
		// A calendar folds its long lines.
		if body := strings.ReplaceAll(portal.Get(path).Body, "\r\n ", ""); !strings.Contains(body, text) {
			t.Errorf("%s does not say %q", path, text)
		}
	}
}

func TestEveryViewNamesAStaleSource(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	portal := f.serve(t)
	f.forge.Down.Store(true)
	notify(t, portal, func(p *source.Part) bool { return p.Health() == source.Stale })

	const issued = "/events/billing/issued"
	checkStatus(t, portal, issued, "active", "stale")
	checkAllSay(t, portal, "cannot be updated. This contract is stale", issued, issued+"/embed", issued+".md", "/api/v1"+issued)
	checkAllSay(t, portal, "cannot be updated", append([]string{"/api/v1/services/billing"}, wholeCatalogViews...)...)
}

func TestEveryViewNamesAMissingSource(t *testing.T) {
	t.Parallel()
	f := newFirm(t)
	f.forge.Down.Store(true)
	portal := f.serve(t)

	// All that is left of the event is the copy of its subscriber.
	const copied, own = "/events/ledger/issued", "/events/billing/issued"
	checkStatus(t, portal, copied, "active", "source missing")
	checkAllSay(t, portal, "contract may be there", copied, copied+"/embed", copied+".md", "/api/v1"+copied)
	checkAllSay(t, portal, "is missing here", append([]string{own, own + "/embed", "/api/v1" + own}, wholeCatalogViews...)...)
	checkAllSay(t, portal, "source missing", own+"/badge.svg")
	summaries := property(calendarOf(t, portal.Page("/deprecations.ics").Body), "SUMMARY")
	if len(summaries) != 1 || !strings.Contains(summaries[0], "may be missing") {
		t.Errorf("the calendar has the entries %q, want one warning", summaries)
	}
}
