package asyncapi

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/document"
	"eventbook/catalog/document/contract"
)

// capitalised starts a sentence with a phrase, and leaves a key as it is spelled.
func capitalised(what string) string {
	if !strings.Contains(what, " ") {
		return what
	}
	return strings.ToUpper(what[:1]) + what[1:]
}

func (r *reader) reportOtherVersion(member *document.Node, rule keySpec, s *objectSpec) {
	belongs := "AsyncAPI " + rule.since.String() + " and later"
	if r.version >= rule.since {
		belongs = "AsyncAPI 2"
	}
	finding := catalog.Errorf(catalog.RuleStructure, member.Position(),
		"The key %s on %s belongs to %s, but this document is AsyncAPI %s.", member.Key, s.name, belongs, r.version)
	if s.lenient {
		finding.Severity = catalog.Warning
	}
	r.findings.Add(finding.WithFix("%s", cmp.Or(rule.fix, "Remove the key, or change the document's version.")))
}

func (r *reader) reportUnknown(member *document.Node, s *objectSpec) {
	known := slices.DeleteFunc(slices.Sorted(maps.Keys(s.keys)), func(key string) bool { return !s.keys[key].existsIn(r.version) })
	suggestion := ""
	if near := catalog.NearestName(member.Key, append(known, contract.Key)); near != "" {
		suggestion = " Did you mean " + near + "?"
	}
	r.report(member, s, "AsyncAPI has no key %q on %s.%s", member.Key, s.name, suggestion)
}

func (r *reader) report(n *document.Node, s *objectSpec, format string, args ...any) {
	if s.lenient {
		r.warningf(n, format, args...)
	} else {
		r.errorf(n, format, args...)
	}
}

// dropFindingsOfMessages leaves in the part only what no message or schema of it reports.
func (r *reader) dropFindingsOfMessages() {
	if len(r.part.Findings) == 0 {
		return
	}
	reported, seen := map[catalog.Finding]bool{}, map[*catalog.Message]bool{}
	note := func(findings catalog.Findings) {
		for _, finding := range findings {
			reported[finding] = true
		}
	}
	for _, use := range r.part.Uses {
		if seen[use.Message] {
			continue
		}
		seen[use.Message] = true
		note(use.Message.Findings)
		for _, s := range []catalog.Schema{use.Message.Payload, use.Message.Headers} {
			if s != nil {
				note(s.Findings())
			}
		}
	}
	r.part.Findings = slices.DeleteFunc(r.part.Findings.Sorted(), func(f catalog.Finding) bool { return reported[f] })
}

func (r *reader) errorf(n *document.Node, format string, args ...any) {
	r.findings.Add(catalog.Errorf(catalog.RuleStructure, n.Position(), format, args...))
}

func (r *reader) warningf(n *document.Node, format string, args ...any) {
	r.findings.Add(catalog.Warningf(catalog.RuleStructure, n.Position(), format, args...))
}
