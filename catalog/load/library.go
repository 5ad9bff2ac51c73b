package load

import (
	"context"
	"path"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/driver"
	"eventbook/catalog/format/manual"
	"eventbook/catalog/load/internal/join"
	"eventbook/catalog/support/parallel"
)

// readManuals reads ahead, on all cores, the Markdown that the join is sure to ask for.
func (l *loader) readManuals(ctx context.Context) error {
	var names []string
	for _, file := range l.markdownFiles {
		if file.HasOwnFrontMatter || file.Included && join.IsGuide(file.Path) || strings.EqualFold(path.Base(file.Path), "manual.md") {
			names = append(names, file.Path)
		}
	}
	readings, err := parallel.Map(ctx, names, l.readMarkdown)
	for i, r := range readings {
		l.result.markdown[names[i]] = r
	}
	return err
}

func (l *loader) readMarkdown(name string) *readResult[*catalog.Markdown] {
	return readOrReuse(l.fileCache, l.previous.markdown[name], name, driver.Settings{}, manual.Read,
		func(markdown *catalog.Markdown, digest catalog.Digest) { markdown.Digest = digest })
}

// MarkdownFiles implements join.Library, as do the methods below.
func (l *loader) MarkdownFiles() []join.MarkdownFile { return l.markdownFiles }

func (l *loader) Markdown(name string) *catalog.Markdown {
	if l.result.markdown[name] == nil {
		l.result.markdown[name] = l.readMarkdown(name)
	}
	return l.result.markdown[name].value
}

func (l *loader) ExampleFiles() []string { return l.exampleFiles }

func (l *loader) Example(name string) (*catalog.Example, catalog.Findings) {
	file := l.Open(name)
	if file == nil {
		return nil, nil
	}
	l.used[file.Path] = true
	if file.Root == nil && len(file.Findings) == 0 {
		return nil, catalog.Findings{catalog.Warningf(catalog.RuleIgnoredKey, catalog.Position{File: name, Line: 1}, "This example is empty, so it is not shown.").
			WithFix("Restore its content, or delete it.")}
	} else if file.Root == nil {
		return nil, file.Findings
	}
	title := strings.TrimSuffix(path.Base(name), path.Ext(name))
	return &catalog.Example{Name: title, Payload: file.Root.JSON(), At: file.Root.Position()}, file.Findings
}
