package config

import (
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
	"eventbook/catalog/support/textutil"
)

// filterKeys are the settings that keep files out of the catalog.
var filterKeys = []string{"include", "exclude"}

// FilterFault returns why it is not certain which files a configuration keeps
// out of the catalog, or nil if it is certain. Mistakes in other settings do not count.
func FilterFault(files document.Files, file *document.File) *catalog.Finding {
	if file == nil {
		return nil
	}
	var faults catalog.Findings
	r := reader{Reader: contract.Reader{Files: files, Findings: &faults}}
	for part := file; part != nil; part = part.Next {
		for _, finding := range part.Findings {
			if repeated := repeatedKey.FindStringSubmatch(finding.Message); repeated == nil || filterMeantBy(repeated[1]) != "" {
				faults.Add(finding)
			}
		}
		if part != file {
			r.reportStrayFilters(part.Root, "it is in a second YAML document")
		}
	}
	r.checkFilters(r.OpenMapping(file.Root, file.Path, "each setting to its value"))
	if len(faults) == 0 {
		return nil
	}
	return &faults[0]
}

// repeatedKey matches the one fault of syntax after which the rest of a file is still read as it was meant.
var repeatedKey = regexp.MustCompile(`^The key "(.*)" already stands`)

func (r reader) checkFilters(settings *document.Node) {
	seen := map[string]bool{}
	for member := range settings.Members() {
		key := textutil.Fold(member.Key)
		switch meant := filterMeantBy(member.Key); {
		case meant == "":
			// A line that is indented too far becomes a part of the setting above it.
			if !strings.HasPrefix(member.Key, "x-") {
				r.reportStrayFilters(member, "it is indented below "+member.Key)
			}
		case meant != key:
			r.invalid(member.Position(), "The key %q is not known. Did you mean %s?", member.Key, meant)
		case seen[key]:
			r.invalid(member.Position(), "The key %s is there twice.", key)
		default:
			seen[key] = true
			r.globs(new(catalog.Patterns))(member)
		}
	}
}

func (r reader) reportStrayFilters(n *document.Node, where string) {
	for member := range n.Members() {
		if slices.Contains(filterKeys, textutil.Fold(member.Key)) {
			r.invalid(member.Position(), "This %s has no effect, since %s.", member.Key, where)
		}
		r.reportStrayFilters(member, where)
	}
	for item := range n.Elements() {
		r.reportStrayFilters(item, where)
	}
}

// filterMeantBy returns the filter that a key is, or is a slip for, or "".
func filterMeantBy(key string) string {
	if strings.HasPrefix(key, "x-") {
		return ""
	}
	key = textutil.Fold(key)
	if slices.Contains(filterKeys, key) {
		return key
	}
	return catalog.NearestName(key, filterKeys)
}

// FilterLines returns the lines of a configuration that set its filters, or
// seem meant to. It needs no parser, so that a broken file can be compared with a good one.
func FilterLines(text string) string {
	var kept strings.Builder
	inFilter := false
	for line := range strings.Lines(text) {
		trimmed := strings.TrimSpace(line)
		if trimmed == "" || trimmed[0] == '#' {
			continue
		}
		if filterMeantBy(firstWord.FindString(trimmed)) != "" || mentionsFilterKey.MatchString(trimmed) {
			inFilter = true
		} else if settingLine.MatchString(line) {
			inFilter = false
		}
		if inFilter {
			kept.WriteString(trimmed + "\n")
		}
	}
	return kept.String()
}

var (
	firstWord         = regexp.MustCompile(`\pL+`)
	mentionsFilterKey = regexp.MustCompile(`(?i)(in|ex)clude["']?\s*:`)
	settingLine       = regexp.MustCompile(`^["']?[\w$-]+["']?\s*:`)
)
