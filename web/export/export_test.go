package export_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"eventbook/catalog/source/git/gittest"
	"eventbook/cmd/bench/synthetic"
	"eventbook/contracts"
	"eventbook/static"
	"eventbook/web"
	"eventbook/web/export"
	"eventbook/web/live"
	"eventbook/web/webtest"
)

const base = "https://pages.example.com/team/events/"

// mill returns a service whose event has a name, a version and one more field.
func mill(name, version, field string) string {
	return fmt.Sprintf(`
-- mill/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Mill, version: %s, x-contract: {owner: millers}}
channels:
  flour:
    address: mill.flour
    messages:
      %s:
        payload: {type: object, properties: {sackId: {type: string}, weight: {type: number}, %s: {type: string}}}
operations: {tell: {action: send, channel: {$ref: '#/channels/flour'}}}
`, version, name, field)
}

const oven = `
-- oven/asyncapi.yaml --
asyncapi: 3.0.0
info: {title: Oven, version: 1.0.0, x-contract: {owner: bakers}}
channels: {bread: {address: oven.bread, messages: {LoafBurnt: {payload: {type: object, properties: {shelf: {type: integer}}}}}}}
operations: {tell: {action: send, channel: {$ref: '#/channels/bread'}}}
`

// millWithAPast has an event that was edited and then renamed, and one that was removed. It also returns the first one's first pin.
func millWithAPast(t *testing.T) (*gittest.Repository, string) {
	t.Helper()
	repo := gittest.New(t, mill("SackFilled", "1.0.0", "grade")+oven)
	repo.Commit("Add the mill and the oven")
	pin := loadDir(t, repo.Dir).Current().Snapshot.Event("mill/sack-filled").Pin()
	repo.Write(mill("SackFilled", "2.0.0", "colour"))
	repo.Commit("Replace the grade")
	repo.Write(mill("SackPacked", "2.0.0", "colour"))
	repo.Commit("Rename the event")
	repo.Git("rm", "-r", "oven")
	repo.Commit("Remove the oven")
	return repo, pin
}

func TestTheSampleHasEveryKindOfFileAndNoDeadLink(t *testing.T) {
	site := loadFS(t, contracts.FS())
	for name, options := range map[string]export.Options{"anywhere": {}, "at a base URL": {BaseURL: mustURL(t, base)}} {
		t.Run(name, func(t *testing.T) {
			out := write(t, site, options)
			out.checkLinks()
			event := site.Current().Snapshot.Event("depot/parcel-scanned")
			page, pinned := event.Path()[1:], event.PinnedPath()[1:]
			for _, file := range []string{
				"index.html", "llms.txt", "map.svg", "api/v1/catalog", "backstage/catalog-info.yaml", "deprecations/team=fleet.ics", "changes/owner=depot.atom",
				page + "/index.html", page + ".md", page + "/fixtures", page + "/map.svg", page + "/history/index.html", "api/v1/" + page,
				pinned + "/index.html", pinned + "/schema", pinned + "/badge.svg", pinned + "/embed/index.html",
				"services/depot/embed/index.html", "e/parcel-scanned/index.html",
			} {
				if !out.has(file) {
					t.Errorf("%s is missing", file)
				}
			}
			out.holds(page+"/index.html", `download="parcel-scanned.avsc"`, `http-equiv="Content-Security-Policy"`)
			if out.has("404.html") != (options.BaseURL != nil) {
				t.Error("want a 404.html exactly when the base URL is known")
			}
			if whole := strings.Contains(out.read("deprecations.ics"), "URL:"); whole != (options.BaseURL != nil) {
				t.Error("want links in the calendar exactly when they can be whole")
			}
		})
	}
}

func TestFilesAreWhatTheServerSends(t *testing.T) {
	options := web.Options{BaseURL: mustURL(t, base)}
	portal := webtest.Start(t, live.Options{FS: contracts.FS()}, options)
	out := write(t, loadFS(t, contracts.FS()), export.Options{BaseURL: options.BaseURL})
	for _, event := range portal.Site.Current().Snapshot.Events {
		for _, path := range []string{"/api/v1" + event.Path(), event.PinnedPath() + "/schema", event.Path() + "/badge.svg", event.Path() + "/fixtures"} {
			if served := portal.Get(path); served.Status == 200 && out.read(path[1:]) != served.Body {
				t.Errorf("%s differs from the server's", path)
			}
		}
	}
}

func TestOldLinksStillWork(t *testing.T) {
	repo, pin := millWithAPast(t)
	out := write(t, loadDir(t, repo.Dir), export.Options{})
	out.checkLinks()
	out.holds("events/mill/sack-filled/index.html", `href="../../../events/mill/sack-packed/"`)
	out.holds("e/sack-filled/index.html", `href="../../events/mill/sack-packed/"`)
	out.holds("events/mill/sack-filled@1.0.0+"+pin+"/index.html", "sack-packed@1.0.0%2B"+pin+"/")
	out.holds("events/mill/sack-filled@1.0.0+"+pin+"/schema", `"grade"`)
	out.holds("events/mill/sack-packed@1.0.0+"+pin+"/index.html", `id="field-grade"`)
	out.holds("events/mill/sack-filled/badge.svg", "2.0.0")
	out.holds("events/oven/loaf-burnt/index.html", `id="field-shelf"`, "removed")
	out.holds("changes/owner=millers.atom", "Replace the grade")
}

func TestTheSameCommitAndDayGiveTheSameBytes(t *testing.T) {
	repo, _ := millWithAPast(t)
	clone := t.TempDir()
	repo.Git("clone", "--quiet", ".", clone)
	repo.Git("-C", clone, "remote", "remove", "origin")
	generated := synthetic.Catalog(60, 1)
	for name, sites := range map[string][2]*live.Site{
		"two clones":  {loadDir(t, repo.Dir), loadDir(t, clone)},
		"many events": {loadFS(t, generated), loadFS(t, generated)},
	} {
		first, second := write(t, sites[0], export.Options{}).files(), write(t, sites[1], export.Options{}).files()
		for file := range maps.Keys(first) {
			if first[file] != second[file] {
				t.Errorf("%s: %s differs", name, file)
			}
		}
	}
}

func TestNothingExcludedOrRedactedIsWritten(t *testing.T) {
	// Whatever must not be written has Zq7 in it, in some letter case.
	repo := gittest.New(t, mill("SackFilled", "1.0.0", "grade")+strings.ReplaceAll(oven, "LoafBurnt", "Zq7Burnt")+`
-- mill/manual.md --
Connect with `+"`amqp://ops:Zq7a@mq.example.com`"+`. See [the oven](../oven/asyncapi.yaml), ![its plan](../oven/plan.png) and [the settings](../.env).
-- oven/plan.png --
Zq7b
-- .env --
KEY=Zq7c
`)
	repo.Commit("Add everything")
	repo.Write("-- eventbook.yaml --\nexclude: [oven]\n")
	repo.Commit("Hide a service")
	out := write(t, loadDir(t, repo.Dir), export.Options{})
	out.checkLinks()
	out.holds("services/mill/index.html", "mq.example.com")
	for name, content := range out.files() {
		if !strings.HasPrefix(name, "assets/") && strings.Contains(strings.ToLower(name+content), "zq7") {
			t.Errorf("%s has a secret", name)
		}
	}
}

func TestAnAuthorsFilesAndNamesDoNoHarm(t *testing.T) {
	repo := gittest.Folder(t, mill("SackFilled", "'../1 #?:%'", `"a=\" href=\"/x", "$?.x": {}, "größe": {}, "`+strings.Repeat("long", 80)+`"`)+`
-- mill/manual.md --
![A plan](plan.svg) and [again](<.hidden/a b#.png>), then `+"`<a href=\"/nowhere\">`"+` and <a href="/nowhere" title='="'>this</a>.

~~~html
<img src="/nowhere"> <script id="x">
~~~
-- mill/plan.svg --
<svg xmlns="http://www.w3.org/2000/svg" width="40" viewBox="-5 -5 20 10"><script>document.title = "ran"</script></svg>
`)
	out := write(t, loadDir(t, repo.Dir), export.Options{})
	out.checkLinks()
	out.holds("files/mill/plan.svg", `width="40" viewBox="0 0 20 10"><image `)
	out.holds("services/mill/index.html", "&lt;a href=&#34;/nowhere&#34;&gt;")
	for name, content := range out.files() {
		if strings.HasPrefix(name, "files/") && !strings.HasSuffix(name, ".txt") && strings.Contains(content, "<script") {
			t.Errorf("%s has a script that a browser would run", name)
		}
	}
}

func TestWithoutTheLibraryThereIsNoSearch(t *testing.T) {
	assets := static.Load()
	assets.SearchLibrary = func() *static.Asset { return nil }
	out := write(t, loadDir(t, gittest.Folder(t, oven).Dir), export.Options{Assets: assets, BaseURL: mustURL(t, base)})
	out.checkLinks()
	for name, content := range out.files() {
		if strings.HasPrefix(name, "search/") || strings.HasSuffix(name, ".html") && strings.Contains(content, `role="search"`) {
			t.Errorf("%s offers a search", name)
		}
	}
}

func TestAnEmptyCatalogHasAHomePage(t *testing.T) {
	out := write(t, loadDir(t, t.TempDir()), export.Options{})
	out.checkLinks()
	out.holds("index.html", "<h1>")
}

func BenchmarkWrite(b *testing.B) {
	files := synthetic.Catalog(1000, 1)
	for b.Loop() {
		write(b, loadFS(b, files), export.Options{})
	}
}

func TestTheStatesOfAnEventShareOneHistory(t *testing.T) {
	const states = 4
	repo := gittest.New(t, oven)
	for i := range states {
		repo.Write(mill("SackFilled", fmt.Sprintf("%d.0.0", i+1), fmt.Sprint("grade", i)))
		repo.Commit("Replace the grade")
	}
	out := write(t, loadDir(t, repo.Dir), export.Options{})
	out.checkLinks()
	histories := slices.DeleteFunc(strings.Fields(out.read(".eventbook-export")), func(file string) bool {
		return !strings.Contains(file, "sack-filled") || !strings.Contains(file, "history")
	})
	if len(histories) != 2 {
		t.Errorf("want one history as a page and one as JSON, got %q", histories)
	}
	out.holds("events/mill/sack-filled@1.0.0.md", "(../../api/v1/events/mill/sack-filled=history.json)")
}
