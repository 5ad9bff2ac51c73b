package source_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
)

func TestAnOutageKeepsTheLastGoodContracts(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.server.Down.Store(true)
	c.run(t).want(t, "", source.Missing, "unable to access")
	c.server.Down.Store(false)
	good := c.run(t)
	good.want(t, "billing/issued", source.Current, "")

	c.billing.Write(sender("Billing", "Paid"))
	c.billing.Commit("Pay")
	c.server.Down.Store(true)
	stale := c.run(t)
	stale.want(t, "billing/issued", source.Stale, "unable to access")
	if !stale.view.Parts[1].LastSuccess.Equal(good.view.Parts[1].LastSuccess) || len(stale.Findings) != 1 || stale.Findings[0].Line != 2 {
		t.Errorf("state %+v, findings %v", stale.view.Parts[1].State, stale.Findings)
	}
	c.server.Down.Store(false)
	c.run(t).want(t, "billing/paid", source.Current, "")
}

func TestRewrittenAndDeletedBranches(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "ref: live")
	c.run(t).want(t, "", source.Missing, `no branch, tag or commit "live"`)
	c.billing.Git("checkout", "-q", "-b", "live")
	first := c.billing.Commit("First")
	const rewrites = 12
	for i := range rewrites {
		c.run(t)
		c.billing.Write(sender("Billing", fmt.Sprint("issued-", i)))
		c.billing.Git("commit", "-q", "-a", "--amend", "-m", "Again")
	}
	last := c.run(t)
	last.want(t, "billing/issued-11", source.Current, "")
	if _, err := last.view.Parts[1].Checkout.Revision(t.Context(), first); err == nil || len(c.cached(t, "*.pack")) >= rewrites {
		t.Errorf("dropped commits pile up: %v", c.cached(t, "*.pack"))
	}

	c.billing.Git("checkout", "-q", "main")
	c.billing.Git("branch", "-D", "live")
	c.billing.Git("branch", "live/next")
	c.run(t).want(t, "billing/issued-11", source.Stale, "no branch")
	c.billing.Git("tag", "-a", "-m", "Live", "live")
	c.run(t).want(t, "billing/issued", source.Current, "")
}

func TestTheDefaultBranchIsTheRemotes(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.run(t)
	c.billing.Git("checkout", "-q", "-b", "trunk")
	c.billing.Write(sender("Billing", "Paid"))
	c.billing.Commit("Pay")
	c.run(t).want(t, "billing/paid", source.Current, "")
	c.billing.Git("checkout", "-q", "--detach")
	c.run(t).want(t, "billing/paid", source.Current, "")
	c.billing.Git("symbolic-ref", "HEAD", "refs/heads/unborn")
	c.run(t).want(t, "billing/issued", source.Current, "")
}

func TestDamageMendsItself(t *testing.T) {
	t.Parallel()
	first := func(t *testing.T, c company, pattern string) string { return c.cached(t, pattern)[0] }
	for name, damage := range map[string]func(*testing.T, company){
		"pack":    func(t *testing.T, c company) { overwrite(t, first(t, c, "*.pack"), "PACK") },
		"objects": func(t *testing.T, c company) { must(t, os.RemoveAll(first(t, c, "objects"))) },
		"HEAD":    func(t *testing.T, c company) { must(t, os.Remove(first(t, c, "HEAD"))) },
		"config":  func(t *testing.T, c company) { overwrite(t, first(t, c, "config"), "[[[") },
		"ref":     func(t *testing.T, c company) { overwrite(t, first(t, c, "main"), "nonsense") },
		"record":  func(t *testing.T, c company) { overwrite(t, first(t, c, "*.json"), "{") },
		"mirror":  func(t *testing.T, c company) { overwrite(t, filepath.Dir(first(t, c, ".git")), "") },
		"killed": func(t *testing.T, c company) {
			overwrite(t, first(t, c, "main")+".lock", "")
			overwrite(t, filepath.Join(first(t, c, "pack"), "tmp_pack_1"), "half")
			must(t, os.Mkdir(filepath.Dir(first(t, c, ".git"))+".draft-1", 0o700))
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c := newCompany(t, "")
			// A checkout around the cache must never be taken for the mirror.
			around := gittest.New(t, "")
			c.options.Cache = around.Path("cache")
			c.run(t)
			damage(t, c)
			c.run(t).want(t, "billing/issued", source.Current, "")
			c.billing.Write(sender("Billing", "Paid"))
			c.billing.Commit("Pay")
			c.run(t).want(t, "billing/paid", source.Current, "")
			if litter := append(c.cached(t, "*draft*"), c.cached(t, "tmp_*")...); len(litter) > 0 || len(c.cached(t, "*.lock")) != 1 {
				t.Errorf("litter: %v %v", litter, c.cached(t, "*.lock"))
			}
			if log := around.Git("log", "--all", "--oneline"); strings.Contains(log, "\n") {
				t.Errorf("the checkout was written to: %s", log)
			}
		})
	}
}

func TestDamageThatLeavesNoTraceIsFoundByReading(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "poll: 1h")
	c.options.Follow = true
	set, files := open(t, c.root.Dir, c.options)
	<-set.Changed()
	must(t, os.RemoveAll(c.options.Cache))
	if lost := read(t, set.View(files)); len(lost.Findings) != 1 || !strings.Contains(lost.Findings[0].Message, "damaged") {
		t.Errorf("findings: %v", lost.Findings)
	}
	<-set.Changed()
	read(t, set.View(files)).want(t, "billing/issued", source.Current, "")
}

func TestManyShareACache(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	var runs sync.WaitGroup
	outcomes := make([]outcome, 4)
	for i := range outcomes {
		runs.Go(func() { outcomes[i] = c.run(t) })
	}
	runs.Wait()
	for _, o := range outcomes {
		o.want(t, "billing/issued", source.Current, "")
	}
}

func TestUnusedMirrorsGo(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.run(t)
	long := time.Now().AddDate(0, -2, 0)
	for _, name := range c.cached(t, "billing-*") {
		must(t, os.Chtimes(name, long, long))
	}
	c.server.Add(t, "depot", sender("Depot", "Scanned"))
	c.root.Write(listing(c.server.URL("depot")))
	c.run(t).want(t, "depot/scanned", source.Current, "")
	if left := c.cached(t, "billing*"); len(left) > 0 {
		t.Errorf("left: %v", left)
	}
}

func TestACacheThatCannotBeWritten(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.run(t)
	// Permissions would not hold for a test that runs as the superuser.
	lock := c.cached(t, "*.lock")[0]
	must(t, os.Remove(lock))
	must(t, os.Symlink("nowhere/lock", lock))
	c.run(t).want(t, "billing/issued", source.Stale, "the cache folder "+c.options.Cache+" cannot be written to")
	c.options.Cache = c.root.Path("eventbook.yaml/cache")
	c.run(t).want(t, "", source.Missing, "--cache")
}

func TestCredentialsAreKeptNowhere(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "")
	c.root.Write(contract("asyncapi.yaml", "Root", "send", "Leak", "{type: string, description: x, examples: [{$ref: 'eventbook.yaml#/sources'}], allOf: [$ref: eventbook.yaml]}"))
	o := c.run(t)
	if o.Files.Used("eventbook.yaml") {
		t.Error("a reference has the configuration served")
	}
	seen := fmt.Sprint(o.Config.Sources, o.Findings, o.view.Parts[1].State)
	for _, name := range c.cached(t, "*") {
		content, _ := os.ReadFile(name)
		seen += name + string(content)
	}
	for _, userInfo := range []string{"portal:wrong-" + gittest.Password, gittest.Password, "portal:a/" + gittest.Password, "portal:%zz" + gittest.Password} {
		c.root.Write(listing("{name: billing, url: 'http://" + userInfo + "@" + c.server.Host() + "/other.git'}"))
		o := c.run(t)
		if seen += fmt.Sprint(o.Findings, o.view.Parts[1].State); o.view.Parts[1].Health() != source.Missing {
			t.Errorf("%s was let in", userInfo)
		}
	}
	if i := strings.Index(seen, gittest.Password); i >= 0 {
		t.Errorf("leaked: %s", seen[max(0, i-200):i])
	}
}

func TestRefreshesAreCoalesced(t *testing.T) {
	t.Parallel()
	c := newCompany(t, "poll: forever")
	c.options.Follow = true
	set, files := open(t, c.root.Dir, c.options)
	<-set.Changed()
	perFetch := c.server.Requests.Load()
	c.billing.Write(sender("Billing", "Paid"))
	c.billing.Commit("Pay")
	for range 100 {
		set.Refresh("git@git.example.com:larkspur/Billing.git")
	}
	<-set.Changed()
	read(t, set.View(files)).want(t, "billing/paid", source.Current, "")
	if n := c.server.Requests.Load(); n > 3*perFetch {
		t.Errorf("%d requests, and a fetch takes %d", n, perFetch)
	}
}
