package load

import (
	"maps"
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/memo"
)

// snapshotFiles implements catalog.Files.
type snapshotFiles struct {
	contents
	tree tree.Tree
	used map[string]bool
	// cached holds the files as they were parsed.
	cached map[string]*cachedFile
	// servedPaths keeps the result of usedPaths.
	servedPaths *memo.Value[[]string]
}

func (f snapshotFiles) Exists(path string) bool {
	_, _, exists := tree.Resolve(f.tree, path)
	return exists || len(tree.Below(f.tree, path)) > 0
}

// isAttachment reports whether a manual's link is enough to have a file served.
// A link to anything else, such as code or settings, must not publish it.
func isAttachment(name string) bool {
	return driver.HasExtension(name, ".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg", ".pdf")
}

// usedFiles works out which files the catalog uses.
func (l *loader) usedFiles(snapshot *catalog.Snapshot) snapshotFiles {
	for file := range snapshot.Pages {
		// Pages also holds addresses that are no files.
		if format.Candidate(file) {
			l.used[file] = true
		}
	}
	used := maps.Clone(l.used)
	for _, text := range manualsAndDescriptions(snapshot) {
		for _, link := range text.Links {
			if resolved, _, exists := tree.Resolve(l.tree, link.File); exists && isAttachment(link.File) && isAttachment(resolved) && !l.config.Exclude.Match(resolved) {
				used[link.File] = true
			}
		}
	}
	if len(l.config.Exclude) > 0 {
		maps.DeleteFunc(used, func(file string, _ bool) bool { return l.config.Exclude.Match(file) })
	}
	return snapshotFiles{
		contents: contentsOf(l.result, l.config.Exclude), tree: l.tree, used: used, cached: l.result.files,
		servedPaths: new(memo.Value[[]string]),
	}
}

// manualsAndDescriptions returns the snapshot's manuals, and those of its descriptions that have images.
func manualsAndDescriptions(snapshot *catalog.Snapshot) []*catalog.Manual {
	all := snapshot.Manuals()
	described := func(at catalog.Position, description string) {
		if strings.Contains(description, "![") || strings.Contains(description, "<img") {
			all = append(all, manual.New(at, description))
		}
	}
	for _, service := range snapshot.Services {
		described(service.At, service.Description)
	}
	for _, event := range snapshot.Events {
		for _, version := range event.Versions {
			described(version.Message.At, version.Message.Description)
			for _, carriage := range version.Channels {
				described(carriage.Route.At, carriage.Route.Description)
			}
		}
	}
	return all
}

// digest covers the content of every file that counts, and which files there are to link to.
func (l *loader) digest(snapshot *catalog.Snapshot) catalog.Digest {
	var texts []string
	for _, name := range slices.Sorted(maps.Keys(l.result.files)) {
		found := l.result.files[name]
		// Checking an earlier reading may have opened a file that no longer counts.
		_, considered := slices.BinarySearch(l.result.considered, name)
		counts := considered && (l.included(name) || manual.IsMarkdown(name)) && (found.role != unrelated || found.whyUnread != "")
		if counts || l.used[name] || strings.HasPrefix(path.Base(name), "eventbook.") {
			texts = append(texts, name, string(found.id[:]))
		}
	}
	for _, text := range snapshot.Manuals() {
		for _, link := range text.Links {
			if snapshot.Files.Exists(link.File) {
				texts = append(texts, link.File)
			}
		}
	}
	for _, source := range slices.Sorted(maps.Keys(l.result.owners)) {
		texts = append(texts, string(l.result.owners[source].id[:]))
	}
	if joined, ok := l.tree.(*tree.Joined); ok {
		for _, finding := range joined.Findings {
			texts = append(texts, finding.Message)
		}
	}
	return catalog.DigestOf(texts...)
}
