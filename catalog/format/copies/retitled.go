package copies

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"eventbook/catalog"
	"eventbook/catalog/format/driver"
)

// webhookDocuments returns the indexes of the OpenAPI documents, the latest version first.
func (m *merger) webhookDocuments() (documents []int) {
	for i, part := range m.parts {
		if part.FileFormat.ID == driver.OpenAPI && part.Application != nil {
			documents = append(documents, i)
		}
	}
	slices.SortStableFunc(documents, func(a, b int) int {
		return catalog.CompareVersions(m.parts[b].Application.Contract.Version.Get(), m.parts[a].Application.Contract.Version.Get())
	})
	return documents
}

// followRetitledAPIs gives the earlier versions of an API the title of the latest. Documents
// are versions of one API if they have one title, or if their paths differ only in their versions.
func (m *merger) followRetitledAPIs() {
	type title struct{ source, text string }
	titleOf := func(i int) title { return title{catalog.SourceOf(m.parts[i].File), m.parts[i].Application.Title} }
	documents := m.webhookDocuments()
	// A title's successor always has a lower rank, so following them comes to an end.
	rank, byPath, successor := map[title]int{}, map[string]title{}, map[title]title{}
	for _, i := range documents {
		own := titleOf(i)
		rank[own] = cmp.Or(rank[own], len(rank)+1)
		pattern := withoutVersion(m.parts[i].File, m.parts[i].Application.Contract.Version.Get())
		if later, found := byPath[pattern]; found && rank[later] < rank[own] {
			successor[own] = later
		} else if !found && pattern != "" {
			byPath[pattern] = own
		}
	}
	for _, i := range documents {
		latest := titleOf(i)
		for next, found := successor[latest]; found; next, found = successor[latest] {
			latest = next
		}
		if app := *m.parts[i].Application; latest.text != app.Title {
			app.Title, app.FormerTitle = latest.text, app.Title
			m.edit(i).Application = &app
		}
	}
}

// versionInPath matches a version with the separator before it.
var versionInPath = regexp.MustCompile(`[/_.@-]v?\d+([.-]\d+)*`)

// withoutVersion returns a path with a mark wherever a version stands as a whole, or "" if it has none.
func withoutVersion(file, version string) string {
	source, rest := catalog.SplitSource(file)
	version = strings.TrimPrefix(version, "v")
	marked := versionInPath.ReplaceAllStringFunc("/"+rest, func(found string) string {
		if strings.TrimPrefix(found[1:], "v") == version {
			return "\x00"
		}
		return found
	})
	if !strings.Contains(marked, "\x00") {
		return ""
	}
	return source + marked
}
