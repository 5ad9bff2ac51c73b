package load

import (
	"path"
	"slices"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/format/config"
	"eventbook/catalog/source/tree"
)

// Withheld returns an error for the root, and for each source, of which nothing
// was read because it is not known what its configuration excludes. The root's
// exclusions reach into sources, so with the root all is withheld.
func (r *Result) Withheld() catalog.Findings { return r.withheld }

// withholdOnFilterFaults fails closed: a configuration whose filters cannot be read excludes everything.
func (l *loader) withholdOnFilterFaults() {
	sources := []string{""}
	if joined, ok := l.tree.(*tree.Joined); ok {
		sources = append(sources, joined.Sources()...)
	}
	for _, source := range sources {
		file, fault := l.filterFault(source)
		if file != "" {
			l.result.configFiles = append(l.result.configFiles, file)
		}
		if fault == nil {
			continue
		}
		l.result.filterFaults[file] = *fault
		if standIn := l.options.StandInFilters; standIn != nil {
			l.config.Include, l.config.Exclude = standIn.Include, slices.Concat(l.config.Exclude, standIn.Exclude)
			continue
		}
		withheld := withheldFinding(source, *fault)
		l.findings.Add(withheld)
		l.result.withheld.Add(withheld)
		l.config.Exclude = append(l.config.Exclude, catalog.SourceFolder(source))
	}
}

// filterFault returns the path of a source's configuration, or "", and why its filters cannot be read, or nil.
func (l *loader) filterFault(source string) (string, *catalog.Finding) {
	for _, name := range catalog.ConfigFiles() {
		name = path.Join(catalog.SourceFolder(source), name)
		if file := l.Open(name); file != nil {
			if fault, emptied := l.options.emptied[file.Path]; emptied && file.Root == nil {
				return file.Path, &fault
			}
			return file.Path, config.FilterFault(l.fileCache, file)
		}
		if !tree.Has(l.tree, name) {
			continue
		}
		if info, err := l.tree.Stat(name); err == nil && info.Link != "" {
			return name, new(catalog.Errorf(catalog.RuleSyntax, catalog.Position{File: name, Line: 1}, "The file is a link to nothing that may be read."))
		}
	}
	return "", nil
}

func withheldFinding(source string, fault catalog.Finding) catalog.Finding {
	what := "this catalog"
	if source != "" {
		what = "the source " + source
	}
	finding := catalog.Errorf(catalog.RuleSyntax, fault.Position,
		"Nothing of %s is read, because it is not certain what its configuration excludes. %s", what, fault.Message)
	return finding.WithFix("Mend the configuration.")
}

// filterLinesOf returns config.FilterLines for a configuration, and "" for any other file.
func filterLinesOf(name string, content []byte) string {
	if !catalog.IsConfigFile(name) {
		return ""
	}
	text, _ := document.Decode(name, content)
	return config.FilterLines(string(text))
}

// mayRestore reports whether a file's last good content may stand in for it. That
// of a configuration may not if the filters have been edited since, because the
// edit may have been meant to exclude more.
func (r *repairer) mayRestore(name string, good *cachedFile) bool {
	// A load with stand-in filters is of the past, to which today's exclusions are added.
	if _, isConfig := r.result.filterFaults[name]; !isConfig || r.options.StandInFilters != nil {
		return true
	}
	broken := r.result.files[name]
	return broken != nil && catalog.IsConfigFile(name) && (broken.filterLines == "" || broken.filterLines == good.filterLines)
}
