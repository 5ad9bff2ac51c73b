// Package webtest runs the real portal for tests, and looks at it over HTTP or in Chromium.
package webtest

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/tools/txtar"

	"eventbook/catalog"
	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/live"
)

// Today is the day on which tests run, unless their options say otherwise.
const Today catalog.Date = "2027-01-15"

// AsInProduction is the MinWait for a test of what a portal answers while it has no history yet.
// In any other test, a request waits for history and findings for as long as they take.
const AsInProduction = time.Nanosecond

// Portal is a running server, which stops when its test ends.
type Portal struct {
	// URL is the server's scheme and host.
	URL     string
	Site    *live.Site
	Handler http.Handler
	// Dir is the folder that is served, or "" for the sample.
	Dir string

	t      testing.TB
	client *http.Client
}

// Serve serves the files of a txtar archive from a temporary folder.
func Serve(t testing.TB, archive string, options web.Options) *Portal {
	t.Helper()
	dir := t.TempDir()
	for _, file := range txtar.Parse([]byte(archive)).Files {
		write(t, dir, file.Name, file.Data)
	}
	return Start(t, live.Options{Dir: dir}, options)
}

// Sample serves the embedded sample.
func Sample(t testing.TB) *Portal {
	t.Helper()
	return Start(t, live.Options{FS: contracts.FS()}, web.Options{})
}

// Start serves any source, and returns once pages, search, findings and history are ready.
func Start(t testing.TB, source live.Options, options web.Options) *Portal {
	t.Helper()
	site, err := live.Start(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	// The site ends with the test's context, and Wait only reports that.
	t.Cleanup(func() { _ = site.Wait() })
	edition, err := site.First(t.Context())
	if err == nil {
		_, err = edition.Index(t.Context())
	}
	if err == nil {
		_, err = edition.Report(t.Context(), Today)
	}
	if err != nil {
		t.Fatal(err)
	}
	portal := Over(t, site, options)
	portal.Dir = source.Dir
	portal.readHistory()
	return portal
}

// Over serves a site that the test has started, which may still be loading.
func Over(t testing.TB, site *live.Site, options web.Options) *Portal {
	if options.Today == nil {
		options.Today = func() catalog.Date { return Today }
	}
	options.MinWait = cmp.Or(options.MinWait, timeout)
	if options.Logger == nil {
		options.Logger = slog.New(slog.NewTextHandler(t.Output(), nil))
	}
	handler := web.New(site, options)
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	client := server.Client()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Portal{URL: server.URL, Site: site, Handler: handler, t: t, client: client}
}

// Save writes a file with new content, and waits until the portal shows it.
func (p *Portal) Save(name, content string) {
	p.t.Helper()
	changed := p.Site.Changed()
	write(p.t, p.Dir, name, []byte(content))
	<-changed
}

// Await waits until the portal shows just what a commit holds, and has read its history.
func (p *Portal) Await(commit string) {
	p.t.Helper()
	for {
		changed := p.Site.Changed()
		present, err := p.Site.Current().WorktreeHistory(p.t.Context())
		if err != nil {
			p.t.Fatal(err)
		}
		if present.Commit == commit && present.Uncommitted() == 0 {
			p.readHistory()
			return
		}
		<-changed
	}
}

func (p *Portal) readHistory() {
	p.t.Helper()
	if _, err := p.Site.Current().Archive(p.t.Context()); err != nil && !errors.Is(err, live.ErrNoHistory) {
		p.t.Fatal(err)
	}
}

// write renames the file into place, so that no scan sees half of it.
func write(t testing.TB, dir, name string, content []byte) {
	t.Helper()
	staged, file := filepath.Join(filepath.Dir(dir), "staged"), filepath.Join(dir, name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(file), 0o750), os.WriteFile(staged, content, 0o600), os.Rename(staged, file)); err != nil {
		t.Fatal(err)
	}
}

// Get asks for a path, and follows no redirect. Headers are written "Name: value".
func (p *Portal) Get(path string, headers ...string) *Response {
	p.t.Helper()
	return p.Do(http.MethodGet, path, "", headers...)
}

// Page gets a path that must answer 200.
func (p *Portal) Page(path string) *Response {
	p.t.Helper()
	res := p.Get(path)
	if res.Status != http.StatusOK {
		p.t.Fatalf("GET %s: status %d, want 200: %s", path, res.Status, res.Text("main"))
	}
	return res
}

// Do sends any request.
func (p *Portal) Do(method, path, body string, headers ...string) *Response {
	p.t.Helper()
	req, err := http.NewRequestWithContext(p.t.Context(), method, p.URL+path, strings.NewReader(body))
	if err != nil {
		p.t.Fatal(err)
	}
	for _, header := range headers {
		name, value, _ := strings.Cut(header, ": ")
		req.Header.Add(name, value)
	}
	res, err := p.client.Do(req)
	if err != nil {
		p.t.Fatal(err)
	}
	defer res.Body.Close()
	content, err := io.ReadAll(res.Body)
	if err != nil {
		p.t.Fatal(err)
	}
	// A reader or a rule that panics becomes a finding, and the page still answers.
	if bytes.Contains(content, []byte("a fault in Eventbook")) {
		p.t.Errorf("%s reports a fault in Eventbook", path)
	}
	return &Response{Status: res.StatusCode, Header: res.Header, Body: string(content), t: p.t, path: path}
}
