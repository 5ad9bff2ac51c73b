package source_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
)

const money = "{type: object, properties: {cents: {type: integer}}}\n"

func TestSourcesKeepTheirOwnSettings(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.server.Add(t, "depot", "-- .github/CODEOWNERS --\n/events/ @larkspur/sorters\n"+
		"-- events/eventbook.yaml --\nexclude: ['*.draft.yaml']\nteams: {sorters: Depot Sorters}\nrefs: {'https://example.com/': local}\n"+
		"sources: ['"+c.server.URL("billing")+"']\n-- events/local/money.yaml --\n{type: object, properties: {own: {type: string}}}\n"+
		contract("events/asyncapi.yaml", "Depot", "send", "Scanned", "{$ref: 'https://example.com/money'}")+
		contract("events/deep/next.draft.yaml", "Draft", "send", "Next", "{}")+
		contract("elsewhere/asyncapi.yaml", "Elsewhere", "send", "Other", "{}"))
	c.server.Add(t, "shared", "-- types/money.yaml --\n"+money+"-- id.yaml --\n{$id: 'urn:id', type: object, properties: {uuid: {type: string}}}\n"+
		"-- eventbook.yaml --\ninclude: [nothing]\n")
	c.root.Write(listing("{url: '"+c.server.URL("depot")+"', dir: events}", c.server.URL("shared")) +
		"refs: {'https://example.com/': ~shared/types}\ninclude: ['*.yaml']\n-- CODEOWNERS --\n* @larkspur/platform\n" +
		contract("fleet.draft.yaml", "Fleet", "send", "Paid", "{allOf: [$ref: 'https://example.com/money', $ref: 'urn:id']}") +
		contract("care.yaml", "Care", "receive", "Scanned", "{}"))
	o := c.run(t)
	o.want(t, "depot/scanned fleet/paid", source.Current, "")
	scanned, paid := o.Events[0], o.Events[1]
	got := fmt.Sprintln(scanned.Owner.Name, scanned.Subscribers[0].Service.ID, scanned.Fields().Rows[0].Path, scanned.Message.At.File,
		paid.Owner.Name, paid.Fields().Rows[0].Path, paid.Fields().Rows[1].Path, len(o.Findings), o.Findings[0].File)
	if want := "Depot Sorters care own ~depot/asyncapi.yaml @larkspur/platform cents uuid 1 ~depot/eventbook.yaml\n"; got != want {
		t.Errorf("got  %swant %s%v", got, want, o.Findings)
	}
}

func TestAManualCannotChangeAnotherSourcesEvent(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.server.Add(t, "depot", contract("asyncapi.yaml", "Depot", "send", "Scanned", "{}"))
	c.server.Add(t, "claims", "-- notes.md --\n---\nevent: Scanned\nid: ours\nstatus: retired\n---\nNotes.\n")
	c.root.Write(listing(c.server.URL("depot"), c.server.URL("claims")))
	o := c.run(t)
	if len(o.Events) != 1 || o.Events[0].ID != "depot/scanned" || o.Events[0].Contract.Status != nil {
		t.Errorf("got %+v, want depot/scanned as its own file has it", o.Events)
	}
	if len(o.Findings) != 1 || o.Findings[0].File != "~claims/notes.md" {
		t.Errorf("got %v, want one finding at the manual", o.Findings)
	}
}

func TestNothingLeavesItsSource(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		from, ref string
		reaches   bool
	}{
		{"a", "own.yaml", true}, {"a", "/own.yaml", true}, {"a", "link-in.yaml", true}, {"a", "../~a/own.yaml", false},
		{"a", "../root.yaml", false}, {"a", "/root.yaml", false}, {"a", "/../root.yaml", false}, {"a", "../~b/other.yaml", false},
		{"a", "link-out.yaml", false}, {"a", "up/~b/other.yaml", false}, {"a", "https://b.example.com/other.yaml", false},
		{"root", "~b/other.yaml", false}, {"root", "/~B/other.yaml", false}, {"root", "https://root.example.com/~b/other.yaml", false},
		{"root", "https://root.example.com/root.yaml", true},
	} {
		top := gittest.Folder(t, "-- root/root.yaml --\n"+money+"-- a/own.yaml --\n"+money+"-- b/other.yaml --\n"+money+
			"-- root/eventbook.yaml --\nsources: [../a, ../b]\nrefs: {'https://root.example.com/': .}\n"+
			"-- a/eventbook.yaml --\nrefs: {'https://b.example.com/': ~b}\n-- b/eventbook.yaml --\nrefs: {'https://b.example.com/': .}\n"+
			contract(test.from+"/asyncapi.yaml", "Depot", "send", "Scanned", "{$ref: '"+test.ref+"'}"))
		for link, target := range map[string]string{"a/link-in.yaml": "own.yaml", "a/link-out.yaml": "../root.yaml", "a/up": ".."} {
			must(t, os.Symlink(target, top.Path(link)))
		}
		o := run(t, top.Path("root"), source.Options{AllowPaths: []string{top.Dir}})
		if reaches := len(o.Event("depot/scanned").Fields().Rows) > 0; reaches != test.reaches || reaches == (len(o.Findings) > 0) {
			t.Errorf("%s from %s: reaches %v, findings %v", test.ref, test.from, reaches, o.Findings)
		}
	}
}

func TestEntriesThatAreRefused(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	must(t, os.Symlink(c.billing.Dir, c.root.Path("link")))
	url := "url: '" + c.server.URL("billing") + "'"
	for entry, reason := range map[string]string{
		"path: " + c.billing.Dir: "--allow-path", "path: link": "--allow-path", "path: ..": "--allow-path", "{path: ., dir: link}": "--allow-path",
		"url: " + c.billing.Dir: "--allow-path", "url: file://" + c.billing.Dir: "--allow-path", "path: absent": "no such folder",
		"url: 'ext::true'": "must use", "url: ftp://" + c.server.Host() + "/x": "must use", "url: --upload-pack=true": "dash", "url: ssh://-oX/x": "no host",
		"{" + url + ", ref: --all}": "no branch", "{" + url + ", ref: 'main@{1}'}": "no branch", "{" + url + ", dir: ../x}": "not a folder within",
		"{" + url + ", dir: .git}": "not a folder within", "{" + url + ", dir: absent}": "no folder absent", "{" + url + ", path: .}": "both",
		"name: nothing": "neither", "{path: link, ref: main}": "takes no ref",
	} {
		c.root.Write(listing(entry))
		c.run(t).want(t, "", source.Missing, reason)
	}
	c.options.AllowPaths = []string{c.billing.Dir}
	for _, entry := range []string{"path: link", "url: file://" + c.billing.Dir} {
		c.root.Write(listing(entry))
		c.run(t).want(t, "billing/issued", source.Current, "")
	}
}

func TestNoFileIsReadTwice(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.billing.Git("rm", "-q", "asyncapi.yaml")
	c.billing.Write(contract("a/asyncapi.yaml", "Billing", "send", "Issued", "{$ref: 'https://example.com/money'}") + "-- a/money.yaml --\n" + money +
		contract("b/asyncapi.yaml", "Dunning", "send", "Chased", "{}"))
	c.billing.Commit("Split")
	c.billing.Git("remote", "add", "origin", "ssh://git@127.0.0.1/billing")
	c.billing.Write(contract("a/asyncapi.yaml", "Billing", "send", "Paid", "{$ref: 'https://example.com/money'}"))
	url := "{name: billing, url: '" + c.server.URL("billing") + "'"
	for _, test := range []struct{ root, entry, mapped, file string }{
		{".", url + "}", "~billing/a", "a/asyncapi.yaml"},
		{".", url + ", dir: a}", "~billing", "a/asyncapi.yaml"},
		{"a", url + "}", "~billing/a", "asyncapi.yaml"},
		{".", "{name: billing, path: a}", "a", "~billing/asyncapi.yaml"},
		{".", "{name: billing, path: .}", "~billing/a", "a/asyncapi.yaml"},
	} {
		config := c.billing.Path(test.root + "/eventbook.yaml")
		overwrite(t, config, "sources: ["+test.entry+"]\nrefs: {'https://example.com/': "+test.mapped+"}\n")
		o := run(t, c.billing.Path(test.root), c.options)
		o.want(t, "billing/paid dunning/chased", source.Current, "")
		if paid := o.Events[0]; paid.Message.At.File != test.file || len(paid.Fields().Rows) != 1 {
			t.Errorf("%v: in %s, findings %v", test, paid.Message.At.File, o.Findings)
		}
		must(t, os.Remove(config))
	}
}

func TestNames(t *testing.T) {
	t.Parallel()
	root := gittest.Folder(t, listing("{path: a/events}", "b/events/", "{path: mono, dir: fleet}", "{path: mono, dir: depot}",
		"{name: Customer Care, path: c}", "{name: customer-care, path: d}", "b/events/"))
	var names []string
	for _, s := range run(t, root.Dir, source.Options{}).Config.Sources {
		names = append(names, s.Name)
	}
	if got := strings.Join(names, " "); got != "a-events b-events mono-fleet mono-depot customer-care customer-care.6" {
		t.Error(got)
	}
}

func BenchmarkFiftySources(b *testing.B) {
	server := gittest.Serve(b.TempDir(), b.Cleanup)
	var urls []string
	for i := range 50 {
		name, archive := fmt.Sprint("service-", i), ""
		for j := range 20 {
			archive += contract(fmt.Sprint(j, ".yaml"), name, "send", fmt.Sprint(name, "-event-", j), strings.TrimSpace(money))
		}
		server.Add(b, name, archive)
		urls = append(urls, server.URL(name))
	}
	root, options := gittest.Folder(b, listing(urls...)), source.Options{Cache: b.TempDir()}
	b.Run("clone", func(b *testing.B) {
		for b.Loop() {
			run(b, root.Dir, source.Options{Cache: b.TempDir()})
		}
	})
	view := run(b, root.Dir, options).view
	b.Run("restart", func(b *testing.B) {
		for b.Loop() {
			run(b, root.Dir, options)
		}
	})
	b.Run("reload", func(b *testing.B) {
		previous, err := load.Load(b.Context(), view.Tree(), load.Options{}, nil)
		for err == nil && b.Loop() {
			_, err = load.Load(b.Context(), view.Tree(), load.Options{}, previous)
		}
		must(b, err)
	})
}
