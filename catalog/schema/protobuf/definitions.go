package protobuf

import (
	"cmp"
	"maps"
	"slices"

	"eventbook/catalog/document"
)

// Definition is a message or an enum of a file.
type Definition struct {
	*Schema
	// Standalone reports that comparing the file's other standalone ones would not reach this one.
	Standalone bool
}

// Definitions returns every message and enum of a file, nested ones included, in order.
func Definitions(files document.Files, file *document.File) []Definition {
	if file.Root.Kind() != document.String {
		return nil
	}
	s := sourceOf(file.Root)
	l := newLinker(files, s)
	if s.broken && len(s.definitions) == 0 {
		return []Definition{{Schema: unreadable(file.Root, l.graph, s.findings), Standalone: true}}
	}
	declared := slices.SortedFunc(maps.Values(s.definitions), func(a, b *definition) int {
		return cmp.Or(a.at.Compare(b.at), cmp.Compare(a.fullName, b.fullName))
	})
	var all []Definition
	for _, d := range declared {
		if !d.mapEntry {
			all = append(all, Definition{Schema: l.schema(d, nil)})
		}
	}
	l.markStandalone(all)
	return all
}

// markStandalone marks the definitions that no other uses, and then one of each circle that is left.
func (l *linker) markStandalone(all []Definition) {
	used := map[*definition]bool{}
	for owner := range l.linked {
		for _, f := range owner.fields {
			if target := l.targets[f]; target != owner {
				used[target] = true
			}
		}
	}
	reached := map[*definition]bool{}
	for _, inCircle := range []bool{false, true} {
		for i, d := range all {
			if reached[d.root] || used[d.root] != inCircle {
				continue
			}
			all[i].Standalone = true
			for _, below := range l.reachableThrough(d.root, func(next *definition) bool { return !reached[next] }) {
				reached[below] = true
			}
		}
	}
}
