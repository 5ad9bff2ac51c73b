package lint

import (
	"path"
	"slices"
	"strings"

	"eventbook/catalog"
)

func manualRules() []Rule {
	return []Rule{{
		ID: "incomplete-manual", Severity: catalog.Info, Goal: "It has a full manual",
		Reason: "A schema does not explain the business. Between them, the manuals of a service and its event should cover domain context, process flows, examples, edge cases and architecture.",
		Fix:    "Add the missing sections to `manual.md`, beside the service's document.",
		event:  checkManualSections,
	}, {
		ID: "dead-link", Severity: catalog.Warning, Goal: "The links in its manual work",
		Reason: "A relative link or image in a manual, a guide or a flow leads to no file, or to no heading of its own page. URLs and links that leave the catalog's folder are not followed.",
		Fix:    "Correct the path, which starts from the folder of the Markdown file, or commit the file.",
		event: func(r *eventCheck) {
			deadLinks(&r.ruleRun, r.Manual)
		},
		flow:    func(a *ruleRun, flow *catalog.Flow) { deadLinks(a, flow.Manual) },
		catalog: checkOtherManualLinks,
	}}
}

// missingSections returns the expected sections that none of the manuals has.
func missingSections(manuals ...*catalog.Manual) (missing []string) {
	for _, topic := range catalog.ManualSections() {
		if !slices.ContainsFunc(manuals, func(m *catalog.Manual) bool { return m != nil && hasSection(m, topic) }) {
			missing = append(missing, string(topic))
		}
	}
	return missing
}

func hasSection(manual *catalog.Manual, section catalog.ManualSection) bool {
	for i, heading := range manual.Headings {
		if heading.Section == section && !sectionSaysNothing(manual, i) {
			return true
		}
	}
	return false
}

// checkManualSections reports once for a service, since one manual serves all of its events.
func checkManualSections(r *eventCheck) {
	service := r.Service()
	if !r.appliesIf(r.isCurrent()) || missingSections(service.Manual, r.Manual) == nil {
		return
	}
	missing := missingSections(service.Manual)
	snippet := Snippet{Edit: Append, Language: "markdown", Text: "## " + strings.Join(missing, "\n\nTODO\n\n## ") + "\n\nTODO"}
	var n *rawFinding
	switch {
	case service.Manual != nil:
		snippet.At.File = service.Manual.At.File
		n = r.report(catalog.Position{File: snippet.At.File, Line: service.Manual.At.Line},
			"The manual of %s has no section on: %s.", service.Title, strings.ToLower(strings.Join(missing, "; ")))
	case len(service.Files) > 0:
		snippet.Edit, snippet.At.File = Create, path.Join(path.Dir(service.Files[0]), "manual.md")
		n = r.report(service.At, "%s has no manual.", service.Title)
	default:
		// The place of a service with no document is its folder, in which a finding has no line.
		snippet.Edit, snippet.At.File = Create, path.Join(service.At.File, "manual.md")
		n = r.report(r.wholeService(service).Events[0].Message.At, "%s has no manual.", service.Title)
	}
	n.withFix("Write these sections in `%s`, each under a heading: %s.", snippet.At.File, strings.ToLower(strings.Join(missing, "; ")))
	r.offerSnippets(n.withItems(missing), func(*snippetEditor) []Snippet { return []Snippet{snippet} })
}

func checkOtherManualLinks(a *ruleRun) {
	snapshot := a.snapshot()
	for _, service := range snapshot.Services {
		for _, n := range deadLinks(a, service.Manual) {
			n.forService(service)
		}
	}
	for _, domain := range snapshot.Domains {
		deadLinks(a, domain.Manual)
	}
	for _, guide := range snapshot.Guides {
		deadLinks(a, guide.Manual)
	}
}

func deadLinks(a *ruleRun, manual *catalog.Manual) (notes []*rawFinding) {
	if manual == nil {
		return nil
	}
	for _, link := range manual.Links {
		switch {
		case strings.HasSuffix(link.Target, catalog.NamedLink):
			// The last step may be a range of versions.
			if pages := a.snapshot().Pages; pages[link.File] == "" && pages[path.Dir(link.File)] == "" {
				notes = append(notes, a.report(link.At, "The link to %s leads nowhere: the catalog has no such resource.", strings.TrimPrefix(strings.TrimSuffix(link.Target, catalog.NamedLink), "/docs/")).
					withFix("Correct the type or the id."))
			}
		// A path from the root may be a page of this or another site.
		case link.File == "" || link.File == "." || strings.HasPrefix(link.Target, "/"):
		case link.File == manual.At.File:
			if !hasAnchor(manual, link.Fragment) {
				notes = append(notes, a.report(link.At, "The link to %s leads to no heading of this page.", link.Target).
					withFix("Write the heading in lower case, with hyphens for its spaces."))
			}
		case !slices.ContainsFunc([]string{"", ".md", ".mdx"}, func(ext string) bool { return a.snapshot().Files.Exists(link.File + ext) }):
			notes = append(notes, a.report(link.At, "The link to %s leads nowhere: there is no %s.", link.Target, link.File))
		}
	}
	return notes
}

// hasAnchor reports whether a fragment may name a place on a manual's page.
func hasAnchor(manual *catalog.Manual, fragment string) bool {
	lower := strings.ToLower(fragment)
	return lower == "" || lower == "top" || lower == catalog.Slug(manual.Title) ||
		strings.HasPrefix(lower, catalog.FieldAnchor+"-") || strings.HasPrefix(lower, catalog.HeaderAnchor+"-") || strings.HasPrefix(lower, catalog.KeyAnchor+"-") ||
		slices.ContainsFunc(manual.Headings, func(h catalog.Heading) bool { return h.Anchor == lower || catalog.ManualAnchor(h.Anchor) == lower }) ||
		strings.Contains(manual.Body, `="`+fragment+`"`)
}
