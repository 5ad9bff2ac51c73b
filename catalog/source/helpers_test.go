package source_test

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"eventbook/catalog"
	"eventbook/catalog/load"
	"eventbook/catalog/source"
	"eventbook/catalog/source/git/gittest"
	"eventbook/catalog/source/tree"
)

// contract returns an archive with one AsyncAPI document, whose service sends or receives an event.
func contract(file, service, action, event, payload string) string {
	return fmt.Sprintf(`-- %s --
asyncapi: 3.0.0
info: {title: %s, version: 1.0.0}
channels:
  main: {address: %[4]s, messages: {%[4]s: {payload: %[5]s}}}
operations:
  main: {action: %[3]s, channel: {$ref: '#/channels/main'}}
`, file, service, action, event, payload)
}

func sender(service, event string) string {
	return contract("asyncapi.yaml", service, "send", event, "{type: object}")
}

func listing(entries ...string) string {
	return "-- eventbook.yaml --\nsources:\n  - " + strings.Join(entries, "\n  - ") + "\n"
}

// outcome is what one run, as of a command, makes of a root.
type outcome struct {
	*catalog.Snapshot
	view *source.View
}

func open(t testing.TB, dir string, options source.Options) (*source.Set, tree.Tree) {
	t.Helper()
	folder, err := tree.OpenFolder(t.Context(), dir)
	if err != nil {
		t.Fatal(err)
	}
	set := source.New(t.Context(), folder, options)
	t.Cleanup(set.Close)
	files, err := set.Scan(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	set.Configure(files)
	return set, files
}

func read(t testing.TB, view *source.View) outcome {
	t.Helper()
	loaded, err := load.Load(t.Context(), view.Tree(), load.Options{}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return outcome{loaded.Snapshot, view}
}

func run(t testing.TB, dir string, options source.Options) outcome {
	t.Helper()
	set, files := open(t, dir, options)
	if err := set.WaitForFirstAttempts(t.Context()); err != nil {
		t.Fatal(err)
	}
	return read(t, set.View(files))
}

func (o outcome) ids() string {
	var ids []string
	for _, event := range o.Events {
		ids = append(ids, event.ID)
	}
	return strings.Join(ids, " ")
}

// want checks the events, and the health of the first source with a part of its error.
func (o outcome) want(t *testing.T, ids string, health source.Health, reason string) {
	t.Helper()
	if part := o.view.Parts[1]; o.ids() != ids || part.Health() != health || !strings.Contains(part.Error, reason) {
		t.Fatalf("got %q, %s (%s); want %q, %s (%s)", o.ids(), part.Health(), part.Error, ids, health, reason)
	}
}

// company is a root that lists one remote, billing.
type company struct {
	server        *gittest.Server
	root, billing *gittest.Repository
	options       source.Options
}

func newCompany(t *testing.T, keys string) company {
	t.Helper()
	server := gittest.Serve(t.TempDir(), t.Cleanup)
	return company{
		server: server, billing: server.Add(t, "billing", sender("Billing", "Issued")),
		root:    gittest.Folder(t, listing("{url: '"+server.URL("billing")+"', "+keys+"}")),
		options: source.Options{Cache: t.TempDir()},
	}
}

func (c company) run(t *testing.T) outcome {
	t.Helper()
	return run(t, c.root.Dir, c.options)
}

// cached lists the cache's files and folders whose names match a pattern.
func (c company) cached(t *testing.T, pattern string) (names []string) {
	t.Helper()
	must(t, filepath.WalkDir(c.options.Cache, func(name string, _ fs.DirEntry, err error) error {
		if matches, _ := filepath.Match(pattern, filepath.Base(name)); matches {
			names = append(names, name)
		}
		return err
	}))
	return names
}

func overwrite(t *testing.T, name, content string) {
	t.Helper()
	must(t, os.RemoveAll(name))
	must(t, os.WriteFile(name, []byte(content), 0o600))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
