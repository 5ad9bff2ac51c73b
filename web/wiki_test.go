package web_test

import (
	"testing"

	"eventbook/catalog/source/git/gittest"
)

// A wiki's author pastes links to two fields. Then the file moves, the event is
// renamed, and a new version drops one of the fields.
func TestLinksToFieldsOutliveEveryChange(t *testing.T) {
	l := firstLock()
	repo := gittest.New(t, l.String())
	portal := serveRepository(t, repo.Dir)
	pinned := portal.Site.Current().Snapshot.Events[0].PinnedPath()

	repo.Git("mv", "locks", "waterway")
	repo.Commit("Move")
	l.file, l.name = "waterway/asyncapi.yaml", "VesselLifted"
	commit(repo, "Rename", l)
	l.version, l.fields = "2.0.0", []string{"boat:string"}
	portal.Await(commit(repo, "Release", l))

	tab := chromium.Open(t, portal.URL+lifted+"#field-boat")
	tab.Until(`location.pathname === "/events/locks/vessel-lifted" && document.querySelector("tr:target")?.id === "field-boat"`)
	tab.Until(`!document.querySelector(".page-head .notice")`)
	tab.Visit(portal.URL + pinned + "#field-tons")
	tab.Until(`document.querySelector("tr:target")?.id === "field-tons"`)

	tab.Visit(portal.URL + lifted + "#field-tons")
	tab.MustElementR(".page-head .notice", "a field tons, which this version does not have").MustElement("a").MustClick()
	tab.MustElementR("#changelog", "tons is removed")
}
