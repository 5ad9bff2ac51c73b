package web_test

import (
	"testing"

	"eventbook/web"
	"eventbook/web/webtest"
)

func TestHistoryPagesAreAccessible(t *testing.T) {
	repo, l := canal(t)
	repo.Git("switch", "-qc", "later")
	l.meaning, l.fields = "The gates have closed.", l.fields[:1]
	commit(repo, "Say less", l)
	repo.Git("switch", "-q", "main")
	portal := serveRepository(t, repo.Dir)
	// A preview's history is read on demand, so its first page mostly comes without.
	hurried := webtest.Over(t, portal.Site, web.Options{MinWait: webtest.AsInProduction})
	chromium.Open(t, hurried.URL+"/at/later"+lifted).Until(`document.querySelector(".changelog") && document.querySelector(".picker")`)
	for _, path := range []string{lifted + "@1.2.0", "/at/later" + lifted + "/history", "/compare?head=later", "/branches"} {
		chromium.Open(t, portal.URL+path).CheckAccessibility()
	}
}
