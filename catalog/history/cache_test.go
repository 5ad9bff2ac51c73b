package history_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/history"
	"eventbook/catalog/load"
	"eventbook/catalog/source/git/gittest"
)

// restart reads a history as a server does, and reports whether the cache had anything.
func restart(t *testing.T, dir string, cache history.Cache, options load.Options) (archive *history.Archive, cached bool) {
	t.Helper()
	h := open(t, dir, options)
	earlier := cache.Read(h)
	archive = readAll(t, h, earlier)
	_ = cache.Write(h, archive, earlier)
	for _, entry := range archive.Entries {
		_, err := h.Load(t.Context(), entry)
		must(t, err)
	}
	return archive, earlier != nil
}

func cachedFile(t *testing.T, cache history.Cache) (name string, content []byte) {
	t.Helper()
	names, _ := filepath.Glob(filepath.Join(cache.Dir, "*"))
	if len(names) != 1 {
		t.Fatalf("the cache holds %q, want one file", names)
	}
	content, err := os.ReadFile(names[0])
	must(t, err)
	return names[0], content
}

func wantColdRead(t *testing.T, when string, archive *history.Archive, dir string, options load.Options) {
	t.Helper()
	cold := readAll(t, open(t, dir, options), nil)
	if len(archive.Entries) != len(cold.Entries) {
		t.Fatalf("%s: %q, want %q", when, summarize(archive.Entries), summarize(cold.Entries))
	}
	for i, entry := range archive.Entries {
		// Which files show a state is only a hint.
		got, want := *entry, *cold.Entries[i]
		got.Origin.Files, want.Origin.Files = nil, nil
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: an entry is\n%+v, want\n%+v", when, got, want)
		}
	}
}

func TestCachedHistoryEqualsAColdRead(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked "+fields("ship", "berth")))
	commit(repo, "Rename", service("port.yaml", "Port", "2.0.0", "Moored "+fields("ship", "berth", "tide")))
	cache := history.Cache{Dir: filepath.Join(t.TempDir(), "history")}
	equalsCold := func(when string, wantCached bool) {
		t.Helper()
		archive, cached := restart(t, repo.Dir, cache, load.Options{})
		if cached != wantCached {
			t.Errorf("%s: the cache was used: %t", when, cached)
		}
		wantColdRead(t, when, archive, repo.Dir, load.Options{})
	}
	equalsCold("first start", false)
	equalsCold("restart", true)
	commit(repo, "Drop the berth", service("port.yaml", "Port", "3.0.0", "Moored "+fields("ship", "tide")))
	equalsCold("new commit", true)
	repo.Git("reset", "-q", "--hard", "HEAD~2")
	commit(repo, "Rewrite", service("port.yaml", "Port", "1.1.0", "Docked "+fields("ship")))
	equalsCold("force-push", true)

	name, content := cachedFile(t, cache)
	must(t, os.WriteFile(name, []byte(strings.Replace(string(content), "Docked", "Ducked", 1)), 0o600))
	equalsCold("changed byte", false)
	must(t, os.WriteFile(name, content[:len(content)/2], 0o600))
	equalsCold("cut file", false)
	must(t, os.RemoveAll(cache.Dir))
	equalsCold("deleted folder", false)
	must(t, os.Chmod(cache.Dir, 0o500))
	commit(repo, "Tide", service("port.yaml", "Port", "1.2.0", "Docked "+fields("ship", "tide")))
	equalsCold("read-only folder", true)
	must(t, os.Chmod(cache.Dir, 0o700))
	must(t, os.RemoveAll(cache.Dir))
	must(t, os.WriteFile(cache.Dir, nil, 0o600))
	equalsCold("unusable folder", false)
}

func TestCacheHoldsWhileACloneLacksTheSameFiles(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked "+fields("ship")))
	commit(repo, "Berth", service("port.yaml", "Port", "1.1.0", "Docked "+fields("ship", "berth")))
	commit(repo, "Tide", service("port.yaml", "Port", "1.2.0", "Docked "+fields("ship", "berth", "tide")))
	blob := strings.TrimSpace(repo.Git("rev-parse", "HEAD~1:port.yaml"))
	object, aside := repo.Path(".git/objects/"+blob[:2]+"/"+blob[2:]), filepath.Join(t.TempDir(), "object")
	cache := history.Cache{Dir: t.TempDir()}
	equalsCold := func(when string, wantCached, wantVersion bool) {
		t.Helper()
		archive, cached := restart(t, repo.Dir, cache, load.Options{})
		if hasVersion := archive.Changelog("port/docked").Version("1.1.0") != nil; cached != wantCached || hasVersion != wantVersion {
			t.Errorf("%s: the cache was used: %t, and gives %q", when, cached, summarize(archive.Entries))
		}
		wantColdRead(t, when, archive, repo.Dir, load.Options{})
	}
	must(t, os.Rename(object, aside))
	equalsCold("first start", false, false)
	equalsCold("restart", true, false)
	commit(repo, "Pilot", service("port.yaml", "Port", "1.3.0", "Docked "+fields("ship", "berth", "tide", "pilot")))
	equalsCold("new commit", true, false)
	must(t, os.Rename(aside, object))
	equalsCold("the file has been fetched", false, true)
	equalsCold("restart of the whole clone", true, true)
}

func TestCacheForgetsWhatIsExcluded(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked {}")+service("fraud.yaml", "Fraud", "1.0.0", "Suspected {}"))
	cache := history.Cache{Dir: t.TempDir()}
	restart(t, repo.Dir, cache, load.Options{})
	archive, _ := restart(t, repo.Dir, cache, load.Options{Exclude: catalog.Patterns{"fraud.yaml"}})
	if len(archive.Entries) != 1 {
		t.Errorf("the history is %q", summarize(archive.Entries))
	}
	if _, content := cachedFile(t, cache); strings.Contains(string(content), "Suspected") {
		t.Error("the cache still holds an excluded event")
	}
}

func TestReplicasWithOtherSettingsShareACache(t *testing.T) {
	repo := gittest.New(t, service("port.yaml", "Port", "1.0.0", "Docked {}")+service("crew.yaml", "Crew", "1.0.0", "Hired {}"))
	commit(repo, "Raise", service("crew.yaml", "Crew", "1.1.0", "Hired "+fields("rank")))
	cache := history.Cache{Dir: t.TempDir()}
	for _, excluded := range []string{"none.yaml", "none.yaml", "port.yaml", "crew.yaml"} {
		t.Run(excluded, func(t *testing.T) {
			t.Parallel()
			options := load.Options{Exclude: catalog.Patterns{excluded}}
			for range 3 {
				archive, _ := restart(t, repo.Dir, cache, options)
				wantColdRead(t, "shared", archive, repo.Dir, options)
			}
		})
	}
}

func TestCacheHoldsNoSecret(t *testing.T) {
	document := func(host, password string) string {
		return fmt.Sprintf(`-- port.yaml --
asyncapi: 2.6.0
info: {title: Port, version: 1.0.0}
servers: {main: {url: 'amqp://port:%[2]s@%[1]s', protocol: amqp}}
channels:
  ships:
    bindings: {kafka: {topic: %[1]s, password: %[2]s}}
    subscribe: {message: {name: Docked}}
`, host, password)
	}
	repo := gittest.New(t, document("north", "Zq7w"))
	commit(repo, "Move", document("south", "Zq8w"))
	cache := history.Cache{Dir: t.TempDir()}
	restart(t, repo.Dir, cache, load.Options{})
	if _, content := cachedFile(t, cache); !bytes.Contains(content, []byte("south")) || bytes.Contains(content, []byte("Zq7w")) || bytes.Contains(content, []byte("Zq8w")) {
		t.Errorf("the cache must hold the move, and no password:\n%q", content)
	}
}
