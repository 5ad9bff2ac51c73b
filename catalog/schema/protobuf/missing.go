package protobuf

import (
	"slices"
	"strings"

	"eventbook/catalog"
)

// explainUnresolved names the cause of a type that cannot be found: an import that is
// broken or missing, or else the name itself.
func (l *linker) explainUnresolved(s *source, f *field) catalog.Findings {
	for _, visible := range l.visibleFrom(s) {
		if visible.broken {
			return visible.findings
		}
	}
	if missing, ok := l.likeliestMissingImport(s, f.typeName); ok {
		return catalog.Findings{catalog.Errorf(catalog.RuleReference, missing.at,
			"The import %q leads nowhere: no file's path ends that way, or git ignores it.", missing.path).
			WithFix("Put a copy of the file in the repository, under any folder.")}
	}
	finding := catalog.Errorf(catalog.RuleReference, f.at, "The type %s is defined neither here nor in an imported file.", f.typeName)
	return catalog.Findings{finding.WithFix("Define it, or import the file that does.")}
}

// optionFiles are parts of the paths of files that declare options and no payload types.
var optionFiles = []string{"validate/", "annotations.proto", "options.proto", "gogo.proto", "field_behavior.proto", "scalapb/"}

// likeliestMissingImport returns the missing import whose path has most in common with a type's name.
func (l *linker) likeliestMissingImport(s *source, typeName string) (likeliest importStatement, found bool) {
	words, best := catalog.Words(typeName), -1
	for _, visible := range l.visibleFrom(s) {
		for i, imported := range visible.imports {
			if l.imports[visible][i] != nil || visible != s && !imported.public {
				continue
			}
			score := 0
			for _, word := range words {
				if strings.Contains(strings.ToLower(imported.path), strings.ToLower(word)) {
					score++
				}
			}
			forOptions := slices.ContainsFunc(optionFiles, func(part string) bool { return strings.Contains(imported.path, part) })
			if score > best && (!forOptions || score > 1) {
				likeliest, best = imported, score
			}
		}
	}
	return likeliest, best >= 0
}
