package web_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/webtest"
)

// eventAnswer is the part of an event's JSON that every view must agree with.
type eventAnswer struct {
	ID, Version, Status, State, Pin string
	Deprecation                     struct{ Sunset string }
	Notices                         []struct{ Kind, Message string }
}

// checkStatus checks that the page, the card, the badge and the Markdown at a link give a status and marks.
func checkStatus(t *testing.T, portal *webtest.Portal, link, status string, marks ...string) {
	t.Helper()
	words := append([]string{status}, marks...)
	portal.Page(link).Has(".title-row", words...)
	portal.Page(link+"/embed").Has(".title-row", words...)
	portal.Page(link+"/badge.svg").Has("text", strings.Join(words, " · "))
	if text := portal.Page(link + ".md").Body; !strings.Contains(text, "Status: "+status) {
		t.Errorf("the Markdown of %s lacks the status %s:\n%s", link, status, text)
	}
}

func pinnedLink(portal *webtest.Portal, id, version string) string {
	return portal.Site.Current().Snapshot.Event(id).AtVersion(version).PinnedPath()
}

func TestAPinnedLinkHasTodaysStatus(t *testing.T) {
	l := firstLock()
	repo := gittest.New(t, l.String())
	portal := serveRepository(t, repo.Dir)
	pinned := pinnedLink(portal, "locks/boat-lifted", "1.0.0")
	checkStatus(t, portal, pinned, "active")

	for _, step := range []struct{ version, sunset, status, day string }{
		{"1.0.0", "2027-06-30", "deprecated", "30 June 2027"},
		{"1.0.1", "2027-01-10", "retired", "10 January 2027"},
	} {
		l.version, l.contract = step.version, "deprecation: {sunset: "+step.sunset+"}"
		portal.Await(commit(repo, "Set a last day", l))
		checkStatus(t, portal, pinned, step.status, "superseded")
		for _, view := range []string{"", "/embed"} {
			portal.Page(pinned+view).Has(".notice", step.day)
		}
		answer := decoded[eventAnswer](t, portal.Page("/api/v1"+pinned))
		if answer.Status != step.status || answer.Deprecation.Sunset != step.sunset || answer.State != "superseded" {
			t.Errorf("with the sunset %s, the JSON says %+v", step.sunset, answer)
		}
	}

	repo.Git("rm", "-rq", "locks")
	portal.Await(repo.Commit("Close the locks"))
	checkStatus(t, portal, pinned, "retired", "removed")
	portal.Page(pinned+"/embed").Has(".notice", "Removed on")
}

func TestAPinOfAnOldVersionFollowsThatVersion(t *testing.T) {
	old, next := firstLock(), firstLock()
	next.file, next.version = "locks/next.yaml", "2.0.0"
	repo := gittest.New(t, old.String())
	portal := serveRepository(t, repo.Dir)
	pinned := pinnedLink(portal, "locks/boat-lifted", "1.0.0")

	old.contract = "deprecation: {sunset: 2027-06-30}"
	repo.Write(next.String())
	portal.Await(commit(repo, "Release beside the first", old))
	checkStatus(t, portal, lifted, "active")
	checkStatus(t, portal, pinned, "deprecated", "superseded")
	portal.Page(pinned).Has(".notice", "30 June 2027", "Replaced by BoatLifted 2.0.0")

	repo.Git("rm", "-q", old.file)
	portal.Await(repo.Commit("Withdraw the first"))
	checkStatus(t, portal, pinned, "retired", "superseded")
}

func TestAPinnedPageNamesFieldsThatWereDeprecatedSince(t *testing.T) {
	l := firstLock()
	repo := gittest.New(t, l.String())
	portal := serveRepository(t, repo.Dir)
	pinned := pinnedLink(portal, "locks/boat-lifted", "1.0.0")
	l.fields = []string{"boat:string", "tons:int, x-contract: {deprecation: {sunset: 2027-03-01}}"}
	portal.Await(commit(repo, "Deprecate the weight", l))
	portal.Page(pinned).Has("[data-notice=deprecated-fields]", "tons (last day 1 March 2027)")
}

func TestALostPinStillGivesACardAndABadge(t *testing.T) {
	portal := serveRepository(t, gittest.New(t, firstLock().String()).Dir)
	for _, lost := range []string{lifted + "@1.0.0+000000000000", lifted + "@0.9.0+000000000000"} {
		checkStatus(t, portal, lost, "active", "pin lost")
		portal.Page(lost+"/embed").Has(".notice", "no longer known")
		for _, exact := range []string{lost + "/schema", "/api/v1" + lost} {
			if res := portal.Get(exact); res.Status != http.StatusNotFound || !strings.Contains(res.Body, "has the pin 000000000000. The pinned state may") {
				t.Errorf("%s answers %d, and must say why it has nothing: %s", exact, res.Status, res.Body)
			}
		}
	}
}

func TestAnUnknownEventHasACardAndABadgeThatSaySo(t *testing.T) {
	portal := webtest.Sample(t)
	badge, card := portal.Get("/events/depot/nothing/badge.svg"), portal.Get("/events/depot/nothing/embed")
	badge.Has("text", "nothing", "not found")
	card.Has("main", "There is no event depot/nothing")
	if got := badge.Header.Get("Content-Type"); got != "image/svg+xml" || badge.Status != http.StatusNotFound {
		t.Errorf("the badge is %s with the status %d", got, badge.Status)
	}
	if policy := card.Header.Get("Content-Security-Policy"); !slices.Contains(strings.Split(policy, "; "), "frame-ancestors 'self'") {
		t.Errorf("the card cannot be framed: %s", policy)
	}
}

func TestShortLinksFollowARenameThatOnlyGitKnows(t *testing.T) {
	l := firstLock()
	// Tolls goes on naming the old event, so that the name still has a page of its own.
	for name, others := range map[string]string{"alone": "", "with a subscriber left behind": listener("tolls", "", "{name: tons, type: int}")} {
		t.Run(name, func(t *testing.T) {
			repo := gittest.New(t, l.String()+others)
			renamed := l
			renamed.name = "VesselLifted"
			commit(repo, "Rename", renamed)
			portal := serveRepository(t, repo.Dir)
			portal.Get("/e/BoatLifted").RedirectsTo("/events/locks/vessel-lifted")
			portal.Get("/e/boatlifted@1.0.0.md").RedirectsTo("/events/locks/vessel-lifted@1.0.0.md")
		})
	}
}

func TestTheLinkMenuSaysWhereCardsCannotShow(t *testing.T) {
	const shown = ".link-hint:not([hidden])"
	webtest.Serve(t, library, web.Options{}).Page(bookLent).Has(shown, "--embed-origin")
	webtest.Serve(t, library, web.Options{EmbedOrigins: []web.EmbedOrigin{"https://wiki.example.com"}}).Page(bookLent).Lacks(shown)
}

func TestANoticeStaysInSightOfALinkedField(t *testing.T) {
	l := firstLock()
	for i := range 60 {
		l.fields = append(l.fields, fmt.Sprintf("gauge%d:int", i))
	}
	repo := gittest.New(t, l.String())
	repo.Git("rm", "-rq", "locks")
	repo.Commit("Close the locks")
	tab := chromium.Open(t, serveRepository(t, repo.Dir).URL+lifted+"#field-gauge50")
	// The notice and the field are both in sight, one above the other.
	tab.Until(`(() => {
		const notice = document.querySelector("[data-notice=removed]").getBoundingClientRect();
		const row = document.getElementById("field-gauge50").getBoundingClientRect();
		return scrollY > 0 && notice.top >= 0 && notice.bottom <= row.top && row.bottom <= innerHeight;
	})()`)
}
