package load

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/config"
	"eventbook/catalog/source/tree"
	"eventbook/catalog/support/redact"
)

// readConfig reads the root's configuration, and adds what each source's says of its own files.
func (l *loader) readConfig() {
	if draft, ok := l.tree.(*draftTree); ok {
		l.useSettingsOf(draft)
		return
	}
	l.config = l.configOf("")
	if len(l.options.Include) > 0 {
		l.config.Include = l.options.Include
	}
	if joined, ok := l.tree.(*tree.Joined); ok {
		own := slices.DeleteFunc(l.config.Refs, func(m catalog.RefMapping) bool { return joined.AllRefs || catalog.SourceOf(m.Folder) != "" })
		l.config.Refs = slices.Concat(joined.Refs, own)
		l.findings.Add(joined.Findings...)
		for _, source := range joined.Sources() {
			mergeSourceConfig(l.config, source, l.configOf(source))
		}
	}
	l.config.Exclude = slices.Concat(l.config.Exclude, l.options.Exclude, l.exportedFolders())
	l.mappings = l.config.Refs
}

// exportedFolders returns the patterns of the folders that hold an export, whose JSON,
// Markdown and Backstage entities would otherwise be read as a second set of contracts.
func (l *loader) exportedFolders() (patterns catalog.Patterns) {
	for _, name := range l.paths() {
		if folder, isManifest := strings.CutSuffix(name, "/"+catalog.ExportManifest); isManifest {
			patterns = append(patterns, catalog.PatternBelow(folder))
		}
	}
	return patterns
}

func (l *loader) configOf(source string) *catalog.Config {
	var file *document.File
	for _, name := range catalog.ConfigFiles() {
		if file == nil {
			file = l.Open(path.Join(catalog.SourceFolder(source), name))
		}
	}
	read, findings := config.Read(l.fileCache, file)
	for _, finding := range findings {
		// The configuration may be a link to a file of another name, which is read as it is.
		finding.Message = redact.Text(finding.Message, redact.Strict)
		l.findings.Add(finding)
	}
	if source != "" && len(read.Sources) > 0 {
		l.findings.Add(catalog.Finding{
			Rule: catalog.RuleIgnoredKey, Severity: catalog.Info, Position: read.Sources[0].At,
			Message: "These sources are not followed here, since only the root's configuration can add any.",
			Fix:     "List them in the root's configuration if their contracts belong in this catalog.",
		})
	}
	return read
}

// mergeSourceConfig adds a source's settings to the root's, each confined to that source's files.
func mergeSourceConfig(root *catalog.Config, source string, own *catalog.Config) {
	root.Include = append(root.Include, own.Include.InSource(source)...)
	root.Exclude = append(root.Exclude, own.Exclude.InSource(source)...)
	root.PublishMeansSend = append(root.PublishMeansSend, own.PublishMeansSend.InSource(source)...)
	root.EventSchemas = append(root.EventSchemas, own.EventSchemas.InSource(source)...)
	root.TypeSchemas = append(root.TypeSchemas, own.TypeSchemas.InSource(source)...)
	// These entries carry the name of their source, to which the join confines them.
	root.Events = append(root.Events, own.Events...)
	root.Defaults = append(root.Defaults, own.Defaults...)
	root.Services = append(root.Services, own.Services...)
	// Of two definitions of a team the first counts, and that is the root's.
	root.Teams = append(root.Teams, own.Teams...)
	var refs []catalog.RefMapping
	for _, m := range own.Refs {
		refs = append(refs, catalog.RefMapping{Prefix: m.Prefix, Folder: path.Join(catalog.SourceFolder(source), m.Folder), Source: source})
	}
	// Of two mappings of one prefix the first counts, and that is the source's own.
	root.Refs = append(refs, root.Refs...)
	if own.EditURL != "" {
		if root.SourceEditURLs == nil {
			root.SourceEditURLs = map[string]string{}
		}
		root.SourceEditURLs[source] = own.EditURL
	}
}

// included reports whether a file that is not excluded may count as a contract.
func (l *loader) included(file string) bool { return l.config.Include.Includes(file) }
