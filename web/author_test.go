package web_test

import (
	"net/http"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/web"
	"eventbook/web/webtest"
)

// An author saves a slip while looking at the event's page.
func TestSyntaxErrorIsShownAtTheEventURL(t *testing.T) {
	const file, slip = "locks/asyncapi.yaml", "asyncapi: 3.0.0\ninfo: {title: Locks\nchannels: ]\n"

	// With no git and no earlier edition, nothing is known of the event.
	page := webtest.Serve(t, "-- "+file+" --\n"+slip, web.Options{}).Get(lifted)
	page.Has("#unread", file, "not valid YAML")
	if page.Status != http.StatusNotFound {
		t.Errorf("the status is %d", page.Status)
	}

	plain := webtest.Serve(t, firstLock().String(), web.Options{})
	plain.Get("/events/locks/sunk").Lacks("#unread")
	for _, portal := range []*webtest.Portal{plain, serveRepository(t, gittest.New(t, firstLock().String()).Dir)} {
		portal.Save(file, slip)
		page = portal.Page(lifted)
		page.Has(".page-head", "unreadable", "Its file cannot be read", file, "not valid YAML")
		page.Lacks(".title-row .retired")
	}
}
