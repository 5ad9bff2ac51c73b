package protobuf

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
)

// load finds all that a source imports, directly or not.
func (l *linker) load(s *source) {
	if _, loaded := l.imports[s]; loaded {
		return
	}
	found := make([]*source, len(s.imports))
	l.imports[s], l.sources = found, append(l.sources, s)
	for i, imported := range s.imports {
		if found[i] = l.find(s, imported.path); found[i] != nil {
			l.load(found[i])
		}
	}
}

// find looks for an import under any root, nearest first. A copy of one of
// Google's common types wins over the built-in one, since it has comments.
func (l *linker) find(from *source, name string) *source {
	name = path.Clean(strings.ReplaceAll(name, `\`, "/"))
	if from.path == "" || strings.HasPrefix(name, wellKnownFolder) && builtins()[name] != nil {
		return builtin(name)
	}
	// Most roots lie above the importer, and trying those spares a search among
	// what may be thousands of files of one name.
	for root := path.Dir(from.path); ; root = path.Dir(root) {
		if file := path.Join(root, name); catalog.SourceOf(file) == catalog.SourceOf(from.path) {
			if s := l.open(from, file); s != nil {
				return s
			}
		}
		if root == path.Dir(root) {
			break
		}
	}
	candidates := l.files.Find(document.Symbol{Kind: document.BaseName, Name: strings.ToLower(path.Base(name))})
	candidates = slices.DeleteFunc(slices.Clone(candidates), func(file string) bool {
		source, file := catalog.SplitSource(file)
		if source != catalog.SourceOf(from.path) {
			return !hasPathSuffix(file, name)
		}
		// The import's path is the longer one when the catalog's folder lies below the root.
		return !hasPathSuffix(file, name) && (!hasPathSuffix(name, file) || builtins()[name] != nil)
	})
	for file := range document.NearestFirst(from.path, candidates) {
		if s := l.open(from, file); s != nil {
			return s
		}
	}
	return builtin(name)
}

func hasPathSuffix(whole, end string) bool {
	return strings.HasSuffix("/"+strings.ToLower(whole), "/"+strings.ToLower(end))
}

func (l *linker) open(from *source, name string) *source {
	if name == from.path || strings.HasPrefix(name, "../") || document.SyntaxOf(name) != document.Text {
		return nil
	}
	file := l.files.Open(name)
	switch {
	case file == nil:
		return nil
	case file.Root == nil:
		return &source{path: name, findings: file.Findings, broken: true}
	}
	return sourceOf(file.Root)
}

// visibleFrom returns the sources whose types a source may use: itself, its
// imports, and what those import publicly.
func (l *linker) visibleFrom(s *source) []*source {
	if visible, known := l.visible[s]; known {
		return visible
	}
	visible, seen := []*source{s}, map[*source]bool{s: true, nil: true}
	for i := 0; i < len(visible); i++ {
		for j, imported := range l.imports[visible[i]] {
			if !seen[imported] && (i == 0 || visible[i].imports[j].public) {
				visible, seen[imported] = append(visible, imported), true
			}
		}
	}
	l.visible[s] = visible
	return visible
}
