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

	plain := webtest.Serve(t, firstLock().String(), web.Options{})
	plain.Get("/events/locks/sunk").Lacks("#unread")
	plain.Save(file, slip)
	page := plain.Get(lifted)
	if page.Has("#unread", file, "not valid YAML"); page.Status != http.StatusNotFound {
		t.Errorf("the status is %d", page.Status)
	}

	tracked := serveRepository(t, gittest.New(t, firstLock().String()).Dir)
	tracked.Save(file, slip)
	page = tracked.Page(lifted)
	page.Has(".page-head", "unreadable", "Its file cannot be read", file, "not valid YAML")
	page.Lacks(".title-row .retired")
}
