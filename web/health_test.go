package web_test

import (
	"io/fs"
	"net/http"
	"testing"

	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

// heldFS opens nothing until it is released.
type heldFS struct {
	files    fs.FS
	released chan struct{}
}

func (h heldFS) Open(name string) (fs.File, error) {
	<-h.released
	return h.files.Open(name)
}

func TestHealthAnswersBeforeReadiness(t *testing.T) {
	held := heldFS{contracts.FS(), make(chan struct{})}
	site, err := live.Start(t.Context(), live.Options{FS: held})
	if err != nil {
		t.Fatal(err)
	}
	portal := webtest.Over(t, site, web.Options{})
	const event = "/events/depot/parcel-scanned"
	portal.Page("/healthz")
	for _, path := range []string{"/readyz", event} {
		if got := portal.Get(path).Status; got != http.StatusServiceUnavailable {
			t.Errorf("%s while loading: status %d", path, got)
		}
	}

	close(held.released)
	edition, err := site.First(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	portal.Page(event)
	if _, err := edition.Index(t.Context()); err != nil {
		t.Fatal(err)
	}
	portal.Page("/readyz")
}
