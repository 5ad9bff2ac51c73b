package web_test

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"strings"
	"testing"
	"testing/fstest"

	"eventbook/contracts"
	"eventbook/web"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

func TestNoLinkIsDead(t *testing.T) {
	for _, prefix := range []string{"/", "/tools/events/"} {
		options := web.Options{BaseURL: &url.URL{Path: prefix}}
		sample := webtest.Start(t, live.Options{FS: contracts.FS()}, options)
		reached := sample.Crawl(prefix)
		for file, page := range sample.Site.Current().Snapshot.Pages {
			if reached[prefix+page[1:]] == 0 {
				t.Errorf("no link leads to %s, the page of %s", page, file)
			}
		}
		harbour(t, options).Crawl(prefix)
	}
}

// crowded returns a catalog in which every list is n long.
func crowded(n int) fstest.MapFS {
	files := fstest.MapFS{"part.json": {Data: []byte(`{"$schema": "http://json-schema.org/draft-07/schema#", "type": "object"}`)}}
	hub := "asyncapi: 3.0.0\ninfo: {title: Hub, version: 1.0.0, x-contract: {owner: {name: All}, domain: all}}\n" +
		"operations: {tell: {action: send, channel: {$ref: '#/channels/bus'}}}\nchannels:\n  bus:\n    address: bus\n    messages:\n"
	var messages strings.Builder
	for i := 1000; i < 1000+n; i++ {
		fmt.Fprintf(&messages, "      Bell%d: {tags: [{name: t%[1]d}], payload: {$ref: part.json}, x-contract: {status: deprecated, odd: 1}}\n", i)
		files[fmt.Sprintf("docs/%d.md", i)] = &fstest.MapFile{Data: []byte("# Bell guide")}
		files[fmt.Sprintf("%d.yaml", i)] = &fstest.MapFile{Data: fmt.Appendf(nil, "asyncapi: 2.6.0\n"+
			"info: {title: S%d, version: 1.0.0, x-contract: {owner: {name: T%[1]d}, domain: d%[1]d}}\n"+
			"channels: {bus: {description: D%[1]d, publish: {message: {name: Bell%[1]d}}}, c%[1]d: {subscribe: {message: {name: E}}}}", i)}
	}
	files["hub.yaml"] = &fstest.MapFile{Data: []byte(hub + messages.String())}
	return files
}

func listPaths() []string {
	return []string{"/", "/events", "/services", "/teams", "/domains", "/channels", "/docs", "/schemas", "/deprecations", "/findings", "/search?q=bell"}
}

func TestNoPageGrowsWithTheCatalog(t *testing.T) {
	small := webtest.Start(t, live.Options{FS: crowded(110)}, web.Options{})
	large := webtest.Start(t, live.Options{FS: crowded(330)}, web.Options{})
	for _, path := range append(listPaths(), "/services/hub", "/teams/all", "/domains/all", "/channels/bus", "/docs/1000") {
		if a, b := len(small.Page(path).Body), len(large.Page(path).Body); b > a+a/20 {
			t.Errorf("%s grows from %d to %d bytes", path, a, b)
		}
	}
	small.Page("/deprecations?page=3").Has(".pager", "101–110 of 110")
	small.Page("/services/hub").Has(`a[href="/events?publisher=hub"]`, "All 110 events")
}

// gatedFS opens nothing until its gate is closed.
type gatedFS struct {
	files fs.FS
	gate  chan struct{}
}

func (g gatedFS) Open(name string) (fs.File, error) {
	<-g.gate
	return g.files.Open(name)
}

func TestLoadingPageRefreshes(t *testing.T) {
	files := gatedFS{contracts.FS(), make(chan struct{})}
	site, err := live.Start(t.Context(), live.Options{FS: files})
	if err != nil {
		t.Fatal(err)
	}
	defer close(files.gate)
	res := webtest.Over(t, site, web.Options{}).Get("/events")
	res.Has("main progress")
	if res.Status != http.StatusServiceUnavailable || res.Header.Get("Refresh") == "" || res.Header.Get("Retry-After") == "" {
		t.Errorf("status %d, %v", res.Status, res.Header)
	}
}

func TestListsAreAccessible(t *testing.T) {
	portal := harbour(t, web.Options{})
	tab := chromium.Open(t, portal.URL)
	for _, path := range []string{"/", "/events?status=active", "/services/berths", "/deprecations", "/findings", "/search?q=ship"} {
		tab.Visit(portal.URL + path)
		tab.CheckAccessibility()
	}
	tab.Visit(portal.URL + "/events?owner=quay")
	tab.MustElement("select").MustSelect("Sort by status")
	tab.Until(`location.search.includes("sort=status") && location.search.includes("owner=quay")`)
}
