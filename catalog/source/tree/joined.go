package tree

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
)

// Joined is one Tree of a root and its sources, each below its catalog.Mount.
type Joined struct {
	Settings
	// parts holds the tree of each source, and under "" that of the root.
	parts map[string]Tree
	paths []string
}

// Settings is what a load of joined trees takes from a configuration that is
// trusted, which the root's own need not be: it may be anybody's branch.
type Settings struct {
	// Refs are the mappings that lead into sources or, with AllRefs, all of the root's.
	Refs    []catalog.RefMapping
	AllRefs bool
	// Moved maps each folder of the root that is a source to that source's name.
	Moved map[string]string
	// Findings are about the sources that cannot be had.
	Findings catalog.Findings
}

// Join returns the trees as one. Those of sources must be Mounted.
func Join(parts map[string]Tree, settings Settings) *Joined {
	j := &Joined{Settings: settings, parts: parts}
	for _, source := range slices.Sorted(maps.Keys(parts)) {
		j.paths = append(j.paths, parts[source].Paths()...)
		if source == "" {
			j.paths = slices.DeleteFunc(j.paths, func(name string) bool { return catalog.SourceOf(name) != "" || j.moved(name) })
			j.paths = slices.AppendSeq(j.paths, maps.Keys(settings.Moved))
		}
	}
	slices.Sort(j.paths)
	return j
}

func (j *Joined) moved(name string) bool {
	for folder := range j.Moved {
		if rest, found := strings.CutPrefix(name, folder); found && (rest == "" || rest[0] == '/') {
			return true
		}
	}
	return false
}

// WithParts returns the same listing and settings over other trees. Those must list what the present ones do.
func (j *Joined) WithParts(parts map[string]Tree) *Joined {
	return &Joined{Settings: j.Settings, parts: parts, paths: j.paths}
}

// Sources lists the names of the sources that have a tree, sorted.
func (j *Joined) Sources() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(j.parts)), func(name string) bool { return name == "" })
}

// Paths implements Tree.
func (j *Joined) Paths() []string { return j.paths }

// Stat implements Tree.
func (j *Joined) Stat(name string) (Info, error) {
	if source, moved := j.Moved[name]; moved {
		return Info{Mount: catalog.SourceFolder(source)}, nil
	}
	if part := j.parts[catalog.SourceOf(name)]; part != nil {
		return part.Stat(name)
	}
	return Info{}, fs.ErrNotExist
}

// Read implements Tree.
func (j *Joined) Read(name string) ([]byte, ID, error) {
	if part := j.parts[catalog.SourceOf(name)]; part != nil {
		return part.Read(name)
	}
	return nil, ID{}, fs.ErrNotExist
}

// EnclosingRepository returns the repository around a source of a tree, or nil if the source is all of it.
func EnclosingRepository(t Tree, source string) Nested {
	if joined, ok := t.(*Joined); ok {
		t = joined.parts[source]
	}
	if m, ok := t.(*mounted); ok {
		t = m.inner
	}
	if nested, ok := t.(Nested); ok && nested.Prefix() != "" {
		return nested
	}
	return nil
}

type mounted struct {
	inner  Tree
	prefix string
	paths  []string
}

// Mounted returns a tree with its paths below a source's folder, and without
// the files below hidden, unless that is "".
func Mounted(source string, t Tree, hidden string) Tree {
	if source == "" {
		return t
	}
	m := &mounted{inner: t, prefix: catalog.SourceFolder(source) + "/"}
	for _, name := range t.Paths() {
		if hidden == "" || !strings.HasPrefix(name, hidden+"/") {
			m.paths = append(m.paths, m.prefix+name)
		}
	}
	return m
}

func (m *mounted) Paths() []string { return m.paths }

func (m *mounted) Stat(name string) (Info, error) {
	return m.inner.Stat(strings.TrimPrefix(name, m.prefix))
}

func (m *mounted) Read(name string) ([]byte, ID, error) {
	return m.inner.Read(strings.TrimPrefix(name, m.prefix))
}
