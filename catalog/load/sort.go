package load

import (
	"context"

	"eventbook/catalog/format"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/load/internal/join"
	"eventbook/catalog/support/parallel"
)

// paths returns the files that the load considers, sorted.
func (l *loader) paths() []string {
	if l.options.Only == nil {
		return l.tree.Paths()
	}
	return l.options.Only
}

// classifyFiles sorts the tree's files by role.
func (l *loader) classifyFiles(ctx context.Context) error {
	var names []string
	for _, name := range l.paths() {
		if !format.Candidate(name) || l.config.Exclude.Match(name) {
			continue
		}
		l.result.considered = append(l.result.considered, name)
		// The listing of an earlier commit also has the files that came later.
		if isExample(name) && l.exists(name) {
			l.exampleFiles = append(l.exampleFiles, name)
		}
		if manual.IsMarkdown(name) || l.included(name) {
			names = append(names, name)
		}
	}
	progress := l.options.Progress
	progress.Done.Store(0)
	progress.Total.Store(int64(len(names)))
	roles, err := parallel.Map(ctx, names, func(name string) role {
		defer progress.Done.Add(1)
		return l.role(name)
	})
	for i, name := range names {
		switch {
		case roles[i] == contractRole:
			if l.included(name) {
				l.contractFiles = append(l.contractFiles, name)
			}
		case roles[i] == schemaRole:
			l.schemaFiles = append(l.schemaFiles, name)
			if l.rivalOf(name) != nil {
				l.contractFiles = append(l.contractFiles, name)
			}
		case roles[i] == broken:
			l.findings.Add(l.Open(name).Findings...)
			l.used[name] = true
		case l.isEmptiedContract(name):
			l.findings.Add(l.options.emptied[name])
			l.used[name] = true
		case manual.IsMarkdown(name) && roles[i] != absent:
			standsAlone := l.included(name) && l.options.Only == nil
			l.markdownFiles = append(l.markdownFiles, join.MarkdownFile{Path: name, HasOwnFrontMatter: roles[i] == markedMarkdown, Included: standsAlone})
		}
	}
	return err
}
