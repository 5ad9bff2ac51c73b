package load

import (
	"context"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/source/tree"
)

// Draft loads a text as if it were saved in the catalog under a name, and returns a
// snapshot of what that one file defines. It costs nothing for the rest of the catalog.
//
// The text comes from a visitor, so its references reach only the files that the
// portal would serve to that visitor anyway.
func (r *Result) Draft(ctx context.Context, name string, content []byte) (*catalog.Snapshot, error) {
	served := r.Snapshot.Files.(snapshotFiles)
	files := &draftTree{served: served, paths: served.servedPaths.Get(served.usedPaths), name: name, content: content}
	if i, listed := slices.BinarySearch(files.paths, name); !listed {
		files.paths = slices.Concat(files.paths[:i], []string{name}, files.paths[i:])
	}

	// The draft counts whatever its name, and a schema by itself is meant as an event.
	config := *r.Snapshot.Config
	config.Include, config.Exclude, config.TypeSchemas = nil, nil, nil
	config.EventSchemas = catalog.Patterns{name}
	files.config, files.owners = &config, r.owners
	only := []string{name}
	if served.used[name] {
		only = withCompanions(files, name)
	}
	loaded, err := Load(ctx, files, Options{Only: only, parse: []string{name}}, r)
	if err != nil {
		return nil, err
	}
	snapshot := loaded.Snapshot
	if fault, broken := loaded.syntaxErrors[name]; broken {
		snapshot.Findings = append(snapshot.Findings, fault).Sorted()
	}
	return snapshot, nil
}

func (l *loader) useSettingsOf(draft *draftTree) {
	l.config, l.mappings = draft.config, draft.config.Refs
	maps.Copy(l.result.owners, draft.owners)
}

// withCompanions lists a file with the manuals beside it, and the examples below its folder.
func withCompanions(files tree.Tree, name string) []string {
	folder := path.Dir(name)
	return slices.DeleteFunc(slices.Clone(tree.Below(files, folder)), func(other string) bool {
		isManual := manual.IsMarkdown(other) && path.Dir(other) == folder
		return other != name && !isManual && !strings.HasPrefix(other, path.Join(folder, "examples")+"/")
	})
}

// usedPaths lists the files that are served whole, sorted.
func (f snapshotFiles) usedPaths() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(f.used)), func(name string) bool { return !f.Used(name) })
}

// draftTree holds a draft and the files that a catalog serves.
type draftTree struct {
	served  snapshotFiles
	paths   []string
	name    string
	content []byte
	// config and owners stand in for eventbook.yaml and CODEOWNERS, which are not served.
	config *catalog.Config
	owners map[string]*codeownersFile
}

func (t *draftTree) Paths() []string { return t.paths }

// Stat gives the id under which the catalog has parsed a file, so that it is not read again.
func (t *draftTree) Stat(name string) (tree.Info, error) {
	if file := t.served.cached[name]; name != t.name && file != nil && file.parsed != nil {
		return tree.Info{ID: file.id}, nil
	}
	return tree.Info{}, nil
}

func (t *draftTree) Read(name string) ([]byte, tree.ID, error) {
	if name == t.name {
		return t.content, tree.IDOf(t.content), nil
	}
	resolved, _, exists := tree.Resolve(t.served.tree, name)
	if !exists || !tree.Has(t, name) {
		return nil, tree.ID{}, fs.ErrNotExist
	}
	return t.served.tree.Read(resolved)
}
